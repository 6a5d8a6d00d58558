from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tlsdesk.text.sentences import sentence_spans

LINES = Path(__file__).with_name("sentences.txt").read_text("utf-8").splitlines()[1:]


def split(text, lang):
    return [text[start:end] for start, end in sentence_spans(text, lang)]


@pytest.mark.parametrize(("lang", "marked"), [line.split(" ", 1) for line in LINES])
def test_where_sentences_end(lang, marked):
    assert split(marked.replace("‖", ""), lang) == [part.strip() for part in marked.split("‖")]


def test_a_headline_with_no_stop_is_a_sentence():
    assert split("Port shut\nShips wait. Rain", "en") == ["Port shut", "Ships wait.", "Rain"]


@given(
    st.lists(st.sampled_from([*". .?!。\"“”«»()'\n-1aAя我।", "Dr", "12", "Jan", "U.S"])).map(
        "".join
    ),
    st.sampled_from(["en", "de", "zh", "hi", "und"]),
)
def test_sentences_hold_every_character_once(text, lang):
    sentences = split(text, lang)
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
