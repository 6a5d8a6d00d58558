"""An article given as named fields: a row of a table, or a JSON object."""

import re
from collections.abc import Mapping
from datetime import date
from functools import cache
from typing import Any

from tlsdesk.dates.arithmetic import is_news_year, spreadsheet_day
from tlsdesk.dates.calendars import Calendar
from tlsdesk.dates.field_dates import read_day
from tlsdesk.domain.corpus.documents import Capture, Document
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import find_language, locale_of
from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.files.paths import PathFacts, folder_facts
from tlsdesk.ingest.files.source import Source, checked_article_text
from tlsdesk.ingest.findings import FoundArticle
from tlsdesk.ingest.parsers.markup import without_tags
from tlsdesk.text.decoding import tidy
from tlsdesk.text.folding import fold
from tlsdesk.text.language import identify_language
from tlsdesk.text.links import host

_NAMES = {
    "text": """text, body, content, full text, article text, body text, article body, main text,
        content text, content html, content rendered, plain text, story, texto, cuerpo, contenido,
        texto completo, texte, corps, contenu, texte intégral, texte complet, testo, corpo,
        contenuto, testo completo, Inhalt, Volltext, Artikeltext, conteúdo, tekst, obsah, conținut,
        текст, содержание, κείμενο, النص, نص, المحتوى, טקסט, תוכן, पाठ, 正文, 内容, 內容, 文本,
        article, artículo, noticia, articolo, Artikel, artigo, description, summary, abstract,
        snippet, descripción, resumen, résumé, descrizione, sommario, Beschreibung, descrição,
        resumo""",
    "title": """title, headline, article title, web title, title rendered, heading, head, título,
        titular, titre, titolo, Titel, Überschrift, Schlagzeile, manchete, titulek, název, titlu,
        заголовок, название, τίτλος, العنوان, عنوان, כותרת, शीर्षक, 标题, 標題""",
    "published": """published, published at, published date, published on, publication date,
        publish date, date published, date of publication, pub date, date publish, published time,
        web publication date, article date, fecha de publicación, fecha publicación,
        date de publication, date publication, date de parution, data di pubblicazione,
        data pubblicazione, Veröffentlichungsdatum, Erscheinungsdatum, data de publicação,
        дата публикации, تاريخ النشر, 发布时间, 发布日期, 發布日期, date, fecha, data, Datum, дата,
        ημερομηνία, التاريخ, تاريخ, תאריך, दिनांक, तारीख, 日期, publicado, publié, publié le,
        pubblicato, veröffentlicht, date time, timestamp, posted, created at, created, time,
        时间""",
    "lang": """lang, language, language code, idioma, lengua, langue, lingua, Sprache, jazyk, limba,
        язык, γλώσσα, اللغة, שפה, भाषा, 语言, 語言""",
    "url": """url, link, web url, article url, source url, permalink, href, enlace, lien,
        collegamento, ligação, odkaz, ссылка, σύνδεσμος, الرابط, رابط, קישור, लिंक, 链接, 网址""",
    "outlet": """outlet, source, source name, source title, publisher, publisher name, publication,
        newspaper, media name, media, site, domain, source domain, medio, fuente, periódico, diario,
        journal, média, testata, fonte, giornale, Quelle, Zeitung, Medium, jornal, veículo, zdroj,
        sursa, источник, издание, πηγή, المصدر, מקור, स्रोत, 来源, 來源, 媒体""",
    "topic": "topic",
}
COLUMN_NAMES = {field: re.split(r",\s+", names) for field, names in _NAMES.items()}
_NESTING = 2
_PLAIN_DAY = re.compile(r"[\d/.-]*(?:19|20)\d\d[\d/.:+TZ -]*|\d{9,}(?:\.\d+)?|", re.ASCII)
_LONG_NUMBER = re.compile(r"\d{3}")


def flattened(record: dict[str, Any], depth: int = _NESTING) -> dict[str, str]:
    """`{"source": {"name": …}}` has the field `source.name`. A list of texts is one text."""
    flat: dict[str, str] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            inner = flattened(value, depth - 1) if depth else {}
            flat |= {f"{key}.{name}": text for name, text in inner.items()}
        elif isinstance(value, list):
            if all(isinstance(part, str) for part in value):
                flat[key] = "\n".join(value)
        elif not isinstance(value, bool):
            flat[key] = "" if value is None else str(value)
    return flat


def date_language(
    written: str, lang: str | None, text: str, expected: str | None = None
) -> str | None:
    """The text's, if none is stated and the date may depend on it for its months or calendar."""
    return lang or (None if _PLAIN_DAY.fullmatch(written) else identify_language(text, expected))


def record_day(
    written: str, lang: str | None, day_first: bool | None = None, calendar: Calendar | None = None
) -> date | None:
    """No date, or a word such as "unknown", leaves an article undated. A wrong date is an error."""
    day = spreadsheet_day(written) or read_day(written, lang, day_first, calendar)
    if day is None and any(map(str.isdigit, written)):
        raise InputError(f"'{written[:40]}' is not a whole date; write it as YYYY-MM-DD")
    # Databases write the calendar's first or last year for "unknown".
    if day is None or day.year in (date.min.year, date.max.year):
        return None
    if not is_news_year(day.year):
        raise InputError(f"'{written[:40]}' is in no year of news; is it of another calendar?")
    # Other dates may lie a little ahead, but nothing was published next year.
    is_last_century = day.year > date.today().year and not _LONG_NUMBER.search(written)
    return day.replace(year=day.year - 100) if is_last_century else day


def named_language(name: str) -> str | None:
    """Also "Français" and "anglais", as databases and analysts write them."""
    return find_language(name) or (_languages_by_name().get(fold(name.strip())) if name else None)


@cache
def _languages_by_name() -> dict[str, str]:
    return {
        fold(name): code
        for written_in in ("ru", "pt", "de", "it", "fr", "es")
        for code, name in locale_of(written_in).languages.items()
        if len(code) == 2
    }


def facts_by_name(source: Source) -> PathFacts:
    """A file of records is named for its topic, unless its name says only what it holds."""
    stem = source.file_name.partition(".")[0]
    folders = list(source.path.parent.parts[1:])
    is_named_for_contents = stem.casefold() == "articles" or len(stem) == 2
    return folder_facts(folders if is_named_for_contents else [*folders, stem])


def record_article(
    source: Source,
    name: str,
    capture: Capture,
    place: PathFacts,
    fields: Mapping[str, str],
    day_first: bool | None,
    calendar: Calendar | None = None,
) -> FoundArticle:
    lang = source.lang or named_language(fields["lang"])
    title, url = one_line(fields["title"]), one_line(fields["url"])
    text = without_tags(fields["text"])
    written = fields["published"].strip()
    written_in = date_language(written, lang, text or title, place.lang)
    document = Document(
        checked_article_text(text or title),
        name,
        capture.sha256,
        title=title,
        published=record_day(written, written_in, day_first, calendar),
        lang=lang,
        folder_lang=place.lang,
        url=url,
        outlet=one_line(fields["outlet"]) or host(url),
        capture=capture,
        text_as_given=tidy(fields["text"]) if "<" in fields["text"][:100] else "",
    )
    return FoundArticle(source.topic or one_line(fields["topic"]) or place.topic, document)
