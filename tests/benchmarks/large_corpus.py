"""A corpus of any size, recombined from the real ones so that no article is a copy of another."""

import gzip
import json
import random
from collections import defaultdict
from datetime import date, timedelta

from tlsdesk.text.decoding import decode
from tlsdesk.text.sentences import sentence_spans

_NEIGHBOURS = 8
_SPLICED = 0.8
_OUTLETS = 200


def _real_articles(data):
    for path in sorted((data / "ml-crisis").glob("*/*/*/*.txt")):
        lang, topic, day = path.parts[-4:-1]
        yield (lang, topic), day, decode(path.read_bytes())
    for path in sorted([*data.glob("t17/*/articles*"), *data.glob("entities/*/articles*")]):
        with gzip.open(path) as lines:
            for record in map(json.loads, lines):
                yield ("en", path.parent.name), record["time"][:10], record["text"]


def _stories(data):
    stories = defaultdict(list)
    for (lang, topic), day, text in _real_articles(data):
        spans = sentence_spans(text[:10_000], lang)
        sentences = [words for a, b in spans if len(words := text[a:b].split()) > 7]
        if sentences:
            stories[lang, topic].append((date.fromisoformat(day), sentences))
    return {key: sorted(articles) for key, articles in stories.items()}


def records(data, count, seed=0):
    """Each takes a real article's language and day, and 10 to 30 sentences from its neighbours.

    Most sentences are the first half of one and the second half of another.
    """
    chance, stories = random.Random(seed), _stories(data)
    places = [(key, at) for key, articles in stories.items() for at in range(len(articles))]
    for _ in range(count):
        key, at = chance.choice(places)
        near = stories[key][max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
        lines = []
        for _ in range(chance.randint(11, 31)):
            one, other = (chance.choice(chance.choice(near)[1]) for _ in range(2))
            spliced = one[: len(one) // 2] + other[len(other) // 2 :]
            lines.append(" ".join(spliced if chance.random() < _SPLICED else one))
        yield {
            "title": " ".join(lines[0].split()[:10]),
            "published": str(stories[key][at][0] + timedelta(chance.randint(0, 1))),
            "outlet": f"Outlet {chance.randrange(_OUTLETS)}",
            "text": "\n".join(lines[1:]),
        }


def write_corpus(data, path, count, seed=0, **same_for_all):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(
            json.dumps(r | same_for_all, ensure_ascii=False) + "\n"
            for r in records(data, count, seed)
        )
    return path
