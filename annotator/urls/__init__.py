from annotator.urls import informants, leads, programs

urlpatterns = [*leads.urlpatterns, *informants.urlpatterns, *programs.urlpatterns]
