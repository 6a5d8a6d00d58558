import os
import shutil
from dataclasses import replace

import pytest

from tests.corpora import json_lines
from tlsdesk.workspace import Citation, RunSettings, Status, Workspace
from tlsdesk.workspace.projects import SAMPLE_FOLDER

HOSTILE = (
    '=HYPERLINK("x") #read("/etc/hosts") *b* _x0041_ $x$ @b \\ `c` [l](javascript:a) '
    "<img src=x onerror=alert(1)> </script> &amp {{ 7 }} |"
)
WITH_CONTROLS = HOSTILE.replace(" #read", "\x00\x1b\x07\ufffe #read")
NOTE, DISMISSED = "Ask Quillfeather first", "Zanzibar marmalade is rejected."
LINK = "https://news.example/(a)?id=1&p=2"


def needs(program):
    missing = not shutil.which(program) and not os.environ.get("CI")
    return pytest.mark.skipif(missing, reason=f"{program} is not installed")


@pytest.fixture(scope="session")
def drafted_project(tmp_path_factory):
    """The sample, three articles that try to leak or to be run, and a draft."""
    folder = tmp_path_factory.mktemp("drafted")
    urls = ("javascript:alert(1)", "file:///home/jdoe/a.html", LINK.replace("//", "//jdoe:pw@"))
    records = [
        {"title": HOSTILE, "outlet": "@cmd <b>", "url": url, "text": f"{HOSTILE} {n}", "lang": "en"}
        for n, url in enumerate(urls)
    ]
    json_lines(folder / "jdoe" / "odd.jsonl", records)
    with Workspace(folder / "project.tlsdesk", create=True) as workspace:
        workspace.import_paths([SAMPLE_FOLDER], topic="spill")
        workspace.draft(RunSettings("en", translator="none", dates=14))
        workspace.import_paths([folder / "jdoe"], topic="spill")
    return folder / "project.tlsdesk"


@pytest.fixture
def desk(drafted_project, tmp_path):
    with Workspace(shutil.copy(drafted_project, tmp_path / "copy.tlsdesk")) as workspace:
        yield workspace


@pytest.fixture
def draft(desk):
    return desk.timeline(desk.timelines()[0].id)


@pytest.fixture
def awkward(desk, draft):
    """The draft, with markup, a note, a dispute, a rejection and a machine translation."""
    odd = [desk.article(i) for i in desk.article_ids() if desk.article(i).title == HOSTILE]
    cited = tuple(Citation(article.id, 0, len(HOSTILE), HOSTILE, "en") for article in odd)
    first, second, third = (replace(entry, shortened="") for entry in draft.entries[:3])
    french = next(a for a in map(desk.article, desk.article_ids()) if a.lang == "fr")
    original = french.text.partition(". ")[0]
    changed = (
        replace(first, text=WITH_CONTROLS, citations=cited, note=NOTE, status=Status.DISPUTED),
        replace(second, text=DISMISSED, status=Status.REJECTED),
        replace(
            third,
            text="Put into English.",
            lang="en",
            citations=(Citation(french.id, 0, len(original), original, "fr"),),
            translated_by="Argos fr → en",
            translated_from="fr",
        ),
    )
    return replace(draft, entries=(*changed, *draft.entries[3:]))
