import random
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date

import pytest

from tests.corpora import all_articles, json_lines
from tlsdesk.domain.errors import InputError
from tlsdesk.workspace import ArticleFilter, ArticleFlag, Correction, Keyword, RunSettings
from tlsdesk.workspace.projects import SAMPLE_FOLDER

TABLES = (
    *("topics", "topic_articles", "keywords", "articles", "article_texts", "sentences", "mentions"),
    *("mention_corrections", "article_vectors", "timelines", "entries", "citations", "furniture"),
)
WORDS = ("Monday", "reef", "4 March 2024", "漏油", "الناقلة", "😀", "\n", "Sarvela", "É")


def state(workspace):
    with closing(sqlite3.connect(workspace.path)) as db:
        db.execute("CREATE VIRTUAL TABLE temp.words USING fts5vocab(main, search, instance)")
        rows = {t: sorted(db.execute(f"SELECT * FROM {t}"), key=repr) for t in (*TABLES, "words")}
    return rows | {"counts": workspace.topics()}


def citations(workspace):
    timelines = (workspace.timeline(header.id) for header in workspace.timelines())
    return [cited for t in timelines for entry in t.entries for cited in entry.citations]


def assert_citations_hold(workspace):
    for cited in citations(workspace):
        text = workspace.article(cited.article_id).text
        assert (
            cited.quote not in text if cited.lost else text[cited.start : cited.end] == cited.quote
        )


def edit_at_random(workspace, choose, pool):
    ids = choose.sample(pool, choose.randint(1, 3))
    article = workspace.article(ids[0])
    names = [topic.name for topic in workspace.topics()] or ["none"]
    topic, name = choose.choice(names), choose.choice(["Wreck", "wreck", "漏油", "spill"])
    start = choose.randrange(len(article.text))
    end = min(len(article.text), start + choose.choice([0, 6, 90]))
    text = article.text[:start] + choose.choice(WORDS) + article.text[end:]
    spans = [(start, end), *((m.start, m.end) for m in workspace.mentions(article.id))]
    keyword = Keyword(choose.choice(WORDS), choose.choice(["", "en", "fr"]), choose.random() < 0.3)

    def some_keywords():
        return [k for k in workspace.keywords(topic) if choose.random() < 0.5]

    def correct(which=ids, **changes):
        return lambda: workspace.correct_articles(which, Correction(**changes))

    def correct_mention():
        value = choose.choice(["2023-12-24", "May 2020", "", None])
        workspace.correct_mention(article.id, *choose.choice(spans), value)

    edits = [
        *[correct(ids[:1], text=text), correct_mention] * 3,
        correct(published=choose.choice([date(2020, 2, 29), "undated"])),
        correct(lang=choose.choice(["en", "de", "zh"]), outlet=choose.choice(["", "Gazette"])),
        correct(title=choose.choice(WORDS)),
        lambda: workspace.star_articles(ids, starred=choose.random() < 0.7),
        lambda: workspace.exclude_articles(ids, excluded=choose.random() < 0.7),
        lambda: workspace.create_topic(name, ids, search="oil -reef"),
        lambda: workspace.rename_topic(topic, name),
        lambda: workspace.delete_topic(topic),
        lambda: workspace.move_articles(ids, out_of=topic, into=choose.choice([name, None])),
        lambda: workspace.add_keywords([replace(keyword, unreviewed=choose.random() < 0.5)], topic),
        lambda: workspace.set_keywords([keyword], keyword.lang, topic),
        lambda: workspace.accept_keywords(some_keywords(), topic),
        lambda: workspace.change_keywords(
            [replace(keyword, id=k.id) for k in some_keywords()], topic
        ),
        lambda: workspace.remove_keywords(some_keywords(), topic),
        workspace.undo,
    ]
    with suppress(InputError):
        choose.choice(edits)()


def draft_for_good(workspace):
    """Out of the journal's reach, as an imported timeline is."""
    workspace.draft(RunSettings("en", ("en",), translator="none"))
    with closing(sqlite3.connect(workspace.path)) as db, db:
        db.execute("DELETE FROM edits WHERE id = (SELECT max(id) FROM edits)")


@pytest.fixture
def drafted(sample):
    draft_for_good(sample)
    return sample


@pytest.mark.parametrize("seed", range(6))
def test_any_edits_undo_to_the_start_and_redo_to_the_end(drafted, seed):
    choose, start = random.Random(seed), state(drafted)
    pool = [cited.article_id for cited in citations(drafted)[:4]] + drafted.article_ids()[-1:]
    for _ in range(40):
        edit_at_random(drafted, choose, pool)
        assert_citations_hold(drafted)
    end, undone = state(drafted), 0
    while drafted.undo_name():
        drafted.undo()
        undone += 1
    assert undone > 10
    assert state(drafted) == start
    for _ in range(undone):
        drafted.redo()
    assert state(drafted) == end


