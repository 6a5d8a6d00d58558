"""The words and dates that survive printing, as a PDF's text and as a scan.

    python -m tests.benchmarks.scans DATA [--pages 8]

Each page is the start of an article of `parallel/`, under a seeded date. A scan is that page at
300 dpi, a little askew, blurred and speckled.
"""

import gzip
import io
import json
import os
import random
from collections import Counter
from datetime import date, timedelta

import numpy as np
import pypdfium2
import regex
from babel.dates import format_date
from PIL import Image, ImageFilter

from tests.benchmarks.common import arguments, print_row
from tests.ingest.samples import pdf_file, read
from tlsdesk.text.folding import fold

FONTS = {
    "en": ("Noto Serif", "Noto Sans"),
    "fr": ("Noto Serif", "Noto Sans"),
    "ar": ("Noto Naskh Arabic", "Noto Sans Arabic"),
    "he": ("Noto Sans Hebrew",),
    "hi": ("Noto Sans Devanagari",),
    "zh": ("Noto Sans CJK SC",),
    "ja": ("Noto Sans CJK JP",),
}
SCANNED = ("en", "fr", "ar")


def scanned(pdf):
    page = pypdfium2.PdfDocument(pdf)[0].render(300 / 72, grayscale=True).to_pil()
    page = page.rotate(0.5, Image.BICUBIC, fillcolor=255).filter(ImageFilter.GaussianBlur(0.7))
    shades = 20 + 0.85 * np.array(page) + np.random.default_rng(0).normal(0, 6, page.size[::-1])
    Image.fromarray(shades.clip(0, 255).astype("uint8")).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def words(text):
    """In Chinese and Japanese, runs between spaces and punctuation."""
    return Counter(
        regex.findall(r"[\p{Han}\p{Hira}\p{Kana}ー]+|[\w--\p{Han}]+", fold(text), regex.V1)
    )


def measure(lang, texts, *, as_scan):
    chance, counts, started = random.Random(lang), Counter(), sum(os.times()[:4])
    for number, text in enumerate(texts):
        day = date(2000, 1, 1) + timedelta(chance.randrange(9000))
        headline, *body = text.split("\n")[:9]
        lines = [headline, format_date(day, "long", lang), *body]
        font = FONTS[lang][number % len(FONTS[lang])]
        pdf = pdf_file(lines, f'#set text(12pt, lang: "{lang}", font: ("{font}", "Noto Sans"))')
        found, _ = read("a.jpg", scanned(pdf)) if as_scan else read("a.pdf", pdf)
        wanted = words("\n".join(lines))
        counts["words"] += wanted.total()
        for document in found:
            counts["kept"] += (wanted & words(document.text)).total()
            counts["right"] += document.published == day
            counts["wrong"] += document.published not in (day, None)
    seconds = (sum(os.times()[:4]) - started) / len(texts)
    share = f"{counts['kept'] / counts['words']:.3f}"
    kind = "scan" if as_scan else "text"
    print_row(lang, kind, share, counts["right"], counts["wrong"], f"{seconds:.1f}")


def main():
    parser = arguments(__doc__)
    parser.add_argument("--pages", type=int, default=8)
    options = parser.parse_args()
    with gzip.open(options.data / "parallel/ntrex.jsonl.gz") as file:
        records = list(map(json.loads, file))
    print_row("Language", "As", "Words", "Dates right", "Dates wrong", "CPU seconds a page")
    for lang in FONTS:
        texts = [record["text"] for record in records if record["lang"] == lang][-options.pages :]
        for as_scan in (False, True)[: 1 + (lang in SCANNED)]:
            measure(lang, texts, as_scan=as_scan)


if __name__ == "__main__":
    main()
