import sqlite3
from contextlib import closing
from datetime import date

import pytest

from tests.merging.conftest import desk, dump, merged
from tests.name_corpus import import_news
from tlsdesk.workspace import Entry, GlossaryTerm, TlsdeskError

__all__ = ["desk"]

MORE = [
    (
        "en",
        "2011-05-04",
        "Mrs Odile Varnesse and Mr Tobias Quennell flew to Benghazi, far from Gaddafi.",
    )
]
EDITS = {
    "merge": lambda w: w.merge_names([w.find_name("Varnesse"), w.find_name("Quennell")]),
    "split": lambda w: w.split_name(w.find_name("Gaddafi"), ["Kadhafi", "Mouammar Kadhafi"]),
    "rename": lambda w: w.rename_name(w.find_name("Gaddafi"), "The Colonel"),
    "retype": lambda w: w.retype_names([w.find_name("Quennell")], "organisation"),
    "hide": lambda w: w.hide_names([w.find_name("Paris")]),
}
HOLDS = {
    "merge": lambda w: w.find_name("Varnesse") == w.find_name("Quennell"),
    "split": lambda w: w.find_name("Gaddafi") != w.find_name("Kadhafi"),
    "rename": lambda w: w.find_name("Kadhafi").name == "The Colonel",
    "retype": lambda w: w.find_name("Quennell").kind == "organisation",
    "hide": lambda w: "Paris" not in [name.name for name in w.names()],
}


@pytest.fixture
def news(desk, tmp_path):
    return import_news(desk("news"), tmp_path)


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_is_one_step_outlives_imports_and_travels(news, desk, tmp_path, edit):
    colleague, before = desk("colleague", news.back_up()), news.names()
    assert not HOLDS[edit](news)
    EDITS[edit](news)
    assert HOLDS[edit](news)
    assert news.undo().startswith(edit)
    assert news.names() == before
    news.redo()
    import_news(news, tmp_path, MORE)
    assert HOLDS[edit](news)
    assert merged(colleague, news).edits == 1
    assert HOLDS[edit](colleague)
    news.undo()
    merged(colleague, news)
    assert not HOLDS[edit](colleague)


def test_later_edits_replace_earlier_ones(news):
    for edit in ("split", "hide", "rename"):
        EDITS[edit](news)
    news.merge_names([news.find_name("Gaddafi"), news.find_name("Kadhafi")])
    news.rename_name(news.find_name("Kadhafi"), "The Guide")
    assert news.find_name("the guide").mention_count == 5
    news.hide_names(news.names(hidden=True), hidden=False)
    news.rename_name(news.find_name("Gaddafi"), "")
    assert [rule.action for rule in news.name_rules()] == ["split", "merge"]
    assert (news.find_name("Kadhafi").name, news.names(hidden=True)) == ("Muammar Gaddafi", [])


def test_a_surname_that_two_share_edits_only_the_one_meant(news, tmp_path):
    son = "His son Mr Hannibal Gaddafi bought a yacht in June, and Gaddafi sailed it to Malta."
    import_news(news, tmp_path, [("en", "2011-06-01", son)])
    news.hide_names([news.find_name("Hannibal Gaddafi")])
    assert [name.name for name in news.names(hidden=True)] == ["Hannibal Gaddafi"]


def test_two_desks_that_rename_one_name_conflict(news, desk):
    colleague = desk("colleague", news.back_up())
    for side, new in ((news, "The Colonel"), (colleague, "The Guide")):
        side.rename_name(side.find_name("Gaddafi"), new)
    merged(news, colleague)
    [conflict] = news.conflicts()
    assert conflict.subject == "Name “Muammar Gaddafi” of libya"
    news.pick(conflict, [choice.text for choice in conflict.choices].index("Name: The Colonel"))
    merged(colleague, news)
    assert (colleague.find_name("Kadhafi").name, colleague.conflicts()) == ("The Colonel", [])


def test_what_cannot_be_done_is_refused(news):
    name = news.find_name("Gaddafi")
    for refused in (
        lambda: news.merge_names([name, name]),
        lambda: news.split_name(name, []),
        lambda: news.split_name(name, list(name.spellings)),
        lambda: news.split_name(name, ["Paris"]),
        lambda: news.retype_names([name], "ship"),
        lambda: news.rename_name(name, "x" * 101),
    ):
        with pytest.raises(TlsdeskError):
            refused()
    assert news.name_rules() == []


def test_erasing_leaves_no_trace_of_a_name_even_in_the_rules(news, desk):
    for edit in ("retype", "merge", "rename"):
        EDITS[edit](news)
    news.update_names()
    colleague = desk("colleague", news.back_up())
    news.erase_articles([6])
    for _ in range(2):
        files = news.path.parent.glob(f"{news.path.name}*")
        assert not [path for path in files if b"quennell" in path.read_bytes().lower()]
        assert (news.find_name("Quennell"), HOLDS["rename"](news)) == (None, True)
        merged(news, colleague)


def test_undoing_an_import_takes_its_names(news, tmp_path):
    import_news(
        news, tmp_path, [("en", "2011-05-04", "Mr Ignatius Wolder sold a boat in Tripoli.")]
    )
    assert news.find_name("Ignatius Wolder").kind == "person"
    news.undo_import(max(each.id for each in news.imports()))
    assert not [line for line in dump(news) if "wolder" in line.lower()]
    with closing(sqlite3.connect(news.path)) as db:
        assert db.execute("SELECT count(*) FROM name_spellings").fetchall() == [(0,)]
    assert (news.find_name("Ignatius Wolder"), news.find_name("Tripoli").weight) == (None, 3)


def test_the_glossary_holds_a_names_spelling_for_translations(news):
    name = news.find_name("Gaddafi")
    assert news.name_variants(name, "Qaddafi") == ["Gaddafi", "Kadhafi"]
    assert news.name_variants(name, "Muammar Gaddafi") == ["Mouammar Kadhafi"]
    term, other = GlossaryTerm("Qaddafi", ("Kadhafi",), "en"), GlossaryTerm("gale", ("storm",))
    news.save_glossary([other, term])
    assert news.name_terms(name) == [term]
    assert [news.name_spelling(name, lang) for lang in ("en", "fr")] == [
        "Qaddafi",
        "Mouammar Kadhafi",
    ]


def test_entries_and_places(news):
    texts = ["Kadhafi's tanks reach Misrata.", "Aid lands in Benghazi and Misrata.", "In paris."]
    lines = [Entry(date(2011, 3, day), text, "en") for day, text in enumerate(texts, 1)]
    truth = news.timeline(news.create_ground_truth("en", new=lines))
    named = [sorted(news.name(i).name for i in ids) for ids in news.entry_names(truth).values()]
    assert named == [["Misrata", "Muammar Gaddafi"], ["Benghazi", "Misrata"], []]

    def counts(*of, **period):
        return {place.label: place.weight for place in news.places(*of, **period)}

    assert counts(truth) == {"Misrata": 2, "Benghazi": 1}
    assert counts(truth, end=date(2011, 3, 1)) == {"Misrata": 1}
    assert counts(start=date(2011, 4, 1)) == {"Benghazi": 1, "Libya": 1, "Paris": 1, "Tripoli": 1}
