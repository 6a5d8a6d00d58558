"""What was edited out, rejected or erased comes back through no other feature."""

from dataclasses import replace
from datetime import date

import pytest

from tests.corpora import ENGLISH, json_lines
from tests.workspace.test_erasing import QUOTE, SECRET, TRANSLATED, traces
from tlsdesk.workspace import (
    BriefingSettings,
    Citation,
    Entry,
    ReportOptions,
    RunSettings,
    Status,
    TlsdeskError,
    Workspace,
)

DAY = date(2024, 3, 18)
SHORT = "The harbour reopened to all ships on 20 March."
WHOLE = f"{SHORT[:-1]}, according to Zebulon Quarrington."


@pytest.fixture
def port(workspace, tmp_path):
    rows = [SECRET, *({"text": text, "date": "2024-03-21"} for text in (WHOLE, ENGLISH))]
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", rows)], topic="port")
    return workspace


def line(article_id, quote, text="", lang="en", **more):
    cited = Citation(article_id, 0, len(quote), quote, "en")
    return Entry(DAY, text or quote, lang, (cited,), **more)


def exported(workspace, timeline_id, name, **options):
    path = workspace.path.with_name(name)
    workspace.export(workspace.timeline(timeline_id), path, ReportOptions(**options))
    return path.read_text()


@pytest.mark.parametrize("name", ["out.json", "out.csv", "out.html"])
def test_a_name_is_hidden_in_what_the_machine_cut_from_another_line(port, name):
    new = [line(1, QUOTE), line(2, WHOLE, SHORT, shortened=SHORT)]
    truth = port.create_ground_truth("en", new=new)
    assert WHOLE in exported(port, truth, name)
    port.edit_entry(port.timeline(truth).entries[0], text=QUOTE.replace("Zebulon Quarrington ", ""))
    assert "Quarrington" not in exported(port, truth, name)


def test_a_name_is_hidden_in_the_title_and_the_question(port):
    draft = port.draft(RunSettings("en", about="Zebulon Quarrington", verbatim=True))
    assert "about=Zebulon" in exported(port, draft.id, "out.md")
    for entry in draft.entries:
        port.edit_entry(entry, text=entry.text.replace("Zebulon Quarrington", "X"))
    assert "Quarrington" not in exported(port, draft.id, "out.md")


def test_a_summary_does_not_keep_words_that_left_its_entry(port):
    truth = port.create_ground_truth("en", new=[line(1, QUOTE)])
    port.edit_entry(port.timeline(truth).entries[0], text=QUOTE.replace("informant", "sailor"))
    with pytest.raises(TlsdeskError, match=r"summary repeats .* edited out .*informant"):
        exported(port, truth, "out.md", summary=QUOTE)
    assert "informant" in exported(port, truth, "out.md", summary=QUOTE, edited_out=True)
    assert "informant" in exported(port, truth, "out.md", summary="No informant is known.")


def test_what_a_kept_briefing_rejects_stays_out_of_a_reports_briefing(port):
    new = [line(1, QUOTE), replace(line(3, ENGLISH), day=date(2024, 3, 22))]
    truth = port.create_ground_truth("en", new=new)
    assert SHORT[:-1] in exported(port, truth, "out.md", briefing=True)
    kept = port.keep_briefing(port.brief(BriefingSettings("en", 150)))
    port.set_status([e for e in kept.entries if SHORT[:-1] in e.text], Status.REJECTED)
    assert SHORT[:-1] not in exported(port, truth, "out.md", briefing=True)


@pytest.mark.parametrize("way", ["summary", "merge"])
@pytest.mark.parametrize("machine", ["translated_by", "written_by"])
def test_erasing_finds_a_machines_wording_after_another_sentence(port, way, machine):
    first = "Una tormenta cerró el puerto durante toda la semana pasada."
    new = [
        line(3, ENGLISH, first, "es", translated_by="route"),
        line(1, QUOTE, TRANSLATED, "es", **{machine: "route"}),
    ]
    truth = port.timeline(port.create_ground_truth("es", new=new))
    if way == "summary":
        port.set_summary(truth, f"{first} {TRANSLATED}")
    else:
        port.merge_entries(truth.entries)
    port.erase_articles([1, 2])
    assert traces(port) == []
    assert [e.text for e in port.timeline(truth.id).entries] == [first] * (way == "summary")


def test_erasing_takes_a_notice_that_names_the_articles_words(port):
    draft = port.draft(RunSettings("en", about="Quarrington"))
    port.rename_timeline(draft.id, "Sources")
    assert any("found as Zebulon" in notice for notice in draft.notices)
    port.erase_articles([3])
    assert port.timeline(draft.id).notices == draft.notices
    with Workspace(port.back_up()) as colleague:
        colleague.rename_timeline(draft.id, "Witnesses")
        colleague.draft(RunSettings("en"), name="Witnesses")
    port.erase_articles([1, 2])
    assert b"zebulon" not in traces(port)
    port.import_paths([colleague.path])
    assert len(port.runs(draft.id)) == 2
    assert b"zebulon" not in traces(port)
