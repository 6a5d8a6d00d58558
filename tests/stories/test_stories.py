import json
import random
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import Qt

from tests.corpora import json_lines, sample_records
from tlsdesk.cli.main import run_command
from tlsdesk.domain.corpus.stories import Opening
from tlsdesk.domain.errors import CancelledError
from tlsdesk.domain.progress import silent
from tlsdesk.engines.encoders.articles import article_vectors
from tlsdesk.stories import piles
from tlsdesk.workspace import Workspace

CHESS = {
    "en": [
        "Irina Volkanova beat Dmitri Karsten in the world chess championship in Reykjavik.",
        "The grandmaster Volkanova sacrificed a knight and won the endgame with two pawns.",
        "Fans in Iceland followed every move of the chess match against Karsten.",
        "After six games Volkanova leads the tournament by one point.",
    ],
    "ru": [
        "Ирина Волканова обыграла Дмитрия Карстена на чемпионате мира по шахматам в Рейкьявике.",
        "Гроссмейстер Волканова пожертвовала коня и выиграла эндшпиль с двумя пешками.",
        "Болельщики в Исландии следили за каждым ходом шахматного матча против Карстена.",
        "После шести партий Волканова лидирует в турнире с отрывом в одно очко.",
    ],
    "ar": [
        "فازت اللاعبة إيرينا فولكانوفا على ديمتري كارستن في بطولة العالم للشطرنج في آيسلندا.",
        "وقالت فولكانوفا إنها ضحت بالحصان وفازت بالمباراة في بطولة الشطرنج.",
        "وتابع المشجعون في آيسلندا كل نقلة في مباراة الشطرنج ضد اللاعب كارستن.",
        "وبعد ست مباريات تتصدر اللاعبة فولكانوفا البطولة بفارق نقطة واحدة.",
    ],
}
STRAYS = [
    "Knead the dough for ten minutes. Bake the loaf until its crust is golden and crisp.",
    "Astronomers photographed a distant galaxy. Its spiral arms hold billions of young stars.",
]


def chess_records():
    for lang, lines in CHESS.items():
        for left_out in range(len(lines)):
            text = " ".join(lines[left_out + 1 :] + lines[:left_out])
            yield {"lang": lang, "outlet": "chess", "text": text}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pile")
    records = [
        *(
            {"outlet": "spill"} | {k: r[k] for k in ("lang", "published", "title", "text")}
            for r in sample_records()
        ),
        *chess_records(),
        *({"lang": "en", "outlet": "stray", "text": text} for text in STRAYS),
    ]
    random.Random(0).shuffle(records)
    with Workspace(folder / "pile.tlsdesk", create=True) as workspace:
        workspace.import_paths([json_lines(folder / "pile.jsonl", records)], topic="pile")
    return folder / "pile.tlsdesk"


@pytest.fixture
def pile(made, tmp_path):
    with Workspace(shutil.copy(made, tmp_path)) as workspace:
        yield workspace


def outlets(workspace, ids):
    return sorted(header.outlet for header in workspace.article_headers(ids).values())


def test_stories_are_found_across_scripts_and_without_dates(pile):
    spill, chess = pile.stories()
    assert outlets(pile, chess.articles) == ["chess"] * 12
    assert set(outlets(pile, spill.articles)) == {"spill"}
    assert len(spill.articles) >= 38
    assert "Volkanova" in chess.name
    assert "Sarvela" in spill.name
    assert (chess.period, chess.articles_by_language) == ("undated", dict.fromkeys(CHESS, 4))
    assert spill.period.startswith("2024-03-0")
    assert [headline[0].isascii() for headline in chess.headlines] == [True, False, False]


def test_articles_beyond_the_sample_are_placed(pile, monkeypatch):
    monkeypatch.setattr(piles, "_SAMPLED", 36)
    monkeypatch.setattr(piles, "_ARTICLES_A_STEP", 7)
    spill, chess = pile.stories()
    assert outlets(pile, chess.articles) == ["chess"] * 12
    assert len(spill.articles) >= 38


def test_a_worker_finds_the_same_stories_and_can_be_cancelled(pile, monkeypatch):
    def cancel(stage, *_):
        if stage == "Finding stories":
            raise CancelledError

    here = pile.stories()
    monkeypatch.setattr("tlsdesk.workspace.project.worker.LARGE_TOPIC", 0)
    monkeypatch.setattr(piles, "find_stories", None)
    assert pile.stories() == here
    with pytest.raises(CancelledError):
        pile.stories(progress=cancel)


def test_only_a_mixed_topic_is_offered_for_parting(pile):
    assert pile.holds_several_stories()
    topics = pile.make_topics(pile.stories())
    assert not any(pile.holds_several_stories(topic.name) for topic in topics)
    pile.exclude_articles(pile.article_ids(topics[1].name))
    assert not pile.holds_several_stories("pile")
    assert pile.stories(topics[1].name) == []


def test_the_command_changes_nothing_unless_asked(made, tmp_path, capsys):
    def tlsdesk(command, *words):
        assert run_command([command, str(tmp_path / "p.tlsdesk"), *map(str, words)]) == 0
        return capsys.readouterr()

    assert "several stories" in tlsdesk("import", made.with_suffix(".jsonl")).err
    found = list(map(json.loads, tlsdesk("stories", "--json").out.splitlines()))
    assert len(found[1]["articles"]) == 12
    assert len(tlsdesk("topics").out.splitlines()) == 1
    for suffix in ("", " (2)"):
        printed = tlsdesk("stories", "--topic", "pile", "--make-topics").out
        assert f"{found[1]['name']}{suffix}\t12\tundated" in printed
        assert f"{found[1]['name']}{suffix}\t12\t" in tlsdesk("topics").out


def test_the_window_offers_the_stories_and_makes_topics_of_them(analyst, pile):
    desk, offer = analyst.window.desk, analyst.window.stories
    desk.open(pile.path)
    analyst.settle()
    analyst.click(offer.go_on_button)
    dialog = analyst.dialog()
    dialog.table.setCurrentCell(1, 0)
    analyst.click(dialog.list_button)
    assert outlets(pile, analyst.window.views["corpus"].model.ids) == ["chess"] * 12

    analyst.use("stories")
    dialog = analyst.dialog()
    dialog.names[0].setCheckState(Qt.CheckState.Unchecked)
    dialog.names[1].setText(" ")
    analyst.press("Return")
    assert dialog.problem.text() == "A topic needs a name"
    dialog.names[1].setText("Chess")
    analyst.press("Return")
    assert (desk.topic.name, desk.topic.article_count, len(desk.topics)) == ("Chess", 12, 2)
    assert not offer.isVisible()
    analyst.use("undo")
    assert [(topic.name, topic.article_count) for topic in desk.topics] == [("pile", 54)]


WORDS = st.lists(
    st.sampled_from(["", "-", "Sarvela", "港口", "5", "the", "ميناء", "É"]), max_size=4
)


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(["en", "zh", "ar", "xx"]), WORDS), max_size=14))
def test_any_articles_are_each_in_one_named_story_at_most(articles):
    def opening(number):
        lang, words = articles[number]
        [vector] = article_vectors([""], [text := " ".join(words)])
        return Opening(number, lang, None, text, vector, text, [f"\t{word}" for word in words])

    found = piles.find_stories(range(len(articles)), lambda ids: [*map(opening, ids)], silent)
    placed = [number for story in found for number in story.articles]
    assert len(placed) == len(set(placed))
    assert all(story.name and len(story.articles) >= 4 for story in found)
