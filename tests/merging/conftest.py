import shutil
import sqlite3
from contextlib import ExitStack, closing

import pytest

from tests.store.soundness import faults
from tlsdesk.workspace import RunSettings, Workspace
from tlsdesk.workspace.projects import SAMPLE_FOLDER

DRAFT = RunSettings("en", sources=("en",), dates=5)


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    """The sample, with its ground truth and a draft."""
    path = tmp_path_factory.mktemp("original") / "p.tlsdesk"
    with Workspace(path, create=True) as workspace:
        workspace.import_paths([SAMPLE_FOLDER], topic="spill")
        workspace.draft(DRAFT)
    return path


@pytest.fixture
def desk(tmp_path):
    """Opens a copy of a project, or a new one. Each must end sound."""
    with ExitStack() as stack:

        def open_desk(name, copy_of=None):
            path = tmp_path / f"{name}.tlsdesk"
            if copy_of:
                shutil.copy(copy_of, path)
            opened.append(path)
            return stack.enter_context(Workspace(path, create=True))

        opened = []
        yield open_desk
    assert [fault for path in opened for fault in faults(path)] == []


@pytest.fixture
def a(desk, original):
    return desk("a", original)


@pytest.fixture
def b(desk, original):
    return desk("b", original)


@pytest.fixture
def c(desk, original):
    return desk("c", original)


def dump(workspace):
    with closing(sqlite3.connect(workspace.path)) as db:
        return set(db.iterdump())


def merged(ours, theirs, **options):
    """Each merge is checked to change nothing the second time."""
    report = ours.import_paths([theirs.path], **options)
    before = dump(ours)
    ours.import_paths([theirs.path], **options)
    assert (dump(ours) ^ before, report.failed) == (set(), [])
    return report


def latest(workspace, kind="ground truth"):
    return workspace.timeline(next(t.id for t in workspace.timelines() if t.kind == kind))


def texts(workspace, kind="ground truth"):
    return [entry.text for entry in latest(workspace, kind).entries]


def view(workspace):
    """All that the analyst sees, without the numbers that each desk gives things."""
    articles = {i: workspace.article(i) for i in workspace.article_ids()}
    said = {
        i: (x.title, str(x.published), x.lang, x.outlet, x.text, x.starred, x.excluded)
        for i, x in articles.items()
    }

    def lines(header):
        return [
            (
                *(e.when, e.text, e.status, e.note, e.tags, e.in_conflict),
                [(said[c.article_id], c.quote, c.lost) for c in e.citations],
            )
            for e in workspace.timeline(header.id).entries
        ]

    return {
        "articles": sorted((*said[i], [m.value for m in workspace.mentions(i)]) for i in articles),
        "glossary": sorted((t.name, v) for t in workspace.glossary() for v in t.variants),
        "conflicts": sorted(
            (c.subject, [x.text for x in c.choices]) for c in workspace.conflicts()
        ),
        **{
            f"topic {topic.name}": (
                sorted(said[i] for i in workspace.article_ids(topic.name)),
                sorted(map(str, workspace.keywords(topic.name))),
                workspace.method(topic.name),
                workspace.name_rules(topic.name),
                [(t.kind, t.name, t.lang, lines(t)) for t in workspace.timelines(topic.name)],
            )
            for topic in workspace.topics()
        },
    }
