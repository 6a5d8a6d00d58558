"""What holds for every format: what stays private, and how a file is written."""

import errno
import os
import zipfile
from contextlib import closing
from dataclasses import replace

import pypdfium2
import pytest

from tests.export.conftest import DISMISSED, NOTE
from tlsdesk.domain.errors import CancelledError, ExportError, InputError
from tlsdesk.domain.timeline.exports import FORMATS, ReportOptions
from tlsdesk.system.resources import LANGUAGES, read_toml
from tlsdesk.workspace import BriefingSettings, Status


def pdf_pages(path):
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        texts = [page.get_textpage().get_text_range() for page in pdf]
    return [" ".join(text.translate({0x2068: None, 0x2069: None}).split()) for text in texts]


def pdf_text(path):
    return " ".join(pdf_pages(path))


def everything_in(path):
    data = path.read_bytes()
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            data = b" ".join(map(archive.read, archive.namelist()))
    return data.decode(errors="replace") + (pdf_text(path) if path.suffix == ".pdf" else "")


@pytest.mark.parametrize("name", FORMATS)
def test_nothing_private_leaves_unless_asked_for(desk, awkward, tmp_path, name):
    path, kept = tmp_path / f"a{FORMATS[name].suffix}", {}
    desk.export(awkward, path, kept=kept)
    written = everything_in(path)
    for secret in (NOTE, DISMISSED, "jdoe", str(tmp_path), "javascript:alert", "file://"):
        assert secret not in written
    if name not in ("svg", "png"):
        desk.export(awkward, path, ReportOptions(notes=True, rejected=True), kept=kept)
        written = everything_in(path)
        assert DISMISSED in written
        assert (NOTE in written) == ("notes" in FORMATS[name].options)


def test_a_rejected_sentence_comes_back_neither_in_the_briefing_nor_as_evidence(
    desk, draft, tmp_path
):
    path = tmp_path / "a.html"
    asked = ReportOptions(briefing=True, evidence=True)
    desk.export(draft, path, asked)
    briefing = path.read_text(encoding="utf-8").partition('id="timeline"')[0]
    entry = next(entry for entry in draft.entries if entry.proposal[1] in briefing)
    assert entry.proposal[1] in str(desk.brief(BriefingSettings("en", 600)))
    desk.set_status(entry, Status.REJECTED)
    extract = replace(draft, entries=tuple(e for e in draft.entries if e is not entry))
    desk.export(extract, path, asked)
    page = path.read_text(encoding="utf-8")
    assert "<h2>Briefing</h2>" in page
    assert entry.text not in page
    assert entry.proposal[1] not in page


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a.xyz", "must end in"),
        ("no/a.pdf", "no folder"),
        ("folder.txt", "not a plain file"),
        ("x" * 300 + ".txt", "could not be written"),
    ],
    ids=["extension", "no folder", "a folder", "long name"],
)
def test_a_path_that_cannot_be_written_leaves_nothing(desk, draft, tmp_path, name, cause):
    (tmp_path / "folder.txt").mkdir()
    before = set(tmp_path.iterdir())
    with pytest.raises(ExportError, match=cause):
        desk.export(draft, tmp_path / name)
    assert set(tmp_path.iterdir()) == before


@pytest.mark.parametrize("name", ["a.txt", "a.docx"])
def test_a_write_that_runs_out_of_room_leaves_the_old_file(desk, draft, tmp_path, name):
    resource, path = pytest.importorskip("resource"), tmp_path / name
    path.write_text("old")
    before, limits = set(tmp_path.iterdir()), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (500, limits[1]))
    try:
        with pytest.raises(ExportError, match="could not be written: File too large"):
            desk.export(draft, path, ReportOptions())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (set(tmp_path.iterdir()), path.read_text()) == (before, "old")


def test_a_file_that_windows_has_locked_stays(desk, draft, tmp_path, monkeypatch):
    def refuse(source, target):
        raise PermissionError(errno.EACCES, "Access is denied", source, None, target)

    (tmp_path / "a.txt").write_text("old")
    before = set(tmp_path.iterdir())
    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(ExportError, match="if another program has it open"):
        desk.export(draft, tmp_path / "a.txt")
    assert (set(tmp_path.iterdir()), (tmp_path / "a.txt").read_text()) == (before, "old")


def test_a_cancelled_export_writes_nothing(desk, draft, tmp_path):
    def cancel_last(stage, *_):
        if stage == "Writing":
            raise CancelledError

    with pytest.raises(CancelledError):
        desk.export(draft, tmp_path / "a.md", progress=cancel_last)
    assert not (tmp_path / "a.md").exists()


def test_bad_requests_name_their_cause(desk, draft, tmp_path):
    rejected = tuple(replace(entry, status=Status.REJECTED) for entry in draft.entries)
    for entries, cause in ((), "no entries"), (rejected, "Every entry is rejected"):
        with pytest.raises(ExportError, match=cause):
            desk.export(replace(draft, entries=entries), tmp_path / "a.pdf")
    with pytest.raises(ExportError, match="is a project"):
        desk.export(draft, desk.path, format="csv")
    with pytest.raises(InputError, match="choose from compact, full, overview, languages"):
        ReportOptions(layout="wide")
    with pytest.raises(InputError, match="limit of 60"):
        ReportOptions(handling="x" * 61)


def test_every_language_has_every_label():
    english = read_toml(LANGUAGES / "en" / "report.toml")
    found = {path.parent.name: read_toml(path) for path in LANGUAGES.glob("*/report.toml")}
    assert found.keys() >= {"en", "es", "fr", "it", "de", "pt"}
    for labels in found.values():
        assert {k: v.count("{") for k, v in labels.items()} == {
            k: v.count("{") for k, v in english.items()
        }
