from annotator.urls import answering, leading, operating, sharing, writing

urlpatterns = [
    pattern
    for module in (leading, answering, writing, sharing, operating)
    for pattern in module.urlpatterns
]
