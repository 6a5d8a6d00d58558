"""Keywords for a topic that was given none."""

from collections import Counter
from collections.abc import Sequence

from tlsdesk.text.words import content_words

_SHARE_OF_HEADLINES = 0.12
_FEWEST_HEADLINES = 3
_MOST = 4


def headline_keywords(headlines: Sequence[str], lang: str) -> list[str]:
    """The few words that many of one language's headlines share."""
    uses = Counter(
        word
        for headline in headlines
        for word in dict.fromkeys(content_words(headline, lang))
        if len(word) > 2 and not word.isdigit()
    )
    enough = max(_FEWEST_HEADLINES, _SHARE_OF_HEADLINES * len(headlines))
    return [word for word, count in uses.most_common(_MOST) if count >= enough]
