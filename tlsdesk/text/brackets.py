"""Brackets, which tokenized corpora write as Treebank's -LRB- and -RRB-."""

import re

_LEFT, _RIGHT = "(?i:-lrb-)", "(?i:-rrb-)"
OPEN, CLOSE = rf"(?:\(|{_LEFT} ?)", rf"(?:\)| ?{_RIGHT})"
_ESCAPED = re.compile("-(?i:l([rsc])b- ?|r([rsc])b-)")
_PAIRS = {"r": "()", "s": "[]", "c": "{}"}


def with_plain_brackets(text: str) -> str:
    """Padded with spaces, so that offsets stay the same."""

    def plain(found: re.Match[str]) -> str:
        pair, width = _PAIRS[(found[1] or found[2]).casefold()], len(found[0])
        return pair[0].rjust(width) if found[1] else pair[1].ljust(width)

    return _ESCAPED.sub(plain, text)


def bracketed(shortest: int, longest: int) -> str:
    return rf"(?:\([^()]{{{shortest},{longest}}}\)|{_LEFT}.{{{shortest},{longest}}}?{_RIGHT})"
