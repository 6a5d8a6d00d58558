"""Each language's own examples, also as they come from tokenisers and careless typists."""

import re
import unicodedata
from datetime import date
from itertools import chain

import pytest

from tlsdesk.dates.grammar import grammar_for
from tlsdesk.dates.tagger import tag_dates
from tlsdesk.system.resources import LANGUAGES, language_data

WITH_RULES = sorted(path.parent.name for path in LANGUAGES.glob("*/dates.toml"))


def decomposed(text):
    """Import composes kana and Hangul, whose marks change the word, so they are left alone."""
    return re.sub("[^\u3040-\ud7ff]+", lambda run: unicodedata.normalize("NFD", run[0]), text)


SPELLINGS = {
    "as written": lambda text: text,
    "capitals": str.upper,
    "small letters": str.lower,
    "curly apostrophes": lambda text: text.replace("'", "’"),
    "no accents": lambda text: re.sub("[\u0300-\u036f]", "", decomposed(text)),
    "decomposed": decomposed,
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "tokenised": lambda text: re.sub(r"(?<=\w)([,.:])(?!\d)", r" \1", text).replace("'", "' "),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("lang", WITH_RULES)
def test_examples(lang, spelling):
    examples = language_data(lang, "examples")
    assert examples["must_parse"]
    assert examples["must_not_parse"]
    expected = examples["must_parse"] | {text: [] for text in examples["must_not_parse"]}
    found = {
        text: [m.value for m in tag_dates(SPELLINGS[spelling](text), lang, examples["published"])]
        for text in expected
    }
    assert {text: values for text, values in found.items() if values != expected[text]} == {}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("lang", WITH_RULES)
def test_the_days_that_examples_date_their_sentences_by(lang, spelling):
    for published, expected in language_data(lang, "examples")["days"].items():
        wrong = {}
        for text, days in expected.items():
            mentions = tag_dates(SPELLINGS[spelling](text), lang, date.fromisoformat(published))
            if (found := [m.value for m in mentions if m.story_day]) != days:
                wrong[text] = found
        assert wrong == {}


@pytest.mark.parametrize("lang", WITH_RULES)
def test_every_word_list_fills_a_slot_and_every_rule_compiles(lang):
    written = "".join(
        (folder / "dates.toml").read_text(encoding="utf-8")
        for folder in (LANGUAGES, LANGUAGES / lang)
    )
    assert [
        name for name in language_data(lang, "dates")["words"] if f"{{{name}}}" not in written
    ] == []
    grammar = grammar_for(lang)
    for rule in [*grammar.guards.values(), *chain(*grammar.rules.values())]:
        assert not re.search(r"(?<!\\p)\{[a-z_]+\}", rule.before.pattern + rule.after.pattern)
