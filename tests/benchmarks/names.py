"""Accuracy and speed of finding, grouping and locating names."""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.common import arguments, print_row, scorer
from tests.benchmarks.large_corpus import write_corpus
from tlsdesk.names.finder import find_names
from tlsdesk.system.processes import collect_garbage_seldom
from tlsdesk.text.decoding import decode
from tlsdesk.workspace import Workspace

STORY_SET_ASIDE = "slavic-ryanair"


def cpu_timed(work, *args, **kwargs):
    """With that of the workers that it starts."""
    start = time.process_time() + sum(os.times()[2:4])
    result = work(*args, **kwargs)
    return result, time.process_time() + sum(os.times()[2:4]) - start


def parts(name, documents):
    """No rule was written from one Slavic story, or from every second document of the rest."""
    if name.startswith("slavic"):
        return {"set aside" if name == STORY_SET_ASIDE else "seen": documents}
    return {"all": documents, "seen": documents[::2], "set aside": documents[1::2]}


def found_in(documents, folder):
    """Each part is a topic of its own."""
    path = folder / "documents.jsonl"
    records = ({"lang": d["lang"], "text": d["text"], "title": d["id"]} for d in documents)
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    found = {}
    with Workspace(None) as workspace:
        workspace.import_paths([path])
        mentions = workspace.all_name_mentions()
        headers = workspace.article_headers(workspace.article_ids())
        for name in workspace.names():
            facts = {"id": name.id, "kind": name.kind, "lat": name.lat, "lon": name.lon}
            for mention in mentions[name.id]:
                held = found.setdefault(headers[mention.article_id].title, [])
                held.append(mention._asdict() | facts)
    return found


def accuracy(data, folder):
    sys.path.append(str(data.parent / "tools"))
    tool = scorer(data, "score_names")
    for path in sorted(data.glob("names/*.jsonl.gz")):
        name = path.name.partition(".")[0]
        for part, documents in parts(name, tool.read(path)).items():
            scores = tool.score(documents, found_in(documents, folder))
            print_row(name, part, *(f"{key} {value:.3f}" for key, value in scores.items()))


def speed(data, folder, model):
    """On Libya, beginning with nothing remembered but the lists."""
    paths = sorted(data.glob("ml-crisis/*/libya/*/*.txt"))
    texts = [(decode(path.read_bytes()), path.parts[-4]) for path in paths]
    words = sum(len(text.split()) for text, _ in texts)
    for lang in {lang for _, lang in texts}:
        find_names("Aa", lang)
    _, finding = cpu_timed(lambda: [find_names(*each) for each in texts])
    with Workspace(None) as workspace:
        workspace.import_paths(sorted(data.glob("ml-crisis/*/libya")), topic="libya")
        _, grouping = cpu_timed(workspace.update_names)
    print_row(
        "words a second", round(words / finding), "and grouped", round(words / (finding + grouping))
    )
    if model:
        import spacy

        read, some = spacy.load(model), [text for text, _ in texts[::5]]
        _, seconds = cpu_timed(lambda: list(read.pipe(some)))
        print_row("spaCy", round(sum(len(text.split()) for text in some) / seconds))


def scale(data, folder, size):
    with Workspace(folder / "large.tlsdesk", create=True) as workspace:
        workspace.import_paths([write_corpus(data, folder / "large.jsonl", size)])
        print_row(size, "update", cpu_timed(workspace.update_names)[1])
        more = write_corpus(data, folder / "more.jsonl", 100, seed=1)
        workspace.import_paths([more], topic=workspace.topic().name)
        print_row(size, "update after 100 more", cpu_timed(workspace.update_names)[1])
        [top, *_], seconds = cpu_timed(workspace.names, limit=200)
        print_row(size, "list", seconds)
        print_row(size, "search", cpu_timed(workspace.names, search="zzz")[1])
        for read in (workspace.name_coverage, workspace.name_articles, workspace.name_sentences):
            print_row(size, read.__name__, cpu_timed(read, top)[1])
        print_row(size, "name_network", cpu_timed(workspace.name_network, around=top)[1])


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=["accuracy", "speed", "scale"])
    parser.add_argument("--spacy", help="the name or folder of xx_ent_wiki_sm")
    parser.add_argument("--size", type=int, default=100_000)
    given = parser.parse_args()
    collect_garbage_seldom()  # As the app does.
    with tempfile.TemporaryDirectory() as scratch:
        for step, *more in ((speed, given.spacy), (accuracy,), (scale, given.size)):
            if given.only in (None, step.__name__):
                step(given.data, Path(scratch), *more)
