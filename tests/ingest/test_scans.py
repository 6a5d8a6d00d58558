"""Printed pages: the text in a PDF, and OCR."""

import io
import re
from collections import Counter
from datetime import date

import pytest
from PIL import Image

from tests.ingest.samples import HAS_OCR, STORY, TITLE, imported, pdf_file, picture, read
from tlsdesk.ingest.files import workers
from tlsdesk.ingest.parsers import tesseract
from tlsdesk.ingest.readers import pictures

needs_ocr = pytest.mark.skipif(not HAS_OCR, reason="Tesseract is not installed")
PRINTED = {
    "he": "הנמל נסגר ב-11 במאי 2021 (יום שלישי), ולפי Island Post נפגעו 1,200 דייגים, כ-50% מהם.",
    "ar": "أغلق الميناء يوم 12 مايو 2021 لأن الأعمدة تشققت (ثلاثة منها) وتضرر 1,200 صياد.",
    "hi": "बंदरगाह प्राधिकरण ने उत्तरी घाट बंद कर दिया क्योंकि तीन खंभों में दरारें मिलीं।",
    "zh": "港务局于2021年5月12日关闭了北码头，因为潜水员在三根混凝土桩上发现了裂缝。",
    "ja": "港湾当局は潜水士がコンクリートの柱にひびを見つけたため北岸壁を閉鎖したと発表した。",
}
SCANNED = {
    "fr": [
        "Le port est fermé",
        "12 mai 2021",
        "Le port de Sarvela a été fermé après l’échouage d’un pétrolier, a déclaré le gouvernement"
        " de l’île, et les bateaux de pêche ont reçu l’ordre de rester à quai jusqu’à jeudi.",
    ],
    "ar": [
        "إغلاق الميناء بعد جنوح ناقلة",
        "12 مايو 2021",
        "قالت حكومة الجزيرة إن الميناء أغلق بعد جنوح ناقلة نفط على الشعاب الشمالية وطلبت من قوارب"
        " الصيد البقاء في مكانها حتى يفحص الغواصون جسم السفينة ويعاد فتح القناة أمام السفن.",
    ],
}
ENGLISH = [TITLE, "12 May 2021", STORY[0]]


def saved(image, kind, **options):
    image.save(buffer := io.BytesIO(), kind, **options)
    return buffer.getvalue()


def scan(paragraphs, *style):
    return Image.open(io.BytesIO(picture(paragraphs, *style))).convert("L")


def printed(lang):
    return pdf_file([PRINTED[lang]], f'#set page(width: 9cm)\n#set text(lang: "{lang}")')


def files():
    small = scan(ENGLISH[:2])
    kinds = {f"a.{kind}": saved(small, kind) for kind in ("png", "jpeg", "tiff", "webp", "pdf")}
    return kinds | {f"{lang}.pdf": printed(lang) for lang in PRINTED}


@pytest.mark.skipif(not HAS_OCR, reason="a machine that is set up for CI has the fonts")
@pytest.mark.parametrize("lang", PRINTED)
def test_words_and_numbers_in_a_pdf_stay_whole(lang):
    assert read("a.pdf", printed(lang))[0][0].text == PRINTED[lang]


@pytest.mark.parametrize("shift", [-29, 0xE000])
def test_a_page_of_unmapped_glyphs_is_left_out_and_reported(shift):
    garbled = "".join(chr(ord(c) + shift) if c != " " else c for c in STORY[0])
    assert read("a.pdf", pdf_file([garbled]))[0] == []
    [found], [problem] = read("a.pdf", pdf_file([garbled], f"{STORY[1]}\n#pagebreak()"))
    assert found.text == STORY[1]
    assert "1 page left out, from page 2 on: its font" in problem


@needs_ocr
@pytest.mark.parametrize(
    ("lang", "font", "least"), [("fr", "Noto Serif", 0.95), ("ar", "Noto Naskh Arabic", 0.85)]
)
def test_a_scan_has_its_date_and_words(lang, font, least):
    def words(text):
        return Counter(re.findall(r"\w+", text))

    [found], _ = read("a.pdf", saved(scan(SCANNED[lang], lang, font), "pdf", resolution=300))
    wanted = words(" ".join(SCANNED[lang]))
    assert (found.source, found.published) == ("a.pdf (read by OCR)", date(2021, 5, 12))
    assert found.title == SCANNED[lang][0]
    assert (wanted & words(found.text)).total() >= least * wanted.total()


@needs_ocr
def test_a_screenshot_is_read_in_a_worker_and_a_photograph_is_skipped(workspace, tmp_path):
    screen = scan(ENGLISH).reduce(2).point(lambda shade: 255 - shade)
    given = {"a.png": saved(screen, "png"), "b.jpg": saved(Image.new("L", (99, 99)), "jpeg")}
    report, found = imported(workspace, tmp_path, given)
    assert found["a.png (read by OCR)"].text == "\n".join(ENGLISH)
    assert str(report) == "1 article added, 1 read by OCR, 1 skipped"


def test_what_is_lacking_is_named(monkeypatch):
    page = saved(Image.new("L", (99, 99)), "png")
    monkeypatch.setattr(tesseract, "_installed", lambda: ["eng"])
    source = pictures.Source(None, "a.png", None, "zh")
    with pytest.raises(tesseract.LacksPackageError, match=r"package tesseract-ocr-chi-sim$"):
        pictures.read_scans(source, [Image.open(io.BytesIO(page))])
    monkeypatch.undo()
    tesseract._installed.cache_clear()
    monkeypatch.setenv("PATH", "")
    assert read("a.png", page)[1][0].endswith("install the package tesseract-ocr")


def test_pictures_past_the_limits_are_refused(monkeypatch):
    dot = Image.new("1", (9, 9))
    monkeypatch.setattr(pictures, "MAX_SCANNED_PAGES", 2)
    monkeypatch.setattr(pictures, "MAX_PIXELS", 80)
    pages = saved(dot, "tiff", save_all=True, append_images=[dot, dot])
    assert "limit of 2 scanned pages" in read("a.tif", pages)[1][0]
    assert "million pixels" in read("a.png", saved(dot, "png"))[1][0]


@needs_ocr
def test_each_scanned_page_adds_to_the_time_that_a_file_may_take(tmp_path):
    readers = workers._Readers(lambda: None)
    data = saved(Image.new("L", (99, 99)), "png")
    readers.processes.submit = lambda work, source: work(source)
    readers.add(workers.Source(tmp_path / "a.png", "a.png", None, None, data=data))
    readers._tally, readers._deadline = readers._pending[0][1], workers.time.monotonic() - 60
    readers._wait()
    readers.tallies.cleanup()
    with pytest.raises(TimeoutError):
        readers._wait()
