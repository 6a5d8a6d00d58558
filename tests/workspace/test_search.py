import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpora import json_lines
from tests.name_corpus import import_news
from tlsdesk.cli.main import run_command
from tlsdesk.domain.progress import silent
from tlsdesk.text.queries import MAX_NESTING
from tlsdesk.text.snippets import snippet
from tlsdesk.workspace import (
    ArticleFilter,
    ArticleFlag,
    Keyword,
    RunSettings,
    TlsdeskError,
    Workspace,
)
from tlsdesk.workspace.names.corpus import NamedCorpus

WORDS = ("oak", "elm", "ash", "fir")
EVERY = set(range(1, 17))


@pytest.fixture(scope="module")
def trees(tmp_path_factory):
    """Article n + 1 holds the words whose bits are set in n."""
    texts = (" ".join(w for bit, w in enumerate(WORDS) if n >> bit & 1) for n in range(16))
    records = [{"text": f"wood {n}(b) {text}", "lang": "en"} for n, text in enumerate(texts)]
    with Workspace(None) as workspace:
        workspace.import_paths([json_lines(tmp_path_factory.mktemp("trees") / "a.jsonl", records)])
        yield workspace


@pytest.fixture
def news(workspace, tmp_path):
    return import_news(workspace, tmp_path)


def holding(word):
    return {n + 1 for n in range(16) if n >> WORDS.index(word) & 1}


def grown(parts):
    several = st.lists(parts, min_size=2, max_size=3).map(
        lambda each: list(zip(*each, strict=True))
    )
    return st.one_of(
        several.map(lambda p: (f"({' '.join(p[0])})", set.intersection(*p[1]))),
        several.map(lambda p: (f"({' OR '.join(p[0])})", set.union(*p[1]))),
        parts.map(lambda p: (f"-({p[0]})", EVERY - p[1])),
    )


LEAVES = [(w, holding(w)) for w in WORDS] + [(f'-"{w}"', EVERY - holding(w)) for w in WORDS]


@given(st.recursive(st.sampled_from(LEAVES), grown, max_leaves=8))
def test_a_search_means_what_its_logic_says(trees, case):
    assert set(trees.article_ids(search=case[0])) == case[1]


@given(
    st.lists(
        st.sampled_from([*'()-" *:^{（', "OR", " OR ", " AND ", "NEAR", "oak", "\0", "ال"]),
        max_size=20,
    )
)
def test_nothing_typed_is_a_syntax_error(trees, parts):
    ids = trees.article_ids(search="".join(parts))
    assert set(ids) <= EVERY
    assert trees.snippet(1, "".join(parts)).text == "wood 0(b)"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("oak elm OR ash", "oak (elm OR ash)"),
        ("oak (elm OR ash", "oak (elm OR ash)"),
        ("oak) elm ()", "oak elm"),
        ("(oak OR elm)(ash OR(fir))", "(oak OR elm) (ash OR fir)"),
        ("oak（elm OR ash）", "oak (elm OR ash)"),
        ("(-oak OR elm)", "-(oak -elm)"),
        ("3(b)", '"3 b"'),
    ],
)
def test_as_people_type_it(trees, typed, meant):
    assert trees.article_ids(search=typed) == trees.article_ids(search=meant) != []


@pytest.mark.parametrize("typed", ["oak or elm", 'oak "OR" elm', "oak OR", "OR", "ORE oak", "()"])
def test_an_or_that_joins_nothing_is_a_word(trees, typed):
    assert trees.article_ids(search=typed) == []


def test_the_nesting_limit(trees):
    assert set(trees.article_ids(search="(" * MAX_NESTING + "oak")) == holding("oak")
    with pytest.raises(TlsdeskError, match=f"at most {MAX_NESTING} deep"):
        trees.article_ids(search="(" * (MAX_NESTING + 1) + "oak")


