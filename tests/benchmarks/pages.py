"""Saved pages: dates, must-have strings, bodies, and the speed of importing them."""

import gzip
import json
import re
import tempfile
from collections import Counter
from pathlib import Path

from tests.benchmarks.common import arguments, print_row, timed
from tlsdesk.workspace import Workspace


def f1(right, wrong, missed):
    return 2 * right / max(1, 2 * right + wrong + missed)


def shingles(text):
    words = re.findall(r"\w+", text)
    return Counter(zip(words, words[1:], words[2:], words[3:], strict=False))


def body_f1(found, gold):
    found, gold = shingles(found), shingles(gold)
    return f1((found & gold).total(), (found - gold).total(), (gold - found).total())


def scores(gold, found):
    """`found` has each page's text and date."""
    dated = [page for page in gold if page["published"]]
    days = Counter(
        "none" if (day := found[page["id"]][1]) is None else str(day) == page["published"]
        for page in dated
    )
    had = Counter(s in found[page["id"]][0] for page in gold for s in page["must_have"])
    wrong = sum(s in found[page["id"]][0] for page in gold for s in page["must_not_have"])
    bodies = [body_f1(found[page["id"]][0], page["body"]) for page in gold if page["body"]]
    return (
        f"{days[True]} of {len(dated)}",
        days[False],
        f1(had[True], wrong, had[False]),
        sum(bodies) / max(1, len(bodies)),
    )


def by_tlsdesk(folder, gold):
    files = [folder / f"{page['id']}.html.gz" for page in gold]
    with (
        tempfile.TemporaryDirectory() as scratch,
        Workspace(Path(scratch, "pages.tlsdesk"), create=True) as workspace,
    ):
        _, seconds = timed(workspace.import_paths, files)
        articles = [workspace.article(i) for i in workspace.article_ids()]
    found = {a.source.removesuffix(".html.gz"): (a.text, a.published) for a in articles}
    return {page["id"]: found.get(page["id"], ("", None)) for page in gold}, seconds


def by_trafilatura(folder, gold):
    import trafilatura

    def read(page):
        data = gzip.decompress((folder / f"{page['id']}.html.gz").read_bytes())
        found = trafilatura.bare_extraction(data, include_comments=False, with_metadata=True)
        return (found.text, found.date) if found else ("", None)

    return timed(lambda: {page["id"]: read(page) for page in gold})


def main():
    folder = arguments(__doc__).parse_args().data / "pages"
    gold = [json.loads(line) for line in (folder / "gold.jsonl").read_bytes().splitlines()]
    print_row("System", "Dates right", "Dates wrong", "String F1", "Body F1", "Pages a second")
    for name, read in (
        ("tlsdesk, whole import", by_tlsdesk),
        ("trafilatura alone", by_trafilatura),
    ):
        found, seconds = read(folder, gold)
        print_row(name, *scores(gold, found), round(len(gold) / seconds))


if __name__ == "__main__":
    main()
