import os
import re
import subprocess
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from random import Random

import pypdfium2
import pytest
import typst
from pypdf import PdfReader

from tests.export.conftest import HOSTILE, LINK, needs
from tests.export.test_export import pdf_pages, pdf_text
from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.errors import ExportError
from tlsdesk.domain.timeline.exports import Layout, ReportOptions
from tlsdesk.system.resources import RESOURCES
from tlsdesk.workspace import Entry

BARE = ReportOptions(briefing=False)


def with_text(timeline, text, lang="en"):
    entry = replace(timeline.entries[0], text=text, lang=lang)
    return replace(timeline, lang=lang, entries=(entry,))


def test_the_full_report(desk, awkward, tmp_path):
    path = tmp_path / "a.PDF"
    options = ReportOptions(
        author="Coastal desk", handling="Internal", originals=True, briefing=True
    )
    desk.export(awkward, path, options)
    pages, text = pdf_pages(path), pdf_text(path)
    assert len(pages) > 2
    for number, page in enumerate(pages, 1):
        for expected in ("Spill", "Internal", "Coastal desk", f"{number} / {len(pages)}"):
            assert expected in page
    cited = desk.article(awkward.entries[3].citations[0].article_id)
    for expected in (
        f"4 March 2024 {HOSTILE}",
        "Disputed",
        f"{awkward.entries[2].citations[0].quote}",
        "Machine translation from French",
        f"{cited.title} {cited.outlet}",
        f"SHA-256 {cited.sha256}",
        "Entries 13 of 14",
        "Articles per week",
        "summarizer=learned",
        "Argos fr → en",
    ):
        assert expected in text
    assert re.search(r"English \d.* French \d", text)
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        marks = [mark.get_title().strip("\u2068\u2069") for mark in pdf.get_toc()]
        facts = pdf.get_metadata_dict()
    assert marks[:4] == ["Coverage", "Briefing", "Timeline", "March 2024"]
    assert marks[-2:] == ["Sources", "Method"]
    assert (facts["Title"], facts["Author"]) == ("Spill – Timeline", "Coastal desk")
    assert b"<pdfaid:part>2</pdfaid:part>" in path.read_bytes()


@needs("pdfinfo")
def test_links_are_web_addresses_and_the_chart_is_no_bitmap(desk, awkward, tmp_path):
    desk.export(awkward, tmp_path / "a.pdf", BARE)

    def listed(*command):
        output = subprocess.run([*command, tmp_path / "a.pdf"], capture_output=True, check=True)
        return output.stdout.decode().splitlines()

    links = [line.split()[-1] for line in listed("pdfinfo", "-url")[1:]]
    assert LINK in links
    assert all(link.startswith("https://") for link in links)
    assert listed("pdfimages", "-list")[2:] == []


@pytest.fixture
def long_timeline(draft):
    choose, first = Random(0), date(2024, 1, 1)
    lengths = [*choose.choices([3, 30, 90, 220], k=50), 1500, *choose.choices([5, 500], k=12)]
    entries = (
        Entry(first + timedelta(n), f"Begins{n} " + "word " * words, "en", importance=n / 100)
        for n, words in enumerate(lengths)
    )
    return replace(draft, entries=tuple(entries))


@pytest.mark.parametrize("layout", [Layout.COMPACT, Layout.FULL, Layout.LANGUAGES])
def test_a_date_stays_with_its_text_and_no_text_is_lost(desk, long_timeline, tmp_path, layout):
    desk.export(long_timeline, tmp_path / "a.pdf", replace(BARE, layout=layout))
    text = "\f".join(pdf_pages(tmp_path / "a.pdf"))
    for entry in long_timeline.entries:
        assert f"{entry.when.spelled('en')} {entry.text.split()[0]} " in text
    written = sum(entry.text.count("word") for entry in long_timeline.entries)
    assert text.replace("’s words", "").count(" word") == written


def test_a_report_set_in_parts_is_one_document(desk, draft, tmp_path, monkeypatch):
    monkeypatch.setattr("tlsdesk.export.formats.pdf_parts._HEAVIEST_PART", 12)
    draft, path = replace(draft, entries=draft.entries[:6]), tmp_path / "a.pdf"
    desk.export(draft, path, ReportOptions(summary="Only once.", handling="Internal"))
    pages, text = pdf_pages(path), pdf_text(path)
    assert all(page.endswith(f" {number} Internal") for number, page in enumerate(pages, 1))
    places = [text.index(f"{e.when.spelled('en')} {e.text[:20]}") for e in draft.entries]
    assert places == sorted(places)
    assert (text.count("Only once."), text.count("Issued"), text.count("Software")) == (1, 1, 1)
    reader = PdfReader(path)
    assert [mark.title for mark in reader.outline if "/Title" in mark].count("Sources") > 1
    assert (reader.metadata.title, reader.xmp_metadata.pdfaid_part) == ("Spill – Timeline", "2")
    links = [(page, note.get_object()) for page in reader.pages for note in page.annotations or ()]
    jumps = [(page, link["/Dest"][0]) for page, link in links if "/Dest" in link]
    assert len(jumps) >= len(draft.entries)
    for page, target in jumps:
        assert (number := reader.get_page_number(target.get_object())) >= page.page_number
        assert "SHA-256" in pages[number]


