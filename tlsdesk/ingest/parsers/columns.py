"""Which of a table's columns, or of a record's keys, holds each field of an article."""

import re
from collections.abc import Mapping, Sequence

from tlsdesk.ingest.parsers.tables import column_key
from tlsdesk.text.folding import fold

_NAMES = {
    "text": """text, body, content, full text, article text, body text, article body, main text,
        content text, content html, content rendered, plain text, story, texto, cuerpo,
        contenido, texto completo, texte, corps, contenu, texte intégral, texte complet, testo,
        corpo, contenuto, testo completo, Inhalt, Volltext, Artikeltext, conteúdo, tekst, obsah,
        conținut, текст, содержание, κείμενο, النص, نص, المحتوى, טקסט, תוכן, पाठ, 正文, 内容, 內容,
        文本, body html, body xhtml, raw content, tweet, tweet text, post text, message, article,
        artículo, noticia, articolo, Artikel, artigo, description, summary, abstract,
        abstract note, lead paragraph, snippet, descripción, resumen, résumé, descrizione,
        sommario, Beschreibung, descrição, resumo""",
    "title": """title, headline, article title, web title, title rendered, heading, head,
        título, titular, titre, titolo, Titel, Überschrift, Schlagzeile, manchete, titulek,
        název, titlu, заголовок, название, τίτλος, العنوان, عنوان, כותרת, शीर्षक, 标题, 標題""",
    "published": """published, published at, published date, published on, publication date,
        publish date, date published, date of publication, pub date, date publish,
        published time, web publication date, article date, event date, fecha de publicación,
        fecha publicación, date de publication, date publication, date de parution,
        data di pubblicazione, data pubblicazione, Veröffentlichungsdatum, Erscheinungsdatum,
        data de publicação, дата публикации, تاريخ النشر, 发布时间, 发布日期, 發布日期,
        date, fecha, data,
        Datum, дата, ημερομηνία, التاريخ, تاريخ, תאריך, दिनांक, तारीख, 日期, publicado, publié,
        publié le, pubblicato, veröffentlicht, date time, first created, first published,
        version created, seen date, local time, timestamp, posted, created at, created, time,
        时间""",
    "lang": """lang, language, language code, idioma, lengua, langue, lingua, Sprache, jazyk,
        limba, язык, γλώσσα, اللغة, שפה, भाषा, 语言, 語言""",
    "url": """url, link, web url, article url, source url, permalink, href, enlace, lien,
        collegamento, ligação, odkaz, ссылка, σύνδεσμος, الرابط, رابط, קישור, लिंक, 链接, 网址""",
    "outlet": """outlet, source, source name, source title, publication title, publisher,
        publisher name, publication, publication name, newspaper, media name, media, site,
        domain, source domain, medio, fuente, periódico, diario, journal, média, testata, fonte,
        giornale, Quelle, Zeitung, Medium, jornal, veículo, zdroj, sursa, источник, издание,
        πηγή, المصدر, מקור, स्रोत, 来源, 來源, 媒体, user screen name, screen name""",
    "topic": "topic",
}
COLUMN_NAMES = {field: re.split(r",\s+", names) for field, names in _NAMES.items()}
_KEYS = {field: list(map(column_key, names)) for field, names in COLUMN_NAMES.items()}
_SUMMARIES = _KEYS["text"].index("description")
# Failing a known name, one that holds such a word.
_WORDS = {
    "text": ("body", "text", "content", "message", "abstract", "summary", "description", "excerpt"),
    "title": ("headline", "title"),
    "published": ("published", "date", "created", "timestamp", "datetime"),
}
# With one of these, a name speaks of something other than the article, or of its keeping.
_OF_ANOTHER = re.compile(
    r"\b(?:user|author|account|creator|profile|channel|source|image|media|photo|video|alt|link|url"
    r"|quoted?|retweet|repl|parent|comment|note\b|notes|remark|private|internal|analyst|my\b|tag"
    r"|type|id\b|len|count|size|lang|format|hash|score|warning|error|status|section|categor|series"
    r"|added|access|modif|updat|edit|crawl|scrap|retriev|download|collect|fetch|import|export|sav"
    r"|load|index|expir|birth|end\b|year|month|place|short|publication title|code|name|rating|by\b)"
)
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|[\W_]+")
_LONGEST_NAME = 60


def field_columns(names: Sequence[str], typed: Mapping[str, str] = {}) -> dict[str, list[int]]:
    """For each field, its likely columns, the best first. `typed` are the analyst's names."""
    keys = [column_key(name) if len(name) <= _LONGEST_NAME else "" for name in names]
    words = [fold(_WORD_START.sub(" ", name[: 2 * _LONGEST_NAME])) for name in names]
    own = {at for at, name in enumerate(words) if not _OF_ANOTHER.search(name)}
    places = {key: at for at, key in reversed(list(enumerate(keys))) if key}
    # `fields.bodyText` is as good as `bodyText`, but `user.description` is no description.
    inner = {column_key(names[at].rpartition(".")[2]): at for at in sorted(own, reverse=True)}

    def known(wanted: Sequence[str]) -> list[int]:
        return [among[key] for among in (places, inner) for key in wanted if key in among]

    found = {field: known(wanted) for field, wanted in _KEYS.items()}
    found["text"] = known(_KEYS["text"][:_SUMMARIES]) + known(_KEYS["text"][_SUMMARIES:])
    # Only in ACLED's tables are the notes the report. In others they are someone's own.
    if "notes" in places and places.keys() & {"eventidcnty", "subeventtype"}:
        found["text"].append(places["notes"])
    free = sorted(own.difference(*found.values()))
    for field, telling in _WORDS.items():
        if not found[field]:
            found[field] = [at for word in telling for at in free if word in words[at].split()]
            free = [at for at in free if at not in found[field]]
    for field, name in typed.items():
        found[field] = [places[key]] if (key := column_key(name)) in places else []
    return found


def is_of_another(name: str) -> bool:
    return bool(_OF_ANOTHER.search(fold(_WORD_START.sub(" ", name))))
