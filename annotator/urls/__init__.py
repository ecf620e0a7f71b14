from annotator.urls import answering, leading, sharing

urlpatterns = [*leading.urlpatterns, *answering.urlpatterns, *sharing.urlpatterns]
