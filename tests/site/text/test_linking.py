import shutil

from annotator.models import Job, TitleIndexFile
from bootstrapping.runtime.cache import cache_folder
from tests.site.api.test_api import Program, failure
from tests.support.cast import work


def test_titles_are_indexed_by_a_worker_and_then_linked_to(mined, lead, armenian):
    program = Program(lead)
    native, english = armenian.pairs[0]
    assert "no titles" in program.post("link", mentions=[native]).json()["message"]
    assert "Linking needs English titles" in lead.preview("titles", "Լիմա\n".encode()).text

    upload = lead.upload("titles", f"Berlin\nLima, Ohio\n{english} (city)\n".encode())
    assert "Lima, Ohio" in lead.get("upload", upload.pk).text
    Job.objects.filter(state="queued").delete()
    assert "being indexed" in lead.get("link", name=native).text
    assert failure(program.post("link", mentions=[native])) == (409, "not_possible")
    work()

    assert lead.get("link", name=native).context["links"][0].title == f"{english} (city)"
    results = program.post("link", mentions=["Լիմա", "berlin", ""], top=1).json()["results"]
    assert [[link["title"] for link in r["titles"]] for r in results] == [
        ["Lima, Ohio"],
        ["Berlin"],
        [],
    ]
    assert program.post("link", mentions=[]).json() == {"results": []}

    lead.post("remove-upload", upload.pk)
    assert "upload a list" in lead.get("link", name=native).text


def test_an_index_from_an_earlier_release_is_replaced_unnoticed(mined, lead):
    lead.upload("titles", b"Berlin\nLima, Ohio\n")
    work()
    stored = TitleIndexFile.objects.get()
    TitleIndexFile.objects.update(kind="titles-2", data=b"arrays of another layout")
    shutil.rmtree(cache_folder() / stored.kind / stored.key)

    assert lead.get("link", name="Լիմա").context["links"][0].title == "Lima, Ohio"
    work()
    assert TitleIndexFile.objects.get().kind == stored.kind

    # Another machine has only the database's copy.
    shutil.rmtree(cache_folder() / stored.kind / stored.key)
    assert lead.get("link", name="Լիմա").context["links"][0].title == "Lima, Ohio"
    assert not Job.objects.filter(kind=Job.Kind.INDEX, state="queued").exists()
