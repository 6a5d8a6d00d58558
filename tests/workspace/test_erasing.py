import sqlite3
import zlib
from contextlib import closing
from datetime import date
from email.message import EmailMessage

import pytest

from tests.corpora import ENGLISH, FRENCH, json_lines, write
from tests.merging.conftest import desk, latest, merged, texts
from tlsdesk.store.caches import StoredTranslations
from tlsdesk.workspace import Citation, Correction, Entry, RunSettings, Status, TlsdeskError

__all__ = ["desk"]

QUOTE = "The informant Zebulon Quarrington met the harbour police on 18 March at the quay."
SECRET = {"title": "Quarrington talks", "text": f"{QUOTE} Xanthippe drove.", "date": "2024-03-19"}
OTHER = {"text": ENGLISH, "date": "2024-03-12"}
TRANSLATED = "El confidente Quarrington vio a la policía del puerto el 18 de marzo en el muelle."
WORDS = (b"quarringt", b"xanthipp", b"zebulon")


def traces(workspace):
    """In the bytes of its files, and in the originals that it keeps packed."""
    files = workspace.path.parent.glob(f"{workspace.path.name}*")
    held = [path.read_bytes() for path in files]
    with closing(sqlite3.connect(workspace.path)) as db:
        held += (zlib.decompress(packed) for (packed,) in db.execute("SELECT packed FROM captures"))
    return [word for word in WORDS if any(word in each.lower() for each in held)]


@pytest.fixture
def used(desk, tmp_path):
    """Article 1 is in two files, and has been corrected, drafted from, translated and cited."""
    workspace = desk("used")
    workspace.import_paths([json_lines(tmp_path / "1.jsonl", [SECRET, OTHER])], topic="port")
    grown = json_lines(tmp_path / "2.jsonl", [SECRET, {"text": FRENCH}])
    workspace.import_paths([grown], topic="port")
    workspace.correct_articles([1], Correction(text=QUOTE))
    workspace.star_articles([1])
    workspace.correct_mention(1, 14, 21, "2024-03-01")
    StoredTranslations(workspace._project).keep("route", {QUOTE: TRANSLATED})
    draft = workspace.draft(RunSettings("en", sources=("en",), dates=2, verbatim=True))
    assert QUOTE in [entry.text for entry in draft.entries]
    workspace.set_status(draft.entries, Status.ACCEPTED)
    workspace.adopt_draft(draft.id)
    workspace.edit_entry(latest(workspace).entries[0], text="A source met the police.")
    cited = (Citation(1, 0, len(QUOTE), QUOTE, "en"),)
    line = Entry(date(2024, 3, 18), TRANSLATED, "es", cited, translated_by="route")
    gone = workspace.create_ground_truth("es", new=[line])
    workspace.set_status(workspace.timeline(gone).entries, Status.DISPUTED)
    workspace.delete_timeline(gone)
    assert len(traces(workspace)) == len(WORDS)
    return workspace


def test_no_trace_is_left_and_the_analysts_own_words_stay(used):
    plan = used.plan_erasure([1])
    assert (plan.lines, plan.uncited, plan.sharing_originals) == ([QUOTE], 1, 1)
    assert "Backups" in str(plan)
    used.erase_articles([1])
    assert traces(used) == []
    assert (used.article_ids(), used.undo_name()) == ([3, 2], None)
    assert (texts(used), texts(used, "draft")) == (["A source met the police.", ENGLISH], [ENGLISH])
    assert used.article_ids(search="storm") == [2]


def test_no_merge_passes_it_on_or_brings_it_back(used, desk):
    colleague = desk("colleague", used.back_up())
    colleague.draft(RunSettings("en", sources=("en",), dates=2))
    used.erase_articles([1])
    merged(used, colleague)
    merged(stranger := desk("stranger"), used)
    merged(stranger, colleague)
    assert traces(used) == traces(stranger) == []
    assert len(used.article_ids()) == len(stranger.article_ids()) == 2


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_a_desk_that_still_holds_it_is_asked(used, desk, is_confirmed):
    colleague = desk("colleague", used.back_up())
    used.erase_articles([1])
    assert len(merged(colleague, used).conflicts) == 1
    assert (1 in colleague.article_ids(), 1 in colleague.article_ids("port")) == (True, False)
    colleague.pick(colleague.conflicts()[0], is_confirmed)
    merged(colleague, used)
    merged(used, colleague)
    assert (colleague.conflicts(), traces(colleague) == [], traces(used)) == ([], is_confirmed, [])


def test_an_import_brings_it_back_only_on_request(used, tmp_path, monkeypatch):
    monkeypatch.setattr("tlsdesk.analysis.batches._BATCH_ITEMS", 1)
    used.erase_articles([1])
    path = json_lines(tmp_path / "3.jsonl", [{"text": "Ferries ran again."}, SECRET])
    report = used.import_paths([path], topic="port")
    assert (report.added, "erased" in report.skipped[0].cause, traces(used)) == (1, True, [])
    assert used.import_paths([path], topic="port", erased_too=True).added == 1


def test_a_wrong_id_erases_nothing(used):
    with pytest.raises(TlsdeskError, match="no article 99"):
        used.erase_articles([1, 99])
    assert len(used.article_ids()) == 3


@pytest.mark.parametrize("name", ["port.csv", "01-02-2024/a.txt"])
def test_another_reading_of_its_file_does_not_bring_it_back(desk, tmp_path, name):
    held = f"date,text\n01/02/2024,{QUOTE}\n" if name.endswith("csv") else QUOTE
    folder, workspace = write(tmp_path / "in", {name: held}), desk("own")
    workspace.import_paths([folder], day_first=False)
    workspace.erase_articles([1])
    assert workspace.import_paths([folder], day_first=True).added == 0
    assert traces(workspace) == []
    assert workspace.import_paths([folder], day_first=True, erased_too=True).added == 1
    assert workspace.import_paths([folder], day_first=True).skipped == []


def test_its_words_go_from_entries_that_cite_nothing(used):
    day, own = date(2024, 3, 18), "Someone met the harbour police on 18 March at the quay."
    used.create_ground_truth("en", new=[Entry(day, text, "en") for text in (QUOTE, QUOTE, own)])
    used.delete_entries(latest(used).entries[:1])
    used.erase_articles([1])
    assert (traces(used), texts(used)) == ([], [own])


def test_an_attachment_goes_from_the_original_of_its_message(desk, tmp_path):
    message = EmailMessage()
    message["From"], message["Subject"] = "Port News <news@example.org>", "The storm"
    message["List-Id"] = "<news.example.org>"
    message.set_content(f"{ENGLISH} " * 20)
    message.add_attachment(QUOTE, filename="talks.txt", cte="8bit")
    (path := tmp_path / "port.eml").write_bytes(bytes(message))
    (workspace := desk("own")).import_paths([path])
    workspace.erase_articles(workspace.article_ids(search="Quarrington"))
    assert (len(workspace.article_ids()), traces(workspace)) == (1, [])
