"""Checking entries against the articles, and counting who reported them."""

from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpora import QUAY, QUAY_DAY, json_lines, quay_records
from tlsdesk.domain.timeline.support import Doubt
from tlsdesk.workspace import Citation, Entry, RunSettings, Stance, Workspace


@pytest.fixture(scope="module")
def quay(tmp_path_factory):
    with Workspace(None) as workspace:
        workspace.import_paths(
            [json_lines(tmp_path_factory.mktemp("q") / "a.jsonl", quay_records())]
        )
        yield workspace


def check(workspace, text, lang="en", day=QUAY_DAY, **more):
    return workspace.check([Entry(day, text, lang, **more)])[0]


def with_articles(workspace, tmp_path, *rows):
    records = [dict(zip(("lang", "published", "text"), row, strict=True)) for row in rows]
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", quay_records() + records)])
    return workspace


def cite(workspace, quote):
    article = next(a for a in map(workspace.article, workspace.article_ids()) if quote in a.text)
    start = article.text.index(quote)
    return (Citation(article.id, start, start + len(quote), quote, article.lang),)


def counts(found):
    return {press.lang: press.sources or press.stance for press in found.presses}


@pytest.mark.parametrize(
    ("lang", "text", "verdict", "reason"),
    [
        ("en", "Police kill protesters in Sarvela.", "supported", ""),
        ("de", "Die Polizei tötet Demonstranten in Sarvela.", "supported", ""),
        ("en", "Police kill 52 protesters in Sarvela.", "supported", ""),
        ("en", "Police kill forty-six protesters in Sarvela.", "supported", ""),
        ("en", "Police kill 35 protesters in Sarvela.", "possibly", "gives another figure"),
        ("en", "Police kill 900 protesters in Sarvela.", "contradicted", "gives another figure"),
        ("en", "Protesters kill police in Sarvela.", "contradicted", Doubt.ROLES),
        ("en", "Protesters are killed by police in Sarvela.", "supported", ""),
        ("en", "Brannet is wounded in an attack on his palace.", "supported", ""),
        ("es", "Brannet resulta herido en un ataque contra su palacio.", "supported", ""),
        ("en", "Brannet is killed in an attack on his palace.", "contradicted", Doubt.OPPOSITE),
        ("en", "Brannet flees from his palace.", "not found", ""),
        ("en", "Dorval refuses to sign the treaty.", "supported", ""),
        ("en", "Dorval signs the treaty.", "contradicted", "says the opposite"),
        ("fr", "Dorval signe le traité.", "contradicted", "says the opposite"),
        ("en", "Brannet resigns.", "not found", ""),  # It was only demanded.
        ("en", "Divers inspect the sunken ferry.", "not found", ""),  # Only a caption says so.
        ("en", "An earthquake destroys Sarvela.", "not found", ""),
        ("en", "", "not found", ""),
    ],
)  # fmt: skip
def test_the_verdict_follows_what_was_done(quay, lang, text, verdict, reason):
    found = check(quay, text, lang)
    assert (found.verdict, found.doubt) == (verdict, reason)
    assert bool(found.support) == (verdict == "supported")
    assert bool(found.evidence) == (verdict != "not found")
    assert bool(found.languages()) == (verdict in ("supported", "possibly"))


@pytest.mark.parametrize(
    ("text", "is_reported"),
    [
        ("Kestrin is declared the winner of the presidential election in Ostrava.", True),
        ("Malvoro is declared the winner of the presidential election in Ostrava.", False),
        ("Zubrek is declared the winner of the presidential election in Ostrava.", False),
        ("Kestrin is declared the winner of the presidential election in Lindau.", False),
    ],
)
def test_an_event_is_not_reported_of_another_person_or_place(
    workspace, tmp_path, text, is_reported
):
    story = (
        "Ilka Kestrin was declared the winner of the presidential election in Ostrava on Monday, "
        "with a narrow lead in the final count over the former minister Anton Malvoro. "
        "Zubrek voted early in Lindau."
    )
    found = check(with_articles(workspace, tmp_path, ("en", "2024-03-18", story)), text)
    assert bool(found.languages()) == is_reported
    assert found.doubt == ("" if is_reported else Doubt.OTHER_NAME)


def test_a_true_line_is_not_supported_on_another_day(quay):
    text = "Police kill protesters in Sarvela."
    assert check(quay, text, day=date(2024, 5, 6)).verdict == "not found"
    early = check(quay, text, day=date(2024, 3, 17))
    assert (early.verdict, early.doubt, early.sources) == ("possibly", "gives another day", 0)
    assert {version.value for version in early.versions} == {QUAY_DAY}


@pytest.mark.parametrize(("figure", "outlet"), [("52", "Star"), ("46", "Post"), ("55", "Matin")])
def test_the_sentence_with_the_same_figure_comes_first(quay, figure, outlet):
    found = check(quay, f"Police kill {figure} protesters in Sarvela.")
    assert found.support[0].quote == QUAY[outlet]


def test_tolls_that_differ_are_listed_with_their_sources(quay):
    found = check(quay, "Police kill protesters in Sarvela.")
    rows = [(v.about, str(v.value), v.account.outlet) for v in found.versions]
    assert sorted(rows) == [
        ("killed", "52", "Star"),
        ("killed", "at least 46", "Herald"),
        ("killed", "at least 46", "Post"),
        ("killed", "more than 50", "Matin"),
    ]
    assert not check(quay, "Brannet is wounded in an attack on his palace.").versions


