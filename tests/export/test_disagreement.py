"""What a report says of languages and figures that differ."""

import re
from contextlib import closing
from dataclasses import replace

import pypdfium2
import pytest

from tests.corpora import QUAY, QUAY_DAY, json_lines, quay_records
from tlsdesk.workspace import Entry, ReportOptions, Status

TYPED = Entry(QUAY_DAY, "Police kill protesters in Sarvela.", "en")


@pytest.fixture
def page(workspace, tmp_path):
    bare = {"lang": "de", "published": str(QUAY_DAY), "title": "Regen", "text": "Regen"}
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", [*quay_records(), bare])])

    def written(entries, name="a.html", **options):
        truth = workspace.timeline(workspace.create_ground_truth("en", new=entries))
        workspace.export(truth, tmp_path / name, ReportOptions(**options))
        if name.endswith(".html"):
            return (tmp_path / name).read_text("utf-8")
        with closing(pypdfium2.PdfDocument(tmp_path / name)) as pdf:
            return " ".join(each.get_textpage().get_text_range() for each in pdf)

    return written


def test_the_table_is_there_only_with_the_other_sources_sentences(page):
    assert "≥46" not in page([TYPED])
    for text in (page([TYPED], evidence=True), page([TYPED], "a.pdf", layout="languages")):
        for part in ("Sources differ", "≥46", "50", "52", "Not known", "No report found"):
            assert part in text


def test_a_rejected_or_edited_out_figure_stays_out(workspace, page):
    cited = workspace.check([Entry(QUAY_DAY, QUAY["Star"], "en")])[0].support[:1]
    cut = Entry(QUAY_DAY, QUAY["Star"].replace("52 ", ""), "en", cited, edited=True)
    assert "Sources differ" not in page([cut], evidence=True)
    rejected = Entry(QUAY_DAY, QUAY["Post"], "en", status=Status.REJECTED)
    assert "≥46" not in page([TYPED, rejected], evidence=True)


def test_disputed_figures_are_printed_with_their_sources_on_request(page):
    disputed = replace(TYPED, status=Status.DISPUTED, edited=True)
    assert "Sources differ" not in page([disputed], "a.pdf", layout="compact")
    text = page([TYPED, disputed], "a.pdf", layout="compact", figures=True)
    text = " ".join(text.translate({0x2068: None, 0x2069: None}).split())
    assert text.count("Sources differ: Killed") == 1
    for figure, headline in (("≥46", "at least 46"), ("52", "52")):
        number = re.search(rf"{figure} (\[\d\])", text)[1]
        assert headline in text.rpartition(number)[2].partition("[")[0]
