from dataclasses import replace
from datetime import date

from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.timeline.timelines import Citation, Entry, Status, Timeline, TimelineKind
from tlsdesk.timeline.learning.rulings import Rulings, draft_rulings, truth_rulings


def march(day):
    return date(2024, 3, day)


def entry(day, text="News.", **fields):
    return Entry(march(day), text, "en", (Citation(1, 0, len(text), text, "en"),), **fields)


def timeline(*entries):
    return Timeline(1, "t", TimelineKind.DRAFT, "en", "", len(entries), entries, None, ())


DAYS = [march(day) for day in range(1, 13)]


def test_a_ground_truth_rules_on_its_period_except_where_it_is_vague_or_unreviewed():
    truth = timeline(
        entry(2),
        entry(3, status=Status.REJECTED),
        entry(4, until=march(6)),
        entry(5),
        entry(7, approximate=True),
        entry(8, unreviewed=True),
        entry(10),
    )
    rulings = truth_rulings(truth, DAYS)
    assert rulings.days == {march(day): day in (2, 5, 10) for day in (2, 3, 5, 9, 10)}
    assert list(rulings.lines) == [march(2), march(5), march(10)]


def test_a_ground_truth_with_no_exact_day_teaches_nothing():
    for truth in timeline(), timeline(entry(1, precision=Precision.MONTH)):
        assert truth_rulings(truth, DAYS) == Rulings()


def test_the_latest_verdict_on_a_sentence_holds():
    kept, dropped = entry(1, status=Status.ACCEPTED), entry(2, status=Status.REJECTED)
    doubted = entry(3, status=Status.DISPUTED)
    earlier = timeline(*(replace(e, status=Status.ACCEPTED) for e in (kept, dropped, doubted)))
    rulings = draft_rulings([timeline(kept, dropped, doubted, entry(4)), earlier])
    assert rulings.days == {march(1): True, march(2): False}
    assert rulings.quotes == {(march(1), "News."): True, (march(2), "News."): False}


def test_an_edited_entry_teaches_its_day_and_a_moved_one_that_it_was_misplaced():
    edited = {"status": Status.ACCEPTED, "edited": True}
    rulings = draft_rulings(
        [
            timeline(
                entry(1, **edited),
                entry(3, drafted_day=march(2), **edited),
                entry(5, approximate=True, **edited),
            )
        ]
    )
    assert rulings.days == {march(1): True, march(3): True}
    assert rulings.quotes == {(march(2), "News."): False}
