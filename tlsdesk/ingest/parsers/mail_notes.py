"""Signs that a message holds someone's own words, and not only an article."""

import re
from collections.abc import Iterable
from email.message import EmailMessage
from email.utils import getaddresses, parseaddr
from statistics import median
from typing import NamedTuple

import regex

from tlsdesk.domain.languages import UNKNOWN_LANGUAGE
from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.parsers.mail_threads import WORDS, Message, split_subject
from tlsdesk.text.decoding import tidy
from tlsdesk.text.folding import fold
from tlsdesk.text.language import identify_language
from tlsdesk.text.links import EMAIL_ADDRESS
from tlsdesk.text.words import terms, words

_PUBLISHER = re.compile(rf"{WORDS['publishers']}[@+.-]", re.I)
_PERSONAL_HOST = re.compile(WORDS["personal_hosts"])
_QUOTATION = re.compile(r"""[“„«「"].*?(?:[”“»」"]|$)|(?<!\w)[‘'].{0,500}?[’'](?!\w)""")
_LINK = re.compile(r"<?https?://\S+")
_GREETING = re.compile(rf"(?:{WORDS['greetings']})(?:[ ,]+[\w.]+){{0,2}} ?[,!:.，]?$", re.I)
_REMARK = re.compile(rf"\b(?:{WORDS['remarks']})\b|^--$", re.I)
_LAST_REMARK = re.compile(rf"\b(?:{WORDS['last_remarks']})\b|\?$|^[\[(*]", re.I)
_INSERTION = re.compile(r"\[[^\]]{25,400}\]|\b[A-Z]{2,3}>|\[[A-Z]{2,3}[:\]]")
_SENTENCE_END = regex.compile(r"""[\p{STerm}…][\p{Pe}\p{Pf}\p{Pi}"' ]*$""")
_NAME = regex.compile(r"\p{Ll} \p{Lu}")
_GAP = re.compile(r"\n+")
_SHORT = 0.75
_WORDS_OF_A_PARAGRAPH = 6
_WRAPPED_WIDTH = 80


class Envelope(NamedTuple):
    subject: str
    is_passed_on: bool
    is_bulk: bool
    name: str
    address: str
    recipients: list[tuple[str, str]]

    @classmethod
    def of(cls, message: EmailMessage) -> "Envelope":
        has_prefix, subject = split_subject(one_line(message["Subject"]))
        name, address = parseaddr(str(message["From"] or ""))
        answers = any(message[h] for h in ("In-Reply-To", "References", "X-Forwarded-Message-Id"))
        # A list that can be posted to carries people's own messages.
        is_listed = (message["List-Unsubscribe"] or message["List-Id"]) and not message["List-Post"]
        is_bulk = bool(is_listed)
        recipients = getaddresses([str(message[h]) for h in ("To", "Cc") if message[h]])
        is_passed_on = has_prefix or (answers and not is_bulk)
        return cls(subject, is_passed_on, is_bulk, name, address, recipients)

    @property
    def outlet(self) -> str:
        return one_line(self.name if self.name and "@" not in self.name else _host(self.address))

    @property
    def is_own_mailbox(self) -> bool:
        """As "Jo Doe <jdoe@…>" is."""
        names, mailbox = words(fold(self.name)), self.address.casefold().partition("@")[0]
        is_named = any(len(n) > 2 and n in mailbox and n not in _host(self.address) for n in names)
        return len(names) > 1 and is_named and not _PUBLISHER.match(self.address)

    def is_of_a_person(self, address: str) -> bool:
        """Told by its host: a colleague's, or one that gives mailboxes to anyone."""
        others = [a for _, a in self.recipients] if address == self.address else [self.address]
        host = _host(address)
        is_personal = host in map(_host, others) or _PERSONAL_HOST.fullmatch(host)
        return bool(address and is_personal and not _PUBLISHER.match(address))


def _host(address: str) -> str:
    return address.rpartition("@")[2].casefold()


