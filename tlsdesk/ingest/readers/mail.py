"""E-mail, and pages saved as MHTML, which is the same format."""

import email
import email.policy
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from email.message import EmailMessage, MIMEPart
from email.utils import parseaddr, parsedate_to_datetime
from pathlib import PurePosixPath
from typing import Any

from tlsdesk.domain.corpus.documents import Document
from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.files.compression import MAX_ARCHIVE_BYTES, Allowance, check_expansion
from tlsdesk.ingest.files.source import MAX_MARKUP_BYTES, Source, checked_article_text
from tlsdesk.ingest.findings import Finding, FoundArticle
from tlsdesk.ingest.parsers.bylines import document_day
from tlsdesk.ingest.parsers.markup import one_line, parse_html, shown_text
from tlsdesk.ingest.readers.markup_files import read_html
from tlsdesk.text.decoding import decode, tidy

_PASSED_ON = re.compile(r"(?:(?:fwd?|re|tr|rv|wg|aw|enc|i|r) ?: ?)+", re.I)
_HEADER_BLOCK = re.compile(r"(?:^[>* ]{0,8}\w[\w -]{0,20}[:：].*\n){2,}", re.MULTILINE)
_LONGEST_PREAMBLE = 10_000
_COVER_NOTE = 300
_NEXT_MESSAGE = re.compile(rb"From \S+ .*\d{4}")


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
        body = message.get_body(("plain", "html"))
        text = _text(body) if body else ""
        if body and body.get_content_subtype() == "html":
            text = shown_text(parse_html(text))
        subject, sent = one_line(message["Subject"]), _sent(message)
        name, address = parseaddr(str(message["From"] or ""))
        recipients = str(message["To"] or "").casefold()
        attached = list(_attachments(source, message))
    text = checked_article_text(tidy(text))
    if len(text) > _COVER_NOTE or not attached:
        # Whoever passes an article on is not its outlet, nor is that day its date.
        passed_on = _PASSED_ON.match(subject)
        capture = source.capture(data)
        day = document_day(text) if passed_on else sent and sent.date()
        is_own = passed_on or (address and address.casefold() in recipients)
        document = Document(
            _below_headers(text) if passed_on else text,
            source.name,
            capture.sha256,
            title=subject[passed_on.end() if passed_on else 0 :],
            published=day or source.place.published,
            lang=source.lang,
            folder_lang=source.place.lang,
            outlet="" if is_own else one_line(name or address.rpartition("@")[2]),
            capture=capture,
        )
        yield FoundArticle(source.topic or source.place.topic, document)
    yield from attached


def _below_headers(text: str) -> str:
    """Above a forwarded article stand the sender's own note, and people's addresses."""
    blocks = [b for b in _HEADER_BLOCK.finditer(text, 0, _LONGEST_PREAMBLE) if "@" in b[0]]
    return tidy(text[blocks[-1].end() :]) if blocks else text


def read_mailbox(source: Source) -> Iterator[Source]:
    def message() -> Source:
        return source.inner(
            source.path.with_name("message.eml"), f"message {count}", b"".join(lines)
        )

    count, lines = 0, list[bytes]()
    size = source.size
    with source.open() as file:
        stream = source.unzipped(file)
        while line := stream.readline(2**20):
            check_expansion(size, stream.tell(), MAX_ARCHIVE_BYTES)
            if _NEXT_MESSAGE.match(line[:200]) and not (lines and lines[-1].strip()):
                if count:
                    source.share_read = file.tell() / size
                    yield message()
                count, lines, held = count + 1, [], 0
            elif not count:
                if line.strip():
                    raise InputError("not a mailbox")
            elif held <= MAX_MARKUP_BYTES:  # One byte more is enough to have it refused.
                lines.append(line[1:] if line.startswith(b">From ") else line)
                held += len(line)
    if not count:
        raise InputError("it is empty")
    yield message()


@contextmanager
def _parsed(data: bytes) -> Iterator[EmailMessage]:
    """Headers are parsed when they are asked for, and a bad one may raise nearly anything."""
    try:
        yield email.message_from_bytes(
            data.removeprefix(b"\xef\xbb\xbf"), policy=email.policy.default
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
    source.allowance = source.allowance or Allowance(source.size)
    parts: list[Any] = [message]
    while parts:
        part = parts.pop(0)
        name = PurePosixPath((part.get_filename() or "").replace("\\", "/")).name
        if part is not message and part.get_content_type() == "message/rfc822":
            name, data = "attached.eml", part.get_payload(0).as_bytes()
        elif part.is_multipart():
            parts += part.get_payload()
            continue
        elif name.strip(".") and part.get_content_maintype() != "image":
            data = part.get_payload(decode=True) or b""
        else:
            continue
        yield source.inner(source.path.with_name(name), name, data)
