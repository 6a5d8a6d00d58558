"""The innermost message of a forward or a reply, without what people wrote around it."""

import re
from dataclasses import dataclass, field
from itertools import dropwhile

from tlsdesk.ingest.parsers.markup import parse_html, shown_text
from tlsdesk.system.resources import RESOURCES, read_toml
from tlsdesk.text.links import EMAIL_ADDRESS

WORDS = read_toml(RESOURCES / "mail.toml")

_TAG = rf"[\[(*{{<]+ ?(?:{WORDS['tags']}) ?[\])*}}>]+:?|(?:{WORDS['tags']}) ?[:-]"
_PREFIX = rf"\[?(?:{WORDS['prefixes']})\.? ?(?:[\[(^]\d+[\])]?)? ?[:：]"
_ANY_TAG = rf"\[[^\]]{{0,60}}\]|\([^)]{{0,60}}\)|\*+[^*]{{1,30}}\*+|{_TAG}"
_PASSED_ON = re.compile(rf"(?:(?>{_PREFIX}|{_ANY_TAG}) ?){{0,30}}{_PREFIX}|.*(?=\(fwd\)$)", re.I)
_TAGS = re.compile(rf"(?:(?:{_TAG}) ?)*", re.I)
_LABELS = "|".join(f"(?P<{name}>{labels})" for name, labels in WORDS["labels"].items())
_HEADER = re.compile(rf"[* \t]{{0,8}}(?:{_LABELS})[*\s]{{0,3}}[:：]\*?\s*(?P<value>.*)", re.I)
_ANY_HEADER = re.compile(r"[* ]{0,8}\w[\w .-]{0,20}[:：].*")
_SEPARATOR = re.compile(rf"[-_=—*\s]*(?:{WORDS['separators']})(?:[-_=—*\s:：]*|\s*--.*)", re.I)
_WROTE = re.compile(WORDS["wrote"], re.I)
_MOMENT = re.compile(r"(?=.*\d{4}|.*\d[./]\d\d?[./]\d).*\d[:h]\d\d")
_QUOTE_MARK = re.compile(r" {0,3}> ?")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_QUOTING = re.compile("gmail_quote|yahoo_quoted|moz-forward-container|protonmail_quote")
_OPENS, _MAY_OPEN, _CLOSES = "\U000f0000", "\U000f0001", "\U000f0002"
_LONGEST_MARK = 400
_WRAPPED_LINES = 6
_WRAPPED_FROM = 60
_MOST_MESSAGES = 60


def split_subject(subject: str) -> tuple[bool, str]:
    """Whether it is of a forward or a reply, and what is left without prefixes and tags."""
    subject = _DIRECTION_MARKS.sub("", subject)[:1000]
    found = _PASSED_ON.match(subject)
    rest = subject[found.end() :].strip() if found else subject
    return bool(found), _TAGS.sub("", rest, count=1)


def quoted_text(markup: str) -> str:
    """HTML as plain mail would have it, with `>` before what it quotes of another message."""
    tree = parse_html(markup)
    for element in list(tree.iter("blockquote", "div")):
        is_quote = element.get("type") == "cite" or _QUOTING.search(element.get("class", ""))
        if is_quote or element.tag == "blockquote":
            element.text = f"{_OPENS if is_quote else _MAY_OPEN}{element.text or ''}"
            element.tail = f"{_CLOSES}{element.tail or ''}"
    lines: list[str] = []
    depths = [0]
    for part in map(str.strip, re.split(f"([{_OPENS}-{_CLOSES}\n])", shown_text(tree))):
        if part == _CLOSES:
            depths = depths[:-1] or [0]
        elif part in (_OPENS, _MAY_OPEN):
            # An article has block quotations of its own.
            is_quote = part == _OPENS or _attributes("".join(lines[-1:]), is_above_quote=False)
            depths.append(depths[-1] + is_quote)
        elif part:
            lines.append("> " * depths[-1] + part)
    return "\n".join(lines)


@dataclass(slots=True)
class Message:
    lines: list[str]
    is_passed_on: bool = False
    """Its text was found within another message."""
    subject: str = ""
    sender: str = ""
    doubt: str = ""
    left_out: list[str] = field(default_factory=list)


def innermost(text: str) -> Message:
    message = Message(text.split("\n"))
    for _ in range(_MOST_MESSAGES):
        lines = message.lines
        quote = next((at for at, line in enumerate(lines) if _QUOTE_MARK.match(line)), len(lines))
        if (start := _below_mark(message, quote)) is not None:
            message.is_passed_on = True
            message.left_out += lines[:start]
            message.lines = list(dropwhile(lambda line: not line.strip(" _-"), lines[start:]))
        elif quote < len(lines):
            _enter_quote(message, quote)
        else:
            return message
    message.doubt = "it holds too many messages within one another"
    return message


