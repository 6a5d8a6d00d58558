import gzip
import os
import subprocess
import sys
import tarfile
import time

import pytest

from tests.corpora import ENGLISH, write
from tests.ingest.samples import imported, zipped
from tlsdesk.ingest.files import workers
from tlsdesk.ingest.files.compression import MAX_NESTING
from tlsdesk.ingest.files.source import MAX_FILE_BYTES, Source
from tlsdesk.ingest.files.workers import read_slow_files
from tlsdesk.ingest.findings import FoundArticle


def nested(depth):
    data = zipped({"a.txt": ENGLISH})
    for _ in range(depth - 1):
        data = zipped({"a.zip": data})
    return data


def test_archives_nest_up_to_the_limit(workspace, tmp_path):
    files = {"deep.zip": nested(MAX_NESTING), "deeper.zip": nested(MAX_NESTING + 1)}
    report, _ = imported(workspace, tmp_path, files)
    [(source, cause)] = report.failed
    assert (report.added, source.startswith("in/deeper.zip")) == (1, True)
    assert "nested deeper than the limit" in cause


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the cap")
def test_what_is_too_large_is_refused_under_a_memory_cap(tmp_path):
    member = gzip.compress(bytes(10**7))
    bomb = zipped({"a.txt": bytes(6 * 10**7)})
    files = {
        "a.csv.gz": member * 300,
        "a.tgz": gzip.compress(tar_header(3 * 10**9)) + member * 300,
        "a.warc.gz": gzip.compress(
            b"WARC/1.0\r\nWARC-Type: resource\r\nContent-Length: 3000000000\r\n\r\n"
        )
        + member * 300,
        "a.zip": bomb,
        "a.docx": bomb,
        "a.xlsx": bomb,
        "wide.csv": "text\n" + "," * 10**8,
        "large.jsonl": "",
    }
    os.truncate(write(tmp_path / "in", files) / "large.jsonl", MAX_FILE_BYTES + 1)
    capped = 'ulimit -d 700000 && exec "$0" -m tlsdesk import "$1" "$2"'
    paths = [sys.executable, tmp_path / "p.tlsdesk", tmp_path / "in"]
    ran = subprocess.run(["sh", "-c", capped, *paths], capture_output=True, text=True, check=False)
    refusals = [line for line in ran.stderr.splitlines() if "the limit of" in line]
    assert (ran.returncode, len(refusals)) == (1, len(files)), ran.stderr


def tar_header(size):
    info = tarfile.TarInfo("a.txt")
    info.size = size
    return info.tobuf()


class Fatal(bytes):
    """Ends the process that unpickles it, as a crash in a parser would."""

    def __reduce__(self):
        return os._exit, (1,)


class Endless(bytes):
    def __reduce__(self):
        return time.sleep, (3600,)


@pytest.mark.parametrize(("data", "cause"), [(Fatal(), "crashed"), (Endless(), "passed the limit")])
def test_a_file_that_kills_or_stalls_its_reader_costs_only_itself(
    tmp_path, monkeypatch, data, cause
):
    if isinstance(data, Endless):
        monkeypatch.setattr(workers, "_time_limit", lambda source: 1 if source.data is data else 99)
    feed = b'<rss version="2.0"><channel><item><title>Port closed</title></item></channel></rss>'
    sources = [
        Source(tmp_path / name, name, None, None, data=content)
        for name, content in (("a.pdf", data), ("b.rss", feed))
    ]
    failed, found = read_slow_files(iter(sources), lambda: None)
    assert (failed.source, cause in failed.cause) == ("a.pdf", True)
    assert isinstance(found, FoundArticle)
