"""Feed the readers and the date parsers changed copies of good input. For Linux.

    python -m tests.benchmarks.fuzzing [--seconds 60] [--seed 0] [--keep FOLDER] [TARGET...]

A finding is an exception that is no `TlsdeskError`, a case that passes the cap on processor time
or on memory, or a span that is not in its text. Each distinct one is printed once, and its input
is kept. `--samples FOLDER` adds real files to the invented ones.
"""

import argparse
import gzip
import json
import os
import random
import resource
import signal
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path
from unittest.mock import patch

from tests.benchmarks.common import print_row
from tests.benchmarks.mutations import mutated
from tests.benchmarks.no_workers import submit_here
from tests.corpora import sample_records, write
from tests.ingest import test_formats, test_layouts, test_scans, test_tables
from tests.ingest.samples import STORY, TITLE, workbook
from tlsdesk.dates.field_dates import read_day, shown_order
from tlsdesk.dates.pasted_text import read_chronology
from tlsdesk.dates.tagger import tag_dates
from tlsdesk.dates.typed_dates import read_entry_date
from tlsdesk.domain.corpus.imports import Choices
from tlsdesk.ingest.files.source import Source
from tlsdesk.ingest.formats import read_source
from tlsdesk.ingest.web.url_lists import read_url_file
from tlsdesk.system.processes import Processes
from tlsdesk.system.resources import RESOURCES, read_toml
from tlsdesk.workspace import RunSettings, TlsdeskError, Workspace
from tlsdesk.workspace.files import preview_tables
from tlsdesk.workspace.projects import SAMPLE_FOLDER

MOST_SECONDS = 5
MOST_BYTES = 1_500_000_000
_LARGEST_SAMPLE = 70_000
_ANCHORS = (date(2011, 2, 18), date(2012, 2, 29), date.min, date.max, date(1900, 1, 1), None)
_DATES = {
    "en": (
        *("19 March 2011", "15-17 Feb 2011", "about 2011", "01/02/2011", "2011-03", "March 3rd"),
        *("2011-03-19T10:00:00+02:00", "Sat, 20 Mar 2021 23:30:00 -0500", "1300492800", "40621"),
        *("30 Dec 2010 to 2 Jan 2011", "2011-02-15/2011-02-17", "20110319", "1.2.11", "mid-May"),
    ),
    "fr": ("du 1er au 3 mars 2011", "jeudi 18 mars 2021", "vers 2011"),
    "es": ("19 de marzo de 2011", "del 15 al 17 de febrero"),
    "zh": ("2011年3月19日", "3月19日至21日"),
    "ar": ("١٩ مارس ٢٠١١",),
}
_CHRONOLOGY = (
    "2010\nDecember\n17: A fire.[1]\n• 29 Dec – Talks.\n14 January, He left.\n02/03/2011 | So"
)


class TooSlow(BaseException):
    pass


def _encoded(files):
    return [(n, data if isinstance(data, bytes) else data.encode()) for n, data in files.items()]


def _import(name, data, folder, chance):
    path = write(folder, {name: data}) / name
    with Workspace(None) as workspace:
        preview_tables([path], Choices(), lambda *_: None)
        report = workspace.import_paths([path], day_first=chance.choice((None, True)))
    for problem in report.failed:
        if "not enough memory" in problem.cause or "(MemoryError" in problem.cause:
            raise MemoryError
        if "it could not be read (" in problem.cause:  # Caught, but with no cause named.
            list(read_source(Source(path, name, None, None)))


def _articles(_):
    records = sample_records()[:3]
    return _encoded(
        test_formats.files()
        | test_tables.TABLES
        | {
            "a.jsonl": "\n".join(map(json.dumps, records)),
            "b.jsonl.gz": gzip.compress(json.dumps(records[0]).encode()),
            "plain.warc": gzip.decompress(test_formats.warc()),
            "en/spill/2021-03-04/a.txt": "\n".join([TITLE, "4 March 2021", *STORY]),
            **{n: (SAMPLE_FOLDER / n).read_bytes() for n in ("keywords.json", "timelines.jsonl")},
        }
    )


def _import_truth(name, data, folder, chance):
    with Workspace(None) as workspace:
        path, lang = write(folder, {name: data}) / name, chance.choice(("en", "fr", None))
        for truth_id in workspace.import_ground_truth(path, "spill", lang):
            for entry in workspace.timeline(truth_id).entries:
                entry.when.spelled("en")


def _truths(folder):
    names = ("a.csv", "a.xlsx", "a.json", "a.timelinejs.json", "a.txt", "a.jsonl")
    with Workspace(None) as workspace:
        workspace.import_paths([SAMPLE_FOLDER])
        draft = workspace.draft(RunSettings("en", dates=3, translator="none"))
        for name in names:
            workspace.export(draft, folder / name)
    typed = "Date;Text\n" + "".join(f"{when};An event\n" for when in _DATES["en"][:3])
    sheet = "Year,Month,Day,End Year,End Month,End Day,Headline,Text\n2011,3,19,2011,4,2,A,<b>B</b>"
    return _encoded(
        {n: (folder / n).read_bytes() for n in names}
        | {"b.csv": typed, "c.csv": sheet, "b.json": test_layouts.TIMELINEJS_2}
    )


