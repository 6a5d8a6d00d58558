from dataclasses import replace
from datetime import date

import pytest

from tests.corpora import json_lines
from tests.engines.test_translation import needs_apertium
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import silent
from tlsdesk.domain.timeline import methods
from tlsdesk.domain.timeline.methods import DATE_RANKERS, SUMMARIZERS
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.text.words import word_count
from tlsdesk.timeline.rank import counts, graph
from tlsdesk.timeline.stages import Story
from tlsdesk.timeline.support.reporting import reporting
from tlsdesk.workspace import BriefingSettings, Method, RunSettings
from tlsdesk.workspace.timelines.runs import TopicRuns


def march(day):
    return date(2024, 3, day)


@pytest.fixture
def small(workspace, tmp_path):
    reports = [
        (5, "The port was shut on 1 March by the storm. Ships were lost on 1 March as well."),
        (9, "The inquiry into the events of 1 March has opened. The judge spoke today in court."),
        (9, "Fishermen of the island are still waiting for money."),
    ]
    records = [{"published": str(march(day)), "text": text} for day, text in reports]
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", records)])
    return workspace


@pytest.fixture
def story(small):
    found = TopicRuns(small._project, small.topic(), silent).candidates(Scope())
    return Story(found, "en", tuple(found.sources.days), 3, False, "time", 0.9)


def test_the_date_graph_by_hand(story):
    def edges(**changes):
        found = graph.date_graph(replace(story, **changes)).edges(data="weight")
        return {(a.day, b.day): weight for a, b, weight in found}

    assert edges(edge_weight="reference") == {(1, 5): 2, (1, 9): 1, (9, 9): 1}
    assert edges(edge_weight="reference", threshold=1.5) == {(1, 5): 2}
    assert edges() == {(1, 5): 4, (1, 9): 8}


def test_date_rankers_by_hand(story):
    def by_day(ranker):
        return list(map(ranker(story).importance.get, story.days))

    hub = (0.05 + 0.85) / 1.85  # From r = 0.05 + 0.85 (1 - r).
    expected = [hub, 0.05 + 0.85 * hub / 3, 0.05 + 0.85 * hub * 2 / 3]
    assert by_day(graph.pagerank) == pytest.approx(expected, abs=1e-6)
    assert by_day(graph.degree) == [2, 1, 1]
    _, fifth, ninth = by_day(graph.hits)
    assert ninth == pytest.approx(2 * fifth)
    assert by_day(counts.mentions) == [3, 0, 1]
    assert by_day(counts.publications) == [0, 1, 2]


def test_the_default_works_under_any_name(sample, monkeypatch):
    for part, registry in (("date_ranker", DATE_RANKERS), ("summarizer", SUMMARIZERS)):
        monkeypatch.setitem(registry, "other", registry["learned"])
        monkeypatch.setitem(methods.CHOICES, part, tuple(registry))
    default, renamed = (
        sample.draft(RunSettings("en", translator="none", method=method)).entries
        for method in (Method(), Method(date_ranker="other", summarizer="other"))
    )
    assert default == renamed


def test_a_draft_and_its_support_keep_to_a_scope_of_chosen_articles(sample):
    chosen = frozenset(sample.article_ids()[::3])
    runs, scope = TopicRuns(sample._project, sample.topic(), silent), Scope(article_ids=chosen)
    entries, _ = runs.draft(runs.plan(RunSettings("en", translator="none"))._replace(scope=scope))
    assert {entry.citations[0].article_id for entry in entries} <= chosen
    entries = [replace(entry, id=number) for number, entry in enumerate(entries)]

    def supporting(scope):
        found = reporting(runs.corpus, scope, entries, ["en"], silent)
        return {citation.article_id for each in found for citation in each.support}

    assert set() < supporting(scope) <= chosen
    assert supporting(Scope()) - chosen


@pytest.mark.parametrize(
    ("which", "openings"),
    [("mentioning", {"The judge"}), ("published", {"The judge", "Fishermen"})],
)
def test_candidates(small, which, openings):
    method = Method(candidates=which, summarizer="lexrank")
    timeline = small.draft(
        RunSettings("en", start=march(9), end=march(9), sentences=9, method=method)
    )
    assert {entry.text[:9] for entry in timeline.entries} == openings


def test_length_as_a_compression_ratio(sample):
    all_dates = sample.statistics()[-1].sentence_dates
    assert sample.draft(RunSettings("en", ratio=4, translator="none")).day_count == round(
        all_dates / 4
    )


