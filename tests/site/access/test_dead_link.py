import pytest


@pytest.mark.parametrize("ending", ["revoke", "reissue"])
def test_a_dead_link_speaks_in_the_leads_words_to_its_holder(lead, informant, stranger, ending):
    lead.post("wording", say_link_dead="Ask Ani for a new one", locale="fr")
    lead.post(ending, informant.member.pk)
    for page in (informant.page(), stranger.get(informant.link)):
        assert "Ask Ani for a new one" in page.text
        assert 'lang="fr"' in page.text
    assert "Ask Ani" not in stranger.get(informant.url("question")).text