def _urls(_):
    urls = [
        "https://post.example:8080/a_(1)?x=1,2#top",
        "http://bücher.example/é",
        "post.example/c",
    ]
    return _encoded(
        {
            "a.txt": f"1. See {urls[0]}, and [this]({urls[1]}).\n{urls[2]}\nhttp://[::1]/",
            "a.csv": "title,url\n" + "".join(f'A,"{url}"\n' for url in urls),
            "a.xlsx": workbook(links=[["link"], *([url] for url in urls)]),
        }
    )


def _prose(_):
    found = []
    for path in sorted((RESOURCES / "languages").glob("*/examples.toml")):
        phrases = list(read_toml(path)["must_parse"])
        found += [(path.parent.name, "\n".join(phrases[at::3]).encode()) for at in range(3)]
    return found


def _tag(lang, data, _, chance):
    text, end = data.decode(errors="replace"), 0
    for mention in tag_dates(text, lang, chance.choice(_ANCHORS)):
        assert end <= mention.start < mention.end <= len(text)
        end = mention.end


def _dates(_):
    return [(lang, written.encode()) for lang in _DATES for written in _DATES[lang]]


def _read_date(lang, data, _, chance):
    written, order = data.decode(errors="replace"), chance.choice((None, True, False))
    shown_order([written])
    with suppress(TlsdeskError):
        read_day(written, chance.choice((lang, None)), order)
    for when in read_entry_date(written, lang, order, chance.choice(_ANCHORS)):
        assert when.day <= when.last_day
        assert when.spelled(lang)


def _pasted(_):
    listed = {lang: "\n".join(f"{when}: An event." for when in _DATES[lang]) for lang in _DATES}
    return _encoded(listed) + [("en", _CHRONOLOGY.encode())] * 3


def _paste(lang, data, _, chance):
    year = chance.choice((1, 2011, 2011, 9999))
    read_chronology(data.decode(errors="replace"), lang, year, chance.choice((None, False)))


def _layouts(_):
    return _encoded(test_layouts.files())


def _scans(_):
    return _encoded(test_scans.files())


def _read(name, data, folder, _):
    list(read_source(Source(folder / name, name, None, None, data=data)))


TARGETS = {
    "layouts": (_layouts, _read),
    "scans": (_scans, _read),
    "articles": (_articles, _import),
    "truths": (_truths, _import_truth),
    "urls": (_urls, lambda name, data, to, _: read_url_file(write(to, {name: data}) / name)),
    "tagger": (_prose, _tag),
    "dates": (_dates, _read_date),
    "pasted": (_pasted, _paste),
}


def _processor_seconds():
    """Tesseract's too."""
    return sum(os.times()[:4])


def _too_slow(*_):
    raise TooSlow


def finding(read, *case):
    """What went wrong and where in our code, or None."""
    signal.signal(signal.SIGPROF, _too_slow)
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS, 1)  # Again, if a `__del__` swallows it.
    try:
        read(*case)
    except TlsdeskError:
        pass
    except (Exception, TooSlow) as error:
        frames = traceback.extract_tb(error.__traceback__)
        last = ([f for f in frames if "/tlsdesk/" in f.filename] or frames)[-1]
        return f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return None


def fuzz(target, seed, goes_on, keep=None, samples=()):
    """Gives the number of cases, and how often each finding came."""
    make_seeds, read = TARGETS[target]
    found = Counter()
    with tempfile.TemporaryDirectory() as made, patch.object(Processes, "submit", submit_here):
        folder = Path(made)
        seeds = [*make_seeds(folder), *samples]
        for name, data in seeds:  # Loads the libraries and the rules, which is no case's doing.
            with suppress(TlsdeskError):
                read(name, data, folder, random.Random(0))
        started = _processor_seconds()
        for number in count():
            if not goes_on(number, _processor_seconds() - started):
                return number, found
            chance = random.Random(f"{seed} {number}")
            name, data = chance.choice(seeds)
            data = mutated(data, chance)
            if fault := finding(read, name, data, folder, chance):
                found[fault] += 1
                if keep and found[fault] == 1:
                    write(keep, {f"{target}-{number}/{name}": data})
                    print(f"{target}-{number}/{name}: {fault}", file=sys.stderr, flush=True)
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=60, help="of processor time, for each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, default=Path("findings"))
    parser.add_argument("--samples", type=Path)
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    paths = sorted(options.samples.rglob("*.*")) if options.samples else []
    samples = [(p.name, p.read_bytes()) for p in paths if p.stat().st_size <= _LARGEST_SAMPLE]
    print_row("Target", "Cases", "Findings")
    findings = 0
    for target in options.targets or TARGETS:
        cases, found = fuzz(
            target,
            options.seed,
            lambda _, seconds: seconds < options.seconds,
            options.keep,
            samples if target in ("articles", "layouts") else (),
        )
        print_row(target, cases, dict(found) or "none")
        findings += len(found)
    return bool(findings)


if __name__ == "__main__":
    sys.exit(main())