def test_the_overview_is_one_page_of_the_leading_entries(desk, long_timeline, tmp_path):
    longest = {"title": "A long title " * 12, "author": "Desk " * 20, "handling": "Secret " * 8}
    options = ReportOptions(Layout.OVERVIEW, "letter", **longest)
    desk.export(long_timeline, tmp_path / "a.pdf", options)
    [page] = pdf_pages(tmp_path / "a.pdf")
    shown = list(map(int, re.findall(r"Begins(\d+)", page)))
    assert len(shown) > 4
    assert shown == list(range(63 - len(shown), 63))
    assert f"Entries {len(shown)} of 63" in page
    with closing(pypdfium2.PdfDocument(tmp_path / "a.pdf")) as pdf:
        assert pdf.get_page_size(0) == (612, 792)


def test_the_landscape_layout_quotes_each_language(desk, draft, tmp_path):
    whole = (replace(e, text=e.citations[0].quote, shortened="") for e in draft.entries)
    draft = replace(draft, entries=tuple(whole))
    desk.export(draft, tmp_path / "a.pdf", replace(BARE, layout=Layout.LANGUAGES))
    text = pdf_text(tmp_path / "a.pdf")
    for expected in ("Entry English", "In Italian, not translated", "Quoted in the entry"):
        assert expected in text
    with closing(pypdfium2.PdfDocument(tmp_path / "a.pdf")) as pdf:
        assert tuple(map(round, pdf.get_page_size(0))) == (842, 595)


@pytest.mark.parametrize("layout", Layout)
def test_an_uncited_ground_truth_with_no_articles(workspace, tmp_path, layout):
    (tmp_path / "war.csv").write_text("Date,Text\n1066,Uno\nabout 1492-10,Dos\n9999-12-31,Tres\n")
    [truth] = map(
        workspace.timeline, workspace.import_ground_truth(tmp_path / "war.csv", lang="es")
    )
    assert truth.entries[0].precision == Precision.YEAR
    workspace.export(truth, tmp_path / "a.pdf", ReportOptions(layout))
    text = pdf_text(tmp_path / "a.pdf")
    for expected in ("Cronología de referencia", "1066 Uno", "≈ octubre de 1492 Dos"):
        assert expected in text
    assert "Fuentes" not in text


@needs("pdftotext")
@pytest.mark.parametrize(
    ("lang", "text", "heading"),
    [
        ("ar", "أغلق ميناء سارفيلا بسبب العاصفة", "المصادر"),
        ("he", "הנמל נסגר בגלל הסערה", "מקורות"),
        ("hi", "बंदरगाह बंद", "लेख"),
        ("el", "Το λιμάνι έκλεισε", "Πηγές"),
        ("ru", "Порт закрыт из-за шторма", "Источники"),
        ("zh", "港口因风暴关闭", "来源"),
        ("cs", "Přístav byl uzavřen", "4. března 2024"),
    ],
)
def test_other_scripts_can_be_searched(desk, draft, tmp_path, lang, text, heading):
    try:
        desk.export(with_text(draft, f"{text} NATO", lang), tmp_path / "a.pdf", BARE)
    except ExportError as error:
        if os.environ.get("CI") or "No installed font" not in str(error):
            raise
        pytest.skip(str(error))
    found = subprocess.check_output(["pdftotext", "-q", tmp_path / "a.pdf", "-"]).decode()
    for expected in (text.split()[0], heading, "NATO"):
        assert expected in found


def test_a_machine_with_no_fonts(desk, draft, tmp_path, monkeypatch):
    only_ours = typst.Fonts(include_system_fonts=False, font_paths=[RESOURCES / "fonts"])
    monkeypatch.setattr("tlsdesk.export.formats.typst_runner._fonts", cache(lambda **_: only_ours))
    desk.export(with_text(draft, "बंदरगाह ميناء הנמל λιμάνι Порт"), tmp_path / "a.pdf", BARE)
    fonts = re.findall(rb"/BaseFont ?/\w+\+([A-Za-z]+)", (tmp_path / "a.pdf").read_bytes())
    shipped = {b"LibertinusSerif", b"SourceSans", b"NotoNaskhArabic", b"NotoSansDevanagari"}
    assert set(fonts) == shipped
    with pytest.raises(ExportError, match=r"the Chinese \(Han\) script .* fonts-noto-cjk"):
        desk.export(with_text(draft, "港口"), tmp_path / "a.pdf", BARE)


def test_a_symbol_that_no_font_has_is_marked_but_a_letter_is_refused(desk, draft, tmp_path):
    symbols = "".join(map(chr, range(0x10FFF0, 0x10FFF5)))
    desk.export(
        with_text(draft, f"Before {symbols} after é 1\ufe0f\u20e3"), tmp_path / "a.pdf", BARE
    )
    assert f"Before {chr(0xFFFD) * 5} after é 1" in pdf_text(tmp_path / "a.pdf")
    before = (tmp_path / "a.pdf").read_bytes()
    with pytest.raises(ExportError, match=r"has the Cypro-Minoan script .* Install one, such as"):
        desk.export(with_text(draft, "\U00012f90"), tmp_path / "a.pdf", BARE)
    assert (tmp_path / "a.pdf").read_bytes() == before
