from django.urls import include, path

from annotator.views import exports

in_a_project = [
    path("export/", exports.index, name="export"),
    path("export/<slug:name>.tsv", exports.tsv, name="export-tsv"),
    path("export/model.onoma", exports.model, name="export-model"),
]

urlpatterns = [path("projects/<int:project_id>/", include(in_a_project))]
