"""Sentence boundaries."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

from tlsdesk.system.resources import language_data
from tlsdesk.text.abbreviations import abbreviations_of
from tlsdesk.text.letters import LOWER_CASE

_WRAP_WIDTHS = range(50, 121)
_OPEN_LINE = re.compile(r"[^.!?:…。\"”»)\s] *$")
# A line with no stops at all is cut too, so that nothing later meets a huge sentence.
_LINE = re.compile(r"[^\n]{1,5000}(?![^\n])|[^\n]{1,5000}(?:[.!?](?!\S)|。)|[^\n]{1,5000}")
# No space need follow these: Chinese and Japanese, Indic, Arabic and Urdu, Armenian, Ethiopic,
# Burmese and Khmer.
_UNSPACED_STOPS = "。｡！？।॥؟۔։።፧။។"
STOPS = f".!?…\u037e{_UNSPACED_STOPS}"
# Closing marks, also after a space as French and tokenised text have them, and footnotes.
_CLOSERS = (
    r"(?:[”’»)\]」』）》›\u200e\u200f]|(?<![。！？])[“‘«]|[\"']|\[\d{1,3}\]"
    r"|\s(?:[»”\")]|''|-RRB-)(?![^\s,.]))*"
)
_OPENERS = r"[\s\"'`“„«»‘‚‹(\[¿¡「『（《—–\u200e\u200f-]{0,8}"
_QUOTATION = re.compile(
    r"“[^“”]{1,800}”|„[^„“”]{1,800}[“”]|«(?<![\w.!?]«)[^«»]{1,800}»|»(?<!\S»)\w[^«»]{1,800}«"
    r"|「[^「」]{1,800}」|『[^『』]{1,800}』|\([^()]{1,800}\)|（[^（）]{1,800}）"
    r"|\"(?<![^\s(\[:—–\u3000-\uffff-]\")[^\s\",.][^\"]{1,800}(?<!\s)\""
    r"|``[^`]{1,800}?''|['‘](?<!\S.)[A-Z](?:[^'‘’]|\b['’]\b){1,800}[.,!?]['’]"
)
_SURELY_GOES_ON = frozenset(",;:،，、。")
# "iPhone", "al-Assad" and the Dutch "'s Avonds" may open a sentence.
_LATE_CAPITAL = re.compile(r"(?:[a-z]{1,2}-?|(?<=['’‘])[stn] )[A-Z]")
# Where a page's paragraphs were joined with no space between them.
_GLUED = re.compile(r"(?:[^\W\d_]|[\u0900-\u0963])+(?![\w@/]|\.\w)")


def unwrap(text: str) -> str:
    """Turn the breaks of text wrapped at a fixed width into spaces. Offsets stay the same."""
    lines = text.split("\n")
    width = max(map(len, lines))
    if width not in _WRAP_WIDTHS:
        return text
    # A line was wrapped if the next line's first word would not have fitted on it.
    wrapped = [
        bool(after.strip()) and len(line) + 1 + len(after.partition(" ")[0]) > width - 2
        for line, after in zip(lines, [*lines[1:], ""], strict=True)
    ]
    open_ends = [bool(_OPEN_LINE.search(line)) for line in lines]
    mid_sentence = sum(w and o for w, o in zip(wrapped, open_ends, strict=True))
    if mid_sentence < max(2, sum(map(bool, lines)) / 4):
        return text
    return "".join(line + (" " if w else "\n") for line, w in zip(lines, wrapped, strict=True))[:-1]


def sentence_spans(text: str, lang: str) -> Iterator[tuple[int, int]]:
    """No sentence crosses a line break, so that a menu never joins the paragraph below it.

    A quotation stays whole, since a sentence from its middle would lose its speaker.
    """
    for found in _LINE.finditer(unwrap(text)):
        line, start = found[0], 0
        for end in (*_ends(line, lang), len(line)):
            if sentence := line[start:end].lstrip():
                first = found.start() + end - len(sentence)
                yield first, first + len(sentence.rstrip())
            start = end


@cache
def _patterns(lang: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    rules = language_data(lang, "prose").get("splitting", {})
    stop = f"[{STOPS}{rules.get('stops', '')}]"
    return (
        re.compile(rf"({stop}(?:{stop}| \.(?!\w))*)({_CLOSERS})(?=({_OPENERS})(.?))"),
        re.compile(rules.get("attribution", "(?!)")),
    )


def _ends(line: str, lang: str) -> Iterator[int]:
    stops, attribution = _patterns(lang)
    start, quotations, has_capitals = 0, None, not line.islower()
    for found in stops.finditer(line):
        stop, closers, gap, first = found.groups()
        end = found.end()
        if found.start() - start < 2 or not _could_open(line, found, has_capitals=has_capitals):
            continue
        if closers[-1:] == '"' and not gap and line.count('"', start, end) % 2:
            end -= 1  # It opens the next sentence.
        if closers and attribution.match(line, end):
            continue
        is_clear = stop != "." or (closers and first.isupper() and closers[-1] not in ")]")
        if is_clear or abbreviations_of(lang).ends_sentence(
            line, start, found.start(), found.start(4)
        ):
            if quotations is None:
                quotations = [edge for each in _QUOTATION.finditer(line) for edge in each.span()]
            at = bisect_left(quotations, end)
            if at % 2 == 0 or quotations[at] == end:
                yield (start := end)


def _could_open(line: str, found: re.Match[str], *, has_capitals: bool) -> bool:
    """Whether what follows a stop could open a sentence."""
    stop, closers, _, first = found.groups()
    if not first or first in _SURELY_GOES_ON:
        return False
    is_lower_case = first in LOWER_CASE and (has_capitals or closers) and stop != "。"
    if is_lower_case and (closers or not _LATE_CAPITAL.match(line, found.start(4))):
        return False
    return line[found.end()].isspace() or stop[-1] in _UNSPACED_STOPS or _is_glued(line, found)


def _is_glued(line: str, stop: re.Match[str]) -> bool:
    before, first = line[max(0, stop.start() - 3) : stop.start()], stop[4]
    if "\u3040" <= first < "\ua000":  # Chinese and Japanese, with Latin stops.
        return stop[1] in "!?" or (stop[1] == "." and before[-1:] >= "\u3040")
    word = _GLUED.match(line, stop.start(4))
    if word is None or "." in before or before[-2:-1].isspace() or before[-1:].isupper():
        return False
    if before[-1:].isdecimal() and not before.isdecimal():
        return False
    return word[0].istitle() or (first.upper() == first.lower() and stop[1] == "." and not stop[2])
