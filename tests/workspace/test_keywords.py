from datetime import date

import pytest

from tests.corpora import json_lines, sample_records
from tlsdesk.domain.corpus.keywords import typed_keywords
from tlsdesk.domain.errors import InputError
from tlsdesk.workspace import ArticleFilter, ArticleFlag, Keyword, RunSettings


def holding(word, lang=None):
    records = (r for r in sample_records() if lang in (None, r["lang"]))
    return sum(word in f"{r['title']} {r['text']}".lower() for r in records)


def flagged(workspace, flag):
    return workspace.article_ids("spill", only=ArticleFilter(flags=(flag,)))


def test_keywords_are_read_as_people_type_them():
    assert typed_keywords(' Kesh reef;"oil, - “fishing boats”\n漏油，−sport,, ', "en") == [
        Keyword("Kesh reef", "en"),
        Keyword("oil", "en"),
        Keyword("fishing boats", "en", excludes=True),
        Keyword("漏油", "en"),
        Keyword("sport", "en", excludes=True),
    ]


def test_another_spelling_replaces_a_keyword_and_a_proposal_never_does(sample):
    sample.set_keywords([], "")
    sample.add_keywords([Keyword("maree noire", "French")])
    sample.add_keywords([Keyword("Marée  noire", "FR", excludes=True)])
    sample.add_keywords([Keyword("MAREE NOIRE", "fr", unreviewed=True)])
    assert sample.keywords() == [Keyword("Marée noire", "fr", excludes=True)]
    with pytest.raises(InputError, match="no letters or digits"):
        sample.add_keywords([Keyword("oil"), Keyword("*")])
    assert len(sample.keywords()) == 1


def test_counts_leave_out_what_is_excluded_by_hand_or_by_a_reviewed_exclusion(sample):
    brannet, tarn = Keyword("BRANNET", "es"), Keyword("Tarn", "en", excludes=True, unreviewed=True)
    sample.add_keywords([brannet, tarn])
    counts = sample.keyword_counts()
    assert counts.keywords[brannet] == (holding("brannet", "es"), holding("brannet"))
    assert (counts.languages["en"].ruled_out, flagged(sample, ArticleFlag.RULED_OUT)) == (0, [])

    sample.accept_keywords([tarn])
    sample.exclude_articles(sample.keyword_articles(brannet)[:1])
    counts = sample.keyword_counts()
    assert counts.keywords[brannet].in_language == holding("brannet", "es") - 1
    assert counts.languages["en"].ruled_out == holding("tarn", "en") > 0
    assert counts.languages["fr"].ruled_out == 0
    used = flagged(sample, ArticleFlag.INCLUDED)
    assert len(used) == 39 - holding("tarn", "en")
    draft = sample.draft(RunSettings("en", translator="none"))
    assert {cited.article_id for entry in draft.entries for cited in entry.citations} <= set(used)
    assert "Tarn" not in draft.settings.keywords


def test_filters_combine(sample):
    only = ArticleFilter(("Spanish", "fr"), date(2024, 3, 6), date(2024, 3, 22))
    wanted = [
        r
        for r in sample_records()
        if r["lang"] in ("es", "fr") and "03-06" <= r["published"][5:] <= "03-22"
    ]
    assert len(sample.article_ids(only=only)) == len(wanted) > 0
    outlet = ArticleFilter(outlet="el faro de sarvela (invented)")
    assert len(sample.article_ids(search="brannet", only=outlet)) == holding("brannet", "es")
    assert len(sample.article_ids(search="-brannet")) == 40 - holding("brannet")
    sample.set_keywords([Keyword("Brannet")], "")
    assert flagged(sample, ArticleFlag.UNMATCHED) == sample.article_ids(search="-brannet")


def test_suggestions_keep_names_whole_and_skip_what_the_topic_has(sample):
    assert sample.suggest_keywords("en").source == "truth"
    suggested = sample.suggest_keywords("es").phrases
    assert "radar costero" in suggested
    assert not [phrase for phrase in suggested if "Sarvela" in phrase or "Tern" in phrase]
    sample.set_keywords([], "")
    assert {"Sarvela", "Halcyon Tern"} <= set(sample.suggest_keywords("es", most=4).phrases)
    with pytest.raises(InputError, match="no ground truth or articles in German"):
        sample.suggest_keywords("de")


def test_proposals_come_from_the_articles_with_no_translator(sample, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    arabic = ("وصل الوزير برانيت إلى الجزيرة بعد العاصفة", "قال برانيت إن السفينة غرقت قرب الميناء")
    records = [{"text": f"{text} مساء أمس.", "lang": "ar"} for text in arabic]
    sample.import_paths([json_lines(tmp_path / "ar.jsonl", records)], topic="spill")
    sample.set_keywords([], "")
    sample.set_keywords(typed_keywords("volunteers, Brannet, -Libya, xylophone", "en"), "en")
    found = sample.propose_keywords(["es", "ar", "zh"])
    assert {
        Keyword("voluntarios", "es", unreviewed=True),
        Keyword("برانيت", "ar", unreviewed=True),
        Keyword("利比亚", "zh", excludes=True, unreviewed=True),
    } <= set(found.keywords)
    assert found.notices[0] == "No Spanish found for xylophone."
    sample.add_keywords(found.keywords)
    assert "voluntarios" not in sample.draft(RunSettings("es", ("es",))).settings.keywords
    assert sample.propose_keywords(["es", "ar", "zh"]).keywords == []
