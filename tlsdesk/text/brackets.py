"""Patterns for round brackets, which tokenized corpora write as Treebank's -LRB- and -RRB-."""

_LEFT, _RIGHT = "(?i:-lrb-)", "(?i:-rrb-)"
OPEN, CLOSE = rf"(?:\(|{_LEFT} ?)", rf"(?:\)| ?{_RIGHT})"


def bracketed(shortest: int, longest: int) -> str:
    return rf"(?:\([^()]{{{shortest},{longest}}}\)|{_LEFT}.{{{shortest},{longest}}}?{_RIGHT})"