@pytest.mark.parametrize(
    "method",
    [
        *(Method(date_ranker=name) for name in DATE_RANKERS),
        *(Method(summarizer=name, encoder=e) for name in SUMMARIZERS for e in ("builtin", "tfidf")),
    ],
    ids=str,
)
def test_every_part_drafts_the_length_asked_for(sample, method):
    timeline = sample.draft(RunSettings("en", dates=6, translator="none", method=method))
    assert (timeline.day_count, timeline.settings.method) == (6, method)


@needs_apertium
def test_what_each_strategy_draws_on_and_translates(sample):
    def run(strategy):
        told = []
        method = Method(strategy, summarizer="centroid-rank")
        timeline = sample.draft(
            RunSettings("es", dates=8, method=method), before_translating=told.append
        )
        assert {entry.lang for entry in timeline.entries} == {"es"}
        return (
            {entry.citations[0].lang for entry in timeline.entries},
            len(timeline.entries),
            sum(told),
        )

    for strategy in ("single", "multilingual-dates", "late-tgt"):
        assert run(strategy) == ({"es"}, 8, 0)
    languages, lines, late_cost = run("late-all")
    assert (len(languages) > 1, lines, 0 < late_cost <= 8) == (True, 8, True)
    _, lines, mid_cost = run("mid")
    assert lines > 16
    assert run("mid-further")[1:] == (8, 0)  # All is in the cache by now.
    _, lines, early_cost = run("early")
    assert (lines, early_cost > mid_cost) == (8, True)


@pytest.mark.parametrize(
    ("target", "method", "cause"),
    [
        ("de", Method("multilingual-dates"), "needs articles in German"),
        ("en", Method("early"), "must translate Spanish, French and Italian"),
        ("en", Method("late-tgt", summarizer="textrank"), "across languages"),
    ],
)
def test_a_combination_that_cannot_run_says_why_before_it_starts(sample, target, method, cause):
    stages = set()
    with pytest.raises(InputError, match=cause):
        sample.draft(
            RunSettings(target, translator="none", method=method),
            progress=lambda s, *_: stages.add(s),
        )
    assert stages <= {"Reading the corpus"}


def test_a_briefing_is_short_cited_and_in_date_order(sample):
    briefing = sample.brief(BriefingSettings("en", words=120))
    assert 100 <= sum(word_count(entry.text) for entry in briefing.entries) <= 120
    assert [e.day for e in briefing.entries] == sorted(e.day for e in briefing.entries)
    for entry in briefing.entries:
        source = briefing.sources[briefing.number_of(entry) - 1]
        assert entry.text in sample.article(source.id).text


def test_a_briefing_of_a_period_or_of_chosen_articles(sample):
    april = sample.brief(BriefingSettings("fr", start=date(2024, 4, 1), end=date(2024, 4, 30)))
    assert {entry.day.month for entry in april.entries} == {4}
    assert [s.id for s in sample.brief(BriefingSettings("en", article_ids=[1])).sources] == [1]


@pytest.mark.parametrize("summarizer", ["coverage", "lsa"])
@pytest.mark.parametrize(
    ("lang", "sentence"),
    [
        ("zh", "港口在第{}天因为风暴而关闭了。"),
        ("ro", "Portul a fost închis {} zile din cauza furtunii."),
        ("ar", "أغلق الميناء لمدة {} أيام بسبب العاصفة."),
        ("hi", "तूफान के कारण बंदरगाह {} दिन बंद रहा।"),
    ],
)
def test_a_briefing_in_other_scripts(workspace, tmp_path, lang, sentence, summarizer):
    records = [{"lang": lang, "text": sentence.format(n)} for n in range(40)]
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", records)])
    briefing = workspace.brief(BriefingSettings(lang, words=50, summarizer=summarizer))
    assert 35 <= sum(word_count(entry.text) for entry in briefing.entries) <= 50


def test_a_comparison_tells_first_what_cannot_run(sample):
    trials = list(sample.compare([Method("single"), Method(encoder="absent")]))
    assert ["not installed" in trial.problem for trial in trials] == [True, False]
    assert trials[1].scores["date_f1"] > 0.5


def test_a_keyword_that_matches_nothing_is_pointed_out(sample):
    timeline = sample.draft(RunSettings("en", ("en",), keywords=("Sarvela", "Zzyzx")))
    assert timeline.notices == ("No article has the keyword Zzyzx.",)