def test_a_cited_headline_takes_its_toll_from_its_opening_and_none_from_other_news(
    workspace, tmp_path
):
    headline = "Dozens of protesters are killed by police in Sarvela"
    story = f"{headline}\nHospitals counted 41 dead on Monday after the march on the palace."
    other = "Four prisoners were killed on Monday while escaping from a jail on the mainland."
    with_articles(workspace, tmp_path, ("en", "2024-03-18", story), ("en", "2024-03-18", other))
    found = check(workspace, headline, citations=cite(workspace, headline))
    tolls = {version.value.value for version in found.versions if version.about == "killed"}
    assert {41, 52} <= tolls
    assert 4 not in tolls


def test_a_language_that_the_encoder_reads_poorly_is_not_called_silent(workspace, tmp_path):
    concert = "התזמורת ניגנה אמש סימפוניה חדשה מול אולם מלא בילדים ובמורים."
    with_articles(workspace, tmp_path, ("he", "2024-03-18", concert))
    found = counts(check(workspace, "Police kill protesters in Sarvela."))
    assert (found["he"], found["es"]) == ("unknown", "silent")


def test_a_day_that_differs_is_listed(workspace, tmp_path):
    other = "President Brannet was wounded on Sunday in an attack on his palace, aides said."
    with_articles(workspace, tmp_path, ("en", "2024-03-19", other))
    found = check(workspace, "Brannet is wounded in an attack on his palace.")
    assert found.verdict == "supported"
    assert [version.value for version in found.versions] == [date(2024, 3, 17), QUAY_DAY]


def test_copies_count_once_and_silence_is_not_absence(quay):
    found = check(quay, "Police kill protesters in Sarvela.")
    assert counts(found) == {"en": 2, "fr": 1, "es": "silent", "it": "no articles"}
    [english] = [press for press in found.presses if press.lang == "en"]
    outlets = sorted(sorted(account.outlet for account in own) for own in english.accounts)
    assert outlets == [["Herald", "Post"], ["Star"]]
    assert [found.is_blind_spot_of(lang) for lang in ("es", "it", "de")] == [True, False, False]


def test_rewording_a_cited_entry_changes_its_verdict_and_no_count(quay):
    cited = cite(quay, QUAY["Star"])
    wordings = (QUAY["Star"], "Massacre.", "Police kill 900 protesters in Sarvela.")
    found = [check(quay, text, citations=cited, edited=True) for text in wordings]
    assert found[0].presses == found[1].presses == found[2].presses
    assert found[0].sources == 3
    assert (found[0].verdict, found[2].verdict) == ("supported", "contradicted")


def test_first_needs_another_language_that_had_articles_then(quay, workspace, tmp_path):
    text = "Police kill protesters in Sarvela."
    assert check(quay, text).first == []  # The topic has nothing English from the first day.
    with_articles(workspace, tmp_path, ("en", str(QUAY_DAY), "The choir sang at the town hall."))
    assert check(workspace, text).first == ["fr"]


def test_a_bare_headline_is_read_but_proves_no_silence(workspace, tmp_path):
    headline = "La polizia uccide decine di manifestanti a Sarvela"
    record = {"lang": "it", "published": str(QUAY_DAY), "title": headline, "text": headline}
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", [*quay_records(), record])])
    assert counts(check(workspace, "Police kill protesters in Sarvela."))["it"] == 1
    assert counts(check(workspace, "Dorval refuses to sign the treaty."))["it"] == "unknown"


def test_a_language_is_not_silent_unless_all_of_it_was_read_and_understood(workspace, tmp_path):
    day = str(QUAY_DAY)
    concerts = [
        f"Il coro {n} ha cantato in chiesa. Il pubblico era di {n} persone." for n in range(30)
    ]
    swahili = "Polisi waliwaua waandamanaji bandarini. Serikali haijasema lolote."
    with_articles(workspace, tmp_path, ("sw", day, swahili), *(("it", day, t) for t in concerts))
    found = check(workspace, "Police kill protesters in Sarvela.")
    assert set(found.languages(Stance.UNKNOWN)) == {"it", "sw"}


def test_an_excluded_article_supports_nothing(workspace, tmp_path):
    with_articles(workspace, tmp_path)
    [cited] = check(workspace, "Dorval refuses to sign the treaty.").support
    workspace.exclude_articles([cited.article_id])
    assert check(workspace, "Dorval refuses to sign the treaty.").verdict == "not found"


def test_a_topic_without_articles_supports_nothing(workspace):
    workspace.create_topic("empty")
    assert check(workspace, "Police kill protesters.").verdict == "not found"


def test_every_drafted_line_is_supported_and_counts_its_own_source(sample):
    draft = sample.draft(RunSettings("en", translator="none"))
    found = sample.reporting(draft)
    for entry in draft.entries:
        assert found[entry.id].verdict == "supported"
        assert entry.citations[0].lang in found[entry.id].languages()
    assert sample.reporting(replace(draft, entries=draft.entries[3:4])) == {
        draft.entries[3].id: found[draft.entries[3].id]
    }


@given(
    st.lists(st.sampled_from(" ".join(QUAY.values()).split()) | st.text(max_size=3), max_size=12),
    st.sampled_from(["en", "fr", "zh", "ar", "xx"]),
    st.sampled_from([QUAY_DAY, date.min, date.max]),
)
def test_any_words_get_a_verdict_whose_evidence_is_in_its_article(quay, words, lang, day):
    found = check(quay, " ".join(words), lang, day)
    assert bool(found.evidence) == (found.verdict != "not found")
    for cited in (account.citation for account in found.evidence):
        assert quay.article(cited.article_id).text[cited.start : cited.end] == cited.quote