def test_a_name_finds_all_its_spellings_and_says_so(news):
    assert (
        news.article_ids(search="gaddafi")
        == news.article_ids("libya", search="Kadhafi")
        == [1, 2, 3]
    )
    assert news.article_ids(search='"Gaddafi"') == [1, 2]
    assert news.article_ids(search="tripoli -gaddafi") == [6]
    [note] = news.spelling_notes("gaddafi flour")
    assert "Kadhafi" in note
    assert news.spelling_notes('"gaddafi" Quennell') == []
    text, marks = news.snippet(3, "gaddafi")
    assert [text[a:b] for a, b in marks] == ["Mouammar Kadhafi", "Kadhafi"]
    news.hide_names([news.find_name("Gaddafi")])
    assert (news.article_ids(search="gaddafi"), news.spelling_notes("gaddafi")) == ([1, 2], [])


def test_so_does_a_keyword_but_not_an_exclusion(news):
    news.add_keywords([keyword := Keyword("Gaddafi")])
    assert news.keyword_articles(keyword) == [1, 2, 3]
    assert news.article_ids(only=ArticleFilter(flags=(ArticleFlag.UNMATCHED,))) == [4, 5, 6]
    assert len(news.highlights(news.article(3), "libya").keywords) == 2
    assert "Kadhafi" in news.spelling_notes(keyword)[0]
    news.set_keywords([exclusion := Keyword("Gaddafi", excludes=True)], "")
    assert (news.keyword_articles(exclusion), news.spelling_notes(exclusion)) == ([1, 2], [])


def test_a_search_for_everyday_words_does_not_wait_for_names(sample):
    assert (bool(sample.article_ids(search="Tanker")), sample.names(as_stored=True)) == (True, [])
    sample.article_ids(search="brannet")
    assert sample.names(as_stored=True)


def test_a_search_of_a_large_topic_does_not_wait_for_names_and_says_so(sample, monkeypatch):
    monkeypatch.setattr("tlsdesk.domain.corpus.articles.MOST_ARTICLES_WAITED_FOR", 10)
    assert (len(sample.article_ids(search="brannet")), sample.names(as_stored=True)) == (4, [])
    assert "may be missing" in sample.spelling_notes("brannet")[-1]
    sample.update_names()
    assert "may be missing" not in str(sample.spelling_notes("brannet"))


def test_a_run_weighs_by_a_names_spellings_unless_each_language_has_its_keywords(news):
    news.update_names()

    def scored():
        return set(NamedCorpus(news._project, news.topic(), silent).keyword_scores("Gaddafi"))

    assert scored() == {1, 2}
    news.add_keywords([Keyword("Gaddafi", "en")])
    assert scored() == {1, 2, 3}
    news.add_keywords([Keyword("farine", "fr")])
    assert scored() == {1, 2}
    news.rename_name(news.find_name("Gaddafi"), "Guide")
    news.update_names()
    draft = news.draft(RunSettings("en", keywords=("Guide", "Zanzibar"), translator="none"))
    assert "No article has the keyword Zanzibar." in draft.notices


def test_a_topic_made_from_a_search_takes_its_wanted_words(news):
    news.create_topic("east", [1], search="(benghazi OR misrata) -(paris flour)")
    assert [keyword.phrase for keyword in news.keywords("east")] == ["benghazi", "misrata"]


def test_a_snippet_shows_where_the_words_stand_together():
    text = f"oil {'and so on ' * 40}the oil\n port closed {'and so on ' * 40}"
    at = text.index("oil\n")
    line, marks = snippet(text, [[(0, 3), (at, at + 3)], [(at + 5, at + 9)]])
    assert line.startswith("…and so on and so on the oil port closed and")
    assert ([line[a:b] for a, b in marks], line[-1]) == (["oil", "port"], "…")


@given(st.text("a \n卡😀", max_size=400), st.integers(0, 400))
def test_a_snippet_is_one_short_line_that_marks_its_hit(text, at):
    at = min(at, len(text))
    line, [(start, end)] = snippet(f"{text[:at]}HIT{text[at:]}", [[(at, at + 3)]])
    assert (line[start:end], "\n" in line, len(line) <= 162) == ("HIT", False, True)


def test_the_command_prints_snippets_and_spellings(news, capsys):
    assert (
        run_command(
            ["articles", str(news.path), "--search", "gaddafi (partisans OR tanks)", "--json"]
        )
        == 0
    )
    out, said = capsys.readouterr()
    records = list(map(json.loads, out.splitlines()))
    assert [record["id"] for record in records] == [2, 3]
    assert "Kadhafi a parlé" in records[1]["snippet"]
    assert "“gaddafi” is also taken as the name" in said
