"""E-mail, and pages saved as MHTML, which is the same format."""

import codecs
import email
import email.policy
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from email.message import EmailMessage, MIMEPart
from email.utils import parsedate_to_datetime
from itertools import takewhile
from pathlib import PurePosixPath
from typing import Any

from tlsdesk.domain.corpus.documents import Document
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.files.compression import MAX_ARCHIVE_BYTES, check_expansion
from tlsdesk.ingest.files.source import MAX_MARKUP_BYTES, Source, checked_article_text
from tlsdesk.ingest.findings import Finding, FoundArticle
from tlsdesk.ingest.parsers.date_lines import document_day
from tlsdesk.ingest.parsers.mail_notes import Envelope, doubt, is_about, without_lines_naming
from tlsdesk.ingest.parsers.mail_threads import (
    WORDS,
    innermost,
    quoted_text,
    split_subject,
)
from tlsdesk.ingest.readers.markup_files import read_html
from tlsdesk.text.decoding import decode, tidy
from tlsdesk.text.links import with_public_links

_NOTICE = re.compile(rf"^[> ]*(?:{WORDS['notices']})$", re.I | re.M)
_QUOTED_LINE = re.compile("^>", re.M)
_LONGEST_NOTE = 1500
_COVER_NOTE = 300
_NEXT_MESSAGE = re.compile(rb"From (?:\S+ .*\d{4}|-?\s*$)")
# Thunderbird keeps a deleted message until the folder is compacted.
_DELETED = re.compile(rb"X-Mozilla-Status: \w{3}[89a-fA-F]")


def read_mhtml(source: Source) -> Iterator[Finding]:
    data = source.read_bytes(MAX_MARKUP_BYTES)
    with _parsed(data) as message:
        page = next((p for p in message.walk() if p.get_content_type() == "text/html"), None)
        if page is None:
            raise InputError("it holds no page")
        url = one_line(page["Content-Location"] or message["Snapshot-Content-Location"])
        url = url if url.startswith(("http://", "https://")) else ""
        source, text = replace(source, url=url, captured=_sent(message)), _text(page)
    return read_html(source, text, source.capture(data))


def read_mail(source: Source) -> Iterator[Finding | Source]:
    """The message, unless it is only a note above its attachments, and then those."""
    data = source.read_bytes(MAX_MARKUP_BYTES)
    with _parsed(data) as message:
        if not any(message[name] for name in ("From", "Subject", "Date")):
            raise InputError("not an e-mail message")
        envelope, whole, sent = Envelope.of(message), _body(message), _sent(message)
        attached = list(_attachments(source, message))
    inner = innermost(whole)
    text = tidy(with_public_links("\n".join(inner.lines)))
    is_passed_on = inner.is_passed_on or envelope.is_passed_on
    if len(text) > _COVER_NOTE or not attached:
        held = doubt(envelope, inner, text, has_attachments=bool(attached))
        # A note may be longer than a headline, but hardly than an article.
        if len("".join(inner.left_out)) > max(_LONGEST_NOTE, len(text)) or (whole and not text):
            text, held = with_public_links(whole), "most of it stands outside the message it quotes"
        capture = source.capture(data)
        # Whoever passes an article on is not its outlet, nor is that day its date.
        day = document_day(text) if is_passed_on else sent and sent.date()
        title = split_subject(inner.subject)[1] or envelope.subject
        if is_passed_on and not held and not is_about(title, text, is_typed=not inner.subject):
            title = ""
        document = Document(
            text if is_passed_on else without_lines_naming(envelope.recipients, text),
            source.name,
            capture.sha256,
            title=title,
            published=day or source.place.published,
            lang=source.lang,
            folder_lang=source.place.lang,
            outlet="" if is_passed_on or held else envelope.outlet,
            capture=capture,
            held=held,
        )
        yield FoundArticle(source.topic or source.place.topic, document)
    yield from attached


def _body(message: EmailMessage) -> str:
    """Plain text for choice, but only HTML shows where a forwarded message ends."""

    def text_of(part: MIMEPart | None) -> str:
        text = _text(part) if part else ""
        return quoted_text(text) if part and part.get_content_subtype() == "html" else text

    first, marked = message.get_body(("plain", "html")), text_of(message.get_body(("html",)))
    is_marked = _QUOTED_LINE.search(marked) and innermost(marked).is_passed_on
    rest = (text_of(part) for part in message.iter_attachments() if _is_body(part))
    text = tidy("\n\n".join([marked if is_marked else text_of(first) or marked, *rest]))
    return tidy(_NOTICE.sub("", checked_article_text(text)))


def _is_body(part: MIMEPart) -> bool:
    """Apple Mail goes on writing below an attachment, and Exchange gives such parts names."""
    name = part.get_filename()
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return is_text and bool(not name or re.fullmatch(r"ATT\d+\.\w+", name))


def read_mailbox(source: Source) -> Iterator[Source]:
    def message() -> Iterator[Source]:
        if not any(map(_DELETED.match, takewhile(bytes.strip, lines))):
            path = source.path.with_name("message.eml")
            yield source.inner(path, f"message {count}", b"".join(lines))

    count, lines = 0, list[bytes]()
    size = source.size
    with source.open() as file:
        stream = source.unzipped(file)
        while line := stream.readline(2**20):
            check_expansion(size, stream.tell(), MAX_ARCHIVE_BYTES)
            line = line if count else line.removeprefix(codecs.BOM_UTF8)
            if _NEXT_MESSAGE.match(line[:200]) and not (lines and lines[-1].strip()):
                if count:
                    source.share_read = file.tell() / size
                    yield from message()
                count, lines, held = count + 1, [], 0
            elif not count:
                if line.strip():
                    raise InputError("not a mailbox")
            elif held <= MAX_MARKUP_BYTES:  # One byte more is enough to have it refused.
                lines.append(line[1:] if line.startswith(b">From ") else line)
                held += len(line)
    if not count:
        raise InputError("it is empty")
    yield from message()


@contextmanager
def _parsed(data: bytes) -> Iterator[EmailMessage]:
    """Headers are parsed when they are asked for, and a bad one may raise nearly anything."""
    try:
        yield email.message_from_bytes(
            data.removeprefix(codecs.BOM_UTF8), policy=email.policy.default
        )
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise InputError("a damaged message, or one that is nested too deeply") from error


def _text(part: MIMEPart) -> str:
    payload: Any = part.get_payload(decode=True)
    return decode(payload, part.get_content_charset()) if payload else ""


def _sent(message: EmailMessage) -> datetime | None:
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(str(message["Date"]))
    return None


def _attachments(source: Source, message: EmailMessage) -> Iterator[Source]:
    source.as_archive()
    parts: list[Any] = [message]
    while parts:
        part = parts.pop(0)
        name = PurePosixPath((part.get_filename() or "").replace("\\", "/")).name
        if part is not message and part.get_content_type() == "message/rfc822":
            name, data = "attached.eml", part.get_payload(0).as_bytes()
        elif part.is_multipart():
            parts += part.get_payload()
            continue
        elif name.strip(".") and part.get_content_maintype() != "image" and not _is_body(part):
            data = part.get_payload(decode=True) or b""
        else:
            continue
        yield source.inner(source.path.with_name(name), name, data)