def looks_like_mail(text: str) -> bool:
    """Of a message that was printed, or saved in some other format."""
    lines = text.split("\n")
    found = (_known_headers(lines, at)[1] for at, line in enumerate(lines) if ":" in line[:30])
    return any("sender" in headers and "subject" in headers for headers in found)


def _enter_quote(message: Message, first: int) -> None:
    lines = message.lines
    last = max(at for at, line in enumerate(lines) if _QUOTE_MARK.match(line))
    quoted = [line[mark.end() :] for line in lines if (mark := _QUOTE_MARK.match(line))]
    within = [line for line in lines[first:last] if line and not _QUOTE_MARK.match(line)]
    # With no "wrote:" or headers to say whose it is, an article may itself be quoting.
    opening = Message([line.lstrip("> ") for line in quoted[:_WRAPPED_LINES]])
    is_announced = (message.is_passed_on and first == 0) or _below_mark(opening, len(opening.lines))
    if not is_announced:
        message.doubt = "it quotes text without saying whose it is"
        message.lines = [line.lstrip("> ") for line in lines]
        return
    if within:
        message.doubt = "someone has written between the quoted lines"
    message.left_out += [*lines[:first], *within, *lines[last + 1 :]]
    message.lines = list(dropwhile(lambda line: not line, quoted))


def _below_mark(message: Message, stop: int) -> int | None:
    """Where the next message starts, after the first line or block that announces one."""
    lines = message.lines
    for at in range(stop):
        if not (line := _plain(lines[at])):
            continue
        end, headers = _known_headers(lines, at)
        if "sender" in headers and len(headers) > 1:
            message.sender, message.subject = headers["sender"], headers.get("subject", "")
            return end
        wrapped = " ".join(map(_plain, lines[max(0, at - 2) : at + 1]))
        is_above_quote = stop < len(lines) and stop - at < 4 and not any(lines[at + 1 : stop])
        if end := _unknown_headers(lines, at):
            message.sender, message.subject = line, ""
        elif _SEPARATOR.fullmatch(line):
            end, message.sender, message.subject = at + 1, "", ""
        elif _attributes(wrapped, is_above_quote=is_above_quote):
            end, message.sender, message.subject = at + 1, wrapped, ""
        if end:
            return end
    return None


def _plain(line: str) -> str:
    return _DIRECTION_MARKS.sub("", line[:_LONGEST_MARK]).strip()


def _attributes(line: str, *, is_above_quote: bool) -> bool:
    """Whether it ends as "On Monday at 9:00, Jo wrote:". News says who wrote what, too."""
    if not line.endswith((":", "：")):
        return False
    has_address, has_time = bool(EMAIL_ADDRESS.search(line)), bool(_MOMENT.match(line))
    if _WROTE.search(line):
        return has_address or has_time or is_above_quote
    return has_address and (has_time or is_above_quote)


def _known_headers(lines: list[str], first: int) -> tuple[int, dict[str, str]]:
    """The end of the block that starts there, and its values. Long ones run over several lines."""
    headers: dict[str, str] = {}
    end, name = first, ""
    for at in range(first, len(lines)):
        line = _plain(lines[at])
        if found := _HEADER.fullmatch(line):
            name = next(label for label in WORDS["labels"] if found[label])
            if name != "other" and name in headers:
                break
            headers[name], end = found["value"], at + 1
        elif not name or (not line and at > end):
            break
        elif line:
            below = [_plain(other) for other in lines[at + 1 : at + _WRAPPED_LINES]]
            is_last = not any(below[:1]) and at + 1 < len(lines)
            is_cut = len(lines[at - 1]) >= _WRAPPED_FROM > len(line) - 20
            is_list = name == "other" and (";" in line or "@" in line or not headers[name])
            goes_on = "" not in below[:1] and any(map(_HEADER.fullmatch, below))
            if at > end or not (is_list or (is_cut and (is_last or goes_on)) or not headers[name]):
                break
            headers[name], end = f"{headers[name]} {line}".strip(), at + 1
    return end, headers


def _unknown_headers(lines: list[str], first: int) -> int:
    """The end of a block in a language whose labels are not listed, or 0."""
    end = first
    while end < min(len(lines), first + 12) and _ANY_HEADER.fullmatch(_plain(lines[end])):
        if len(headers := _known_headers(lines, end)[1]) > 1 and "sender" in headers:
            return 0
        end += 1
    block = [_plain(line) for line in lines[first:end]]
    is_mail = any(EMAIL_ADDRESS.search(line) or _MOMENT.match(line) for line in block)
    return end if len(block) > 2 and is_mail else 0
