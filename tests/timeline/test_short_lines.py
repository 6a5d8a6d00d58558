import random
import re
import tomllib
from datetime import date
from pathlib import Path

import pytest

from tlsdesk.dates.tagger import tag_dates
from tlsdesk.domain.corpus.evidence import DayReference
from tlsdesk.domain.timeline.cuts import cut_spans
from tlsdesk.system.resources import LANGUAGES
from tlsdesk.timeline.shortening.flaws import has_flaw
from tlsdesk.timeline.shortening.lines import shorten

PUBLISHED = date(2024, 3, 12)
MARKED = tomllib.loads(Path(__file__).with_name("short_lines.toml").read_text("utf-8"))
EXAMPLES = {lang: text.splitlines() for lang, text in MARKED.items()}


def line_of(marked, lang):
    plain = re.sub(r"[<>]|\[.*?\]", "", marked)
    sentence = plain.replace("*", "")
    named = [
        DayReference(0, 0, m.story_day, m.kind, m.start, m.end - m.start)
        for m in tag_dates(sentence, lang, PUBLISHED)
        if m.story_day
    ]
    own = (r.day for r in named if r.offset + r.length > plain.find("*"))
    day = next(own, PUBLISHED)
    return sentence, shorten(sentence, lang, day, named, (PUBLISHED - day).days)


def words(text):
    return re.findall(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+", text.replace("İ", "i").lower())


def test_every_language_has_examples():
    assert set(EXAMPLES) == {path.parent.name for path in LANGUAGES.glob("*/dates.toml")}


@pytest.mark.parametrize("lang", EXAMPLES)
def test_examples(lang):
    wrong = []
    for marked in EXAMPLES[lang]:
        wanted = re.sub(r" (?=[ ,.])", "", re.sub(r"<.*?>|\*", "", marked))
        wanted = ("İ" if (lang, wanted[0]) == ("tr", "i") else wanted[0].upper()) + wanted[1:]
        if (line := line_of(marked, lang)[1]) != wanted:
            wrong.append(f"{line}\nis not\n{wanted}")
    assert not wrong, "\n\n".join(wrong)


@pytest.mark.parametrize(
    ("lang", "flawed", "whole"),
    [
        ("en", "The skipper was freed.", "The police freed the skipper."),
        ("en", "In Orrin, the boat sank.", "In Orrin, the tanker sank."),
        ("en", "Varga signed the measure in Orrin.", "Varga signed the measure on quotas."),
        ("en", "Varga rejected these terms.", 'Varga said "we reject these terms" this week.'),
        ("en", "Clashes between sailors and the", "Sailors clash with police"),
        ("es", "Murió en el naufragio de Orrin.", "Murieron siete marineros en Orrin."),
        ("es", "En ese puerto atracó el Alba.", "El Alba atracó al este de Orrin."),
        ("es", "El papel del puerto de Orrin", "Orrin cierra su puerto"),
        ("fr", "Sarvela: heurts près du port", "Sarvela: les marins réclament une enquête"),
        ("fr", "Les deux candidats ont promis un port.", "Les marins ont promis un port."),
        (
            "fr",
            "Réunie en urgence, l’institution a voté.",
            "Réunie en urgence, l’opposition a voté.",
        ),
        ("fr", "L'armée a évacué cette ville.", "L'armée a évacué Orrin cette semaine."),
        ("it", "Il porto ha intanto riaperto.", "Orrin chiude il porto"),
    ],
)
def test_a_line_that_cannot_be_read_alone(lang, flawed, whole):
    keywords = re.compile("orrin|tanker")
    assert has_flaw(flawed, lang, keywords)
    assert not has_flaw(whole, lang, keywords)


def test_tokenized_text_gives_the_same_line():
    _, line = line_of(
        "The union -LRB- FU -RRB- called Sarvela 's `` great strike '' *today .", "en"
    )
    assert line == 'The union called Sarvela\'s "great strike".'


@pytest.mark.parametrize("lang", ["en", "es", "fr", "it", "pt", "de", "tr", "ja", "ar"])
def test_brackets_aside_a_lines_words_are_its_sentences_in_order(lang):
    """Of sentences spliced from the examples' phrases, with stray punctuation."""
    chance = random.Random(lang)
    phrases = [p for m in EXAMPLES[lang] for p in re.split(r"[<>,.]|\[.*?\]", m) if p.strip()]
    joints = [" "] * 6 + [", "] * 6 + [" (", ") ", ' "', '" ', " — ", " , ", "\n", ": ", " \ue000"]
    doubts = {"not", "allegedly", "rebels", "rebeldes", "rebelles", "ribelli"}
    changed = 0
    for _ in range(60):
        parts = chance.choices(phrases, k=chance.randint(1, 6))
        marked = "".join(part.strip() + chance.choice(joints) for part in parts).strip(" ,") + "."
        sentence, line = line_of(marked, lang)
        source = iter(words(sentence))
        kept = words(re.sub(r"\[.*?\]", " ", line))
        assert all(word in source for word in kept), sentence
        assert doubts & set(words(sentence)) <= set(words(line)), sentence
        struck = (words(sentence[start:end]) for start, end in cut_spans(line, sentence))
        assert len(kept) == len(words(sentence)) - sum(map(len, struck))
        changed += words(line) != words(sentence)
    assert changed > 5
