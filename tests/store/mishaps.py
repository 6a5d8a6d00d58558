"""Real causes of failure, set up around a project."""

import os
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress

# Root may write anywhere, unless it gives that right up.
_AS_ANY_USER = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] * (os.getuid() == 0)
# A suite that runs in the background would hand down that Ctrl+C is ignored.
PYTHON = ["env", "--default-signal", sys.executable]


def python_as_any_user(*arguments):
    command = [*_AS_ANY_USER, *PYTHON, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)
    return done.returncode, done.stdout, done.stderr


@contextmanager
def full_disk(largest_file=40_000):
    """The system refuses to write past this place in any file."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def another_writer(path, monkeypatch):
    monkeypatch.setattr("tlsdesk.store.file.connections.WAIT_FOR_OTHER_WRITER_SECONDS", 0.05)
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


def open_and_close(project):
    """As a file dialog does, to tell each file's type."""
    for path in project.parent.glob(f"{project.name}*"):
        with suppress(FileNotFoundError):
            path.open("rb").close()


def overwrite_table(path, table):
    with closing(sqlite3.connect(path)) as connection:
        sql = "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?"
        page, size = connection.execute(sql, (table,)).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xa5" * size)


def files_beside(path):
    found = (each for each in path.parent.rglob("*") if each.is_file() and each != path)
    return sorted(each.name for each in found)