def tanker(workspace):
    return next(a for a in all_articles(workspace) if a.title.startswith("Tanker runs aground"))


def test_a_corrected_text_is_searched_and_tagged_anew_and_not_imported_again(sample):
    article = tanker(sample)
    text = article.text.replace("Helicopters", "On 1 May 2020 zeppelins")
    sample.correct_articles([article.id], Correction(text=text, published=date(2024, 3, 13)))
    assert sample.article_ids(search="zeppelin") == [article.id]
    assert article.id not in sample.article_ids(search="helicopters")
    assert {"2024-03-11", "2020-05-01"} <= {m.value for m in sample.mentions(article.id)}
    sample.import_paths([SAMPLE_FOLDER], topic="spill")
    assert sample.article_ids(only=ArticleFilter(flags=(ArticleFlag.CORRECTED,))) == [article.id]
    assert (len(sample.article_ids()), sample.article(article.id).text) == (40, text)


def test_citations_follow_their_text_are_lost_with_it_and_are_found_again(drafted):
    cited = citations(drafted)[0]
    text = drafted.article(cited.article_id).text

    def corrected_to(new):
        lost = drafted.correct_articles([cited.article_id], Correction(text=new))
        return lost, citations(drafted)[0]

    moved = replace(cited, start=cited.start + 3, end=cited.end + 3)
    assert corrected_to(f"😀.\n{text}") == (0, moved)
    assert corrected_to(text.replace(cited.quote, "Gone.")) == (1, replace(moved, lost=True))
    assert corrected_to(text) == (0, cited)


def test_undo_moves_the_citations_of_a_timeline_that_came_since(sample):
    for article in all_articles(sample):
        if article.lang == "en":
            sample.correct_articles([article.id], Correction(text=f"Update\n{article.text}"))
    draft_for_good(sample)
    before = citations(sample)
    while sample.undo_name():
        sample.undo()
    assert [cited.start + len("Update\n") for cited in citations(sample)] == [
        c.start for c in before
    ]
    assert_citations_hold(sample)


def test_a_corrected_mention_follows_its_own_words_and_survives_new_rules(workspace, tmp_path):
    first, second = "The port closed on Monday after the storm.", "Ferries stopped on Monday too."
    record = {"text": f"{first} {second}", "published": "2024-03-06", "lang": "en", "title": "Port"}
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", [record])])
    [article_id] = workspace.article_ids()

    def values():
        return [mention.value for mention in workspace.mentions(article_id)]

    workspace.correct_mention(article_id, *workspace.mentions(article_id)[0][:2], "26 February")
    workspace.correct_articles([article_id], Correction(text=f"News. {first} {second}"))
    with closing(sqlite3.connect(workspace.path)) as db, db:
        db.execute("UPDATE articles SET analysed_with = 'older'")
    assert workspace.retag() == 1
    assert values() == ["2024-02-26", "2024-03-04"]
    days = [e.day for e in workspace.draft(RunSettings("en", dates=5)).entries]
    assert date(2024, 2, 26) in days
    workspace.correct_articles([article_id], Correction(text=second))
    assert values() == ["2024-03-04"]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda w: w.correct_articles([1], Correction(text=" \n")), "needs some text"),
        (lambda w: w.correct_articles([1], Correction(lang="klingonese")), "not a language"),
        (lambda w: w.correct_articles([1, 999], Correction(title="T")), "no article 999"),
        (lambda w: w.correct_articles(range(2001), Correction(title="T")), "At most 2,000"),
        (lambda w: w.correct_mention(1, 0, 5, "3/4/2024"), "3 April 2024 or 4 March 2024"),
        (lambda w: w.correct_mention(1, 0, 5, "soon"), "not a day, a month or a year"),
        (lambda w: w.correct_mention(1, 5, 5, "2024"), "no text from 5 to 5"),
        (lambda w: w.create_topic(" SPILL "), "already a topic named spill"),
        (lambda w: w.rename_topic("spill", "\t"), "needs a name"),
        (lambda w: w.move_articles([1], out_of="nowhere", into="new"), "No topic 'nowhere'"),
    ],
)
def test_a_refused_edit_changes_nothing(sample, edit, message):
    before = state(sample)
    with pytest.raises(InputError, match=message):
        edit(sample)
    assert (state(sample), sample.undo_name()) == (before, None)
