"""Whether a topic's 50 weightiest names come whole out of the ML-Crisis drafts in English.

A mention is one that the topic's list has in a line's quotation, unless shortening cut it. It is
whole if the line holds a spelling of that name that an article or the English lists have; a
listed person needs the listed one. The baseline gives the same sentences to the same translator,
unguarded.
"""

import re
import time
from types import SimpleNamespace

from tests.benchmarks.common import arguments, print_row
from tlsdesk.engines.translators.router import Router
from tlsdesk.names.conventions import conventions
from tlsdesk.names.gazetteer import gazetteer
from tlsdesk.names.language import language
from tlsdesk.names.respelling import are_alike
from tlsdesk.text.folding import fold
from tlsdesk.workspace import RunSettings, Workspace

TOPICS = ("egypt", "libya", "syria", "yemen")
NO_CACHE = SimpleNamespace(lookup=lambda *_: {}, keep=lambda *_: None)


def holds(line, spelling):
    return re.search(rf"(?<!\w){re.escape(fold(spelling))}(?!\w)", fold(line))


def is_whole(line, written, name):
    """A person needs as many words in a row as the mention had, and no article for an "al"."""
    usual = conventions("en")
    if name.kind != "person":
        bodies = [body for each in name.spellings for *_, body in usual.bodies_in(each)]
        if bodies and any(holds(line, each) for each in (bodies[0], usual.acronym(name)) if each):
            return True
        if kind := usual.place_word.match(written, 0, written.rfind(" ") + 1):
            return bool(holds(line, f"{written[kind.end() :]} {kind.lastgroup}"))
        listed = language("en").spellings.get(name.reference)
        towns = gazetteer().spellings(name.reference)[:1] if name.reference else []
        return any(holds(line, each) for each in listed or (name.name, *name.spellings, *towns))
    if (listed := usual.person(name)) and "en" not in name.by_language:
        if are_alike(written, language("en"), listed):
            return bool(holds(line, listed))
        if are_alike(written, language("en"), surname := re.findall(r"\w+", listed)[-1]):
            return bool(holds(line, surname))
    spellings = (*name.spellings, listed)
    parts = {word for each in spellings for word in re.findall(r"\w+", fold(each))}
    word = rf"(?:{'|'.join(map(re.escape, parts))})\b"
    count = len(re.findall(r"\w+", written))
    return bool(re.search(rf"(?<!to the )\b{word}(?:\W+{word}){{{count - 1}}}", fold(line)))


def mentions(workspace, entries, most):
    top = {name.id: name for name in workspace.names(limit=most)}
    for entry in entries:
        cited = entry.citations[0]
        for mention in workspace.name_mentions(cited.article_id):
            if cited.start <= mention.start < cited.end and mention.name_id in top:
                written = cited.quote[mention.start - cited.start : mention.end - cited.start]
                yield entry, " ".join(written.split()), top[mention.name_id]


def unguarded(entries):
    found, router = {}, Router.named("auto")
    for lang in {entry.lang for entry in entries}:
        texts = [entry.text for entry in entries if entry.lang == lang]
        for batch in router.routes(lang, "en")[0].translate(texts, NO_CACHE):
            found |= batch
    return found


def measure(workspace, topic, dates, most, *, show):
    originals = workspace.draft(RunSettings("en", translator="none", dates=dates)).entries
    workspace.update_names()
    started = time.process_time()
    lines = workspace.translated(originals, "en")
    seconds = time.process_time() - started
    ours = {old.text: new.text for old, new in zip(originals, lines, strict=True)}
    found = [m for m in mentions(workspace, originals, most) if holds(m[0].text, m[1])]
    mangled = [
        [
            (written, by[e.text])
            for e, written, name in found
            if not is_whole(by[e.text], written, name)
        ]
        for by in (unguarded(originals), ours)
    ]
    flagged = sum(bool(line.fault) for line in lines)
    print_row(topic, len(lines), len(found), *map(len, mangled), flagged, seconds)
    for written, line in mangled[1]:
        print(f"    {written}: {line}")
    for line in lines if show else ():
        print(f"  {line.text} {line.fault}")


def main():
    parser = arguments(__doc__)
    parser.add_argument(
        "--dates", type=int, nargs="*", default=[], help="also for drafts this long"
    )
    parser.add_argument("--names", type=int, default=50)
    parser.add_argument("--show", action="store_true")
    given = parser.parse_args()
    print_row("topic", "lines", "mentions", "mangled unguarded", "mangled", "flagged", "CPU s")
    for topic in TOPICS:
        with Workspace(None) as workspace:
            workspace.import_paths(sorted(given.data.glob(f"ml-crisis/*/{topic}")), topic=topic)
            for dates in (None, *given.dates):
                measure(workspace, topic, dates, given.names, show=given.show)


if __name__ == "__main__":
    main()
