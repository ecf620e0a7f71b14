"""From English into the project's script."""

from django.urls import include, path

from annotator.views import exports, glossary, trying

in_a_project = [
    path("try/sentences/", trying.english_text, name="sentences"),
    path("export/reverse.onoma", exports.model, {"reverse": True}, name="export-reverse-model"),
    path("glossary/", glossary.index, name="glossary"),
    path("glossary/import/", glossary.take_in, name="import-glossary"),
    path("glossary/export.tsv", glossary.export, name="export-glossary"),
    path("glossary/clear/", glossary.clear, name="clear-glossary"),
    path("glossary/new/", glossary.edit, name="new-term"),
    path("glossary/<int:term_id>/", glossary.edit, name="term"),
    path("glossary/<int:term_id>/delete/", glossary.delete, name="delete-term"),
]

urlpatterns = [path("projects/<int:project_id>/", include(in_a_project))]
