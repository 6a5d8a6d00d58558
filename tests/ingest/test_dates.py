from datetime import date

import pytest

from tests.corpora import ENGLISH
from tests.ingest.samples import imported, page, stated, word_file
from tlsdesk.ingest.parsers.date_lines import document_day, likely_day

DAY = date(2021, 5, 12)
PERSIAN = "اداره بندر اسکله شمالی را پس از پیدا شدن ترک بست."
THAI = "การท่าเรือสั่งปิดท่าเทียบเรือด้านเหนือหลังพบรอยร้าว"
BODY = f"{ENGLISH}\nFerries will use the old coal wharf until the work is done."


def table(*rows, heading="date"):
    return "\n".join([f"{heading},text", *(f'{day},"{text}"' for day, text in rows)])


@pytest.mark.parametrize(
    "files",
    [
        {"a.csv": table(("1400/02/22", PERSIAN))},
        {"a.csv": table(("12/05/64", THAI))},
        {"a.csv": table(("1400/02/22", ENGLISH), heading="date (Jalali)")},
        {"a.csv": table(("1400/02/22", ENGLISH), ("۱۴۰۰/۰۲/۲۲", PERSIAN))},
        {"a.csv": table(("12/05/2564", ENGLISH), ("12 พฤษภาคม 2564", THAI))},
        {"a.csv": table(("12 Mayıs 2021", "Belediye eski köprüyü sel yüzünden kapattı."))},
        {"a.jsonl": f'{{"date": "1400-02-22T10:00:00", "text": "{PERSIAN}"}}'},
        {"fa/port/1400/02/22/a.txt": PERSIAN, "fa/port/1400-02-22/b.txt": PERSIAN * 2},
        {"th/port/25640512_a.txt": THAI},
        {"a.html": page(stated("1400-02-22T10:00:00+04:30"), body=[PERSIAN * 6])},
        {"a.html": page(byline="12 พฤษภาคม 2564", body=[THAI * 6])},
        {"a.html": page(byline="تاریخ انتشار: ۲۲ اردیبهشت ۱۴۰۰", body=[PERSIAN * 6])},
        {
            "a.rss": '<rss version="2.0"><channel><item><pubDate>Wed, 12 May 2564 10:00:00 +0700'
            f"</pubDate><title>{THAI}</title></item></channel></rss>"
        },
    ],
)
def test_another_calendar_is_converted_where_something_shows_it(workspace, tmp_path, files):
    report, articles = imported(workspace, tmp_path, files)
    assert (report.failed, {article.published for article in articles.values()}) == ([], {DAY})


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.csv": table(("1390/01/15", ENGLISH))}, "may be a Persian or Hijri date"),
        ({"a.csv": table(("2564-05-12", ENGLISH))}, "may be a Buddhist date"),
        ({"a.csv": table(("15 January 1390", ENGLISH))}, "another calendar"),
        ({"a.csv": table(("农历2021年8月15日", ENGLISH))}, "lunar"),
        ({"port/1390-01-15/a.txt": ENGLISH}, "may be a Persian or Hijri date"),
    ],
)
def test_otherwise_it_is_refused(workspace, tmp_path, files, cause):
    report, articles = imported(workspace, tmp_path, files)
    assert (articles, cause in report.failed[0].cause) == ({}, True)


def test_nothing_was_published_next_year(workspace, tmp_path):
    year = date.today().year + 1
    files = {"a.csv": table(("14/05/68", ENGLISH), (f"14/05/{year % 100}", BODY[-30:]))}
    articles = imported(workspace, tmp_path, files)[1].values()
    assert {article.published.year for article in articles} == {1968, year - 100}


@pytest.mark.parametrize(
    ("lang", "top"),
    [
        ("en", "Port shut\n\nWednesday, May 12, 2021\n\n"),
        ("en", "May 12, 2021\nPort shut\n"),
        ("en", "Port shut\nWednesday, May 12, 2021 "),
        ("en", "Port shut\nBy Ana Ruiz | May 12, 2021, 10:30 a.m. ET\n"),
        ("en", "Port shut\nIsland Post, 12 May 2021\n"),
        ("en", "Port shut\nUpdated: 14 May 2021\nPublished: 12 May 2021\n"),
        ("en", "Port shut\nPublished 12 May 2021 | Updated 14 May 2021\n"),
        ("en", "Port shut\nDate: 2021-05-12\n"),
        ("en", "Port shut\nSARVELA, May 12, 2021 (AFP) - "),
        ("en", "Flood of 3 May 1950 recalled\n12 May 2021\n"),
        ("de", "Hafen gesperrt\nBerlin, den 12.05.2021\n"),
        ("fr", "Port fermé\nPublié le 12 mai 2021 à 10h30\n"),
        ("he", "הנמל נסגר\nיום רביעי, ה12 במאי, 2021\n"),
        ("fa", "بندر بسته شد\nچهارشنبه ۲۲ اردیبهشت ۱۴۰۰\n"),
        ("ja", "港を閉鎖\n令和3年5月12日\n"),
        ("ko", "항구 폐쇄\n입력 2021.05.12 10:30\n"),
    ],
)
def test_a_date_line_dates_its_text(lang, top):
    assert document_day(top + BODY, lang) == DAY


@pytest.mark.parametrize(
    "text",
    [
        f"Port shut\nUpdated: 12 May 2021\n{BODY}",
        f"Port shut\nFriday, May 12, 2021\n{BODY}",
        f"Port shut\n5/12/2021, 10:15 AM Island Post\n{BODY}",
        f"Port Strike, 12 May 2021\n{BODY}",
        f"12 May 2021\nPort shut\n{BODY}\nAbout us\nOur other papers\nContact",
        f"Port shut\n{BODY}\n{BODY}\n12 May 2021",
    ],
)
def test_a_likely_date_is_only_proposed(text):
    assert (document_day(text, "en"), likely_day(text, "en")) == (None, DAY)


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", f"The old bridge was opened on 12 May 2021.\n{BODY}"),
        ("en", "".join(f"{day} May 2021\n{ENGLISH}\n" for day in (3, 7, 12))),
        ("hi", "पुराना पुल 12 मई 2021 को यातायात के लिए बंद कर दिया गया था।"),
        ("zh", "市政府于2021年5月12日关闭了城北的旧桥。"),
    ],
)
def test_a_day_of_the_story_is_neither(lang, text):
    assert document_day(text, lang) is likely_day(text, lang) is None


def test_text_files_and_documents_are_dated_alike(workspace, tmp_path):
    lines = ["Port shut", "Wednesday, May 12, 2021", ENGLISH]
    files = {
        "a.txt": "\n".join(lines),
        "b.docx": word_file([*lines, "Ships wait."]),
        "2021-06-01 c.txt": "\n".join(lines),
        "d.txt": f"Port shut\nUpdated: 12 May 2021\n{ENGLISH}",
    }
    report, articles = imported(workspace, tmp_path, files)
    assert [articles[name].published for name in files] == [DAY, DAY, date(2021, 6, 1), None]
    assert report.likely_days == {articles["d.txt"].id: DAY}