def doubt(envelope: Envelope, inner: Message, text: str, *, has_attachments: bool) -> str:
    """Why the text may hold a note, if it may."""
    people = [name for name, _ in envelope.recipients]
    if inner.is_passed_on:
        people.append(envelope.name)
        writer = "".join(EMAIL_ADDRESS.findall(inner.sender)[-1:])
        if split_subject(inner.subject)[0]:
            return "the message that it quotes is itself a forward or a reply"
    elif envelope.is_passed_on:
        return "it is a forward or a reply, and nothing shows where the article starts"
    elif envelope.is_bulk:
        return ""
    elif has_attachments:
        return "it may be a note on its attachments"
    else:
        writer = envelope.address
    if inner.doubt:
        return inner.doubt
    if envelope.is_of_a_person(writer) or (envelope.is_own_mailbox and not inner.is_passed_on):
        return "it was written by a person, not sent by a publisher"
    # A reply goes to the publisher, whose name the article may well hold.
    names = {word for name in people if name not in inner.sender for word in words(name)}
    return _personal_sign(text, filter(str.istitle, names), is_passed_on=inner.is_passed_on)


def is_about(subject: str, text: str, *, is_typed: bool) -> bool:
    """Whoever passes a message on may type over its subject, or add to it."""
    lang = identify_language(text)
    said = set(terms(subject, lang))
    return len(said.intersection(terms(text, lang))) >= len(said) * (1 if is_typed else 0.75) > 0


def without_lines_naming(recipients: list[tuple[str, str]], text: str) -> str:
    """A newsletter's foot says whom it was sent to."""
    addresses = [address.casefold() for _, address in recipients if "@" in address]
    lines = text.split("\n")
    return tidy("\n".join(x for x in lines if not any(a in x.casefold() for a in addresses)))


def _personal_sign(text: str, people: Iterable[str], *, is_passed_on: bool) -> str:
    """The first that it shows, or nothing. `people` are the names of those who sent and got it."""
    paragraphs = _paragraphs(_LINK.sub("", text))
    lang = identify_language(text)
    unquoted = [_QUOTATION.sub("", paragraph) for paragraph in paragraphs]
    lines = [line.strip() for line in text.split("\n")]
    if any(map(_GREETING.match, lines)) or "--" in lines:
        return "it has a greeting or a signature"
    if any(re.search(rf"\b{re.escape(name)}\b", text) for name in people):
        return "it names its sender or its recipient"
    for paragraph in unquoted:
        own = identify_language(paragraph, lang)
        if _REMARK.search(paragraph) or _INSERTION.search(paragraph) or _speaks(paragraph, own):
            return "part of it reads like a personal remark"
        is_foreign = own not in (lang, UNKNOWN_LANGUAGE)
        if is_passed_on and is_foreign and len(words(paragraph)) >= _WORDS_OF_A_PARAGRAPH:
            return "part of it is in another language"
    if not (is_passed_on and paragraphs):
        return ""
    if EMAIL_ADDRESS.search(text):
        return "it holds an e-mail address"
    *above, last = paragraphs
    is_unrelated = set(terms(last, lang)).isdisjoint(terms(" ".join(above), lang))
    # An article's own last paragraph may take up something new too, but at its usual length.
    is_odd = above and (len(last) < _SHORT * median(map(len, above)) or _NAME.search(last))
    gaps = list(map(len, _GAP.findall(text)))
    is_apart = (is_unrelated and is_odd) or (len(gaps) > 1 and gaps[-1] > max(gaps[:-1]))
    if is_apart or _LAST_REMARK.search(unquoted[-1]) or not _SENTENCE_END.search(last):
        return "its end may be a note or a signature"
    return ""


def _paragraphs(text: str) -> list[str]:
    """A short line ends one, and so does one too long to have been wrapped."""
    found: list[list[str]] = [[]]
    for line in map(str.strip, text.split("\n")):
        found[-1].append(line)
        if not _WRAPPED_WIDTH // 2 < len(line) <= _WRAPPED_WIDTH:
            found.append([])
    joined = (" ".join(lines).strip() for lines in found)
    return [paragraph for paragraph in joined if any(map(str.isalnum, paragraph))]


def _speaks(paragraph: str, lang: str) -> bool:
    pattern = WORDS["persons"].get(lang)
    lowered = re.sub(r"\b(\w)(?=[^\W\dA-ZÀ-Þ])|\b[JЯ]\b", lambda found: found[0].lower(), paragraph)
    return bool(pattern and regex.search(rf"\b(?:{pattern})\b", lowered))
