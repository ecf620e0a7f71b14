from django.urls import include, path

from annotator.api import root
from annotator.views import api_tokens, exports

in_a_project = [
    path("export/", exports.index, name="export"),
    path("export/download/", exports.download, name="export-download"),
    path("export/<slug:name>.tsv", exports.tsv, name="export-tsv"),
    path("export/model.onoma", exports.model, name="export-model"),
    path("api/", api_tokens.index, name="api-tokens"),
    path("api/<int:token_id>/revoke/", api_tokens.revoke, name="revoke-api-token"),
]

urlpatterns = [
    path("projects/<int:project_id>/", include(in_a_project)),
    path("api/", include(root.routes())),
]
