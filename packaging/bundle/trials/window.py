"""Trials of the window, and of the fonts that it and the PDF need."""

import os
import shlex
import statistics
import subprocess
import sys
import time
from configparser import RawConfigParser
from pathlib import Path

from bench import BUNDLE, LAUNCHER, OUT, imported, pdf_text, printed_by, tlsdesk

_DRIVER = Path(__file__).with_name("driver.py")
_STARTS = 6
_OTHER_SCRIPTS = {
    "ar": "أغلقت السلطات ميناء سارفيلا يوم الاثنين بسبب العاصفة وتسرب النفط من الناقلة.",
    "he": "הרשויות סגרו ביום שלישי את נמל סרוולה בגלל הסערה ודליפת הנפט מהמכלית.",
    "hi": "तूफ़ान और टैंकर से तेल रिसाव के कारण बुधवार को सरवेला बंदरगाह बंद कर दिया गया।",
    "zh": "由于风暴和油轮漏油，当局星期四关闭了萨尔维拉港，并禁止渔船出海。",
}


def desktop_entry() -> str:
    printed_by(BUNDLE / "install")
    local, entry = Path.home() / ".local", RawConfigParser()
    entry.read(local / "share/applications/tlsdesk.desktop", encoding="utf-8")
    version = printed_by(shlex.split(entry["Desktop Entry"]["Exec"])[0], "--version")
    assert version.startswith("tlsdesk ")
    assert printed_by(local / "bin/tlsdesk", "--version") == version
    assert list(local.glob(f"share/icons/**/{entry['Desktop Entry']['Icon']}.svg"))
    printed_by(BUNDLE / "install", "--remove")
    assert not list(local.rglob("tlsdesk.*"))
    return "Installed the desktop entry, icon and command, ran them, and removed them"


def _is_painted() -> bool:
    """An empty screen, or an empty window, has hardly any shades."""
    pixels = (Path(os.environ["TMPDIR"]) / "Xvfb_screen0").read_bytes()[10_000:]
    return len(set(pixels[::97])) > 20


def _seconds_to_paint() -> float:
    while _is_painted():
        time.sleep(0.05)
    started = time.monotonic()
    with subprocess.Popen([LAUNCHER]) as window:
        try:
            while not _is_painted():
                assert window.poll() is None, "The window did not open"
                assert time.monotonic() - started < 120, "Nothing was painted"
                time.sleep(0.02)
            return time.monotonic() - started
        finally:
            window.terminate()


def first_paint() -> str:
    first, *later = (_seconds_to_paint() for _ in range(_STARTS))
    return (
        f"From the launcher to first paint on the X server: {first:.2f} s the first time, then a "
        f"median of {statistics.median(later):.2f} s ({min(later):.2f} to {max(later):.2f})"
    )


def sample() -> str:
    printed_by(sys.executable, _DRIVER, OUT / "sample.png")
    [project] = Path.home().rglob("*.tlsdesk")
    tlsdesk("export", project, "--out", OUT / "sample.pdf")
    assert "4 March 2024" in pdf_text(OUT / "sample.pdf")
    return "Drafted the sample in the window (sample.png), and printed it (sample.pdf)"


def other_scripts() -> str:
    records = [
        {"lang": lang, "published": f"2024-03-0{day}", "title": text[:20], "text": text}
        for day, (lang, text) in enumerate(_OTHER_SCRIPTS.items(), 4)
    ]
    project, pdf = imported("scripts", records), OUT / "scripts.pdf"
    tlsdesk("run", project, "--target", "en", "--dates", 4, "--translator", "none", "--out", pdf)
    printed = set(pdf_text(pdf))
    for lang, text in _OTHER_SCRIPTS.items():
        assert len(set(text) & printed) > 0.8 * len(set(text)), f"The PDF lacks {lang}"
    printed_by(sys.executable, _DRIVER, OUT / "scripts.png", project, *_OTHER_SCRIPTS.values())
    return "Set Arabic, Hebrew, Hindi and Chinese in the window and the PDF (scripts.png, .pdf)"
