"""Keywords for a topic that was given none."""

import re
from collections import Counter
from collections.abc import Sequence

from tlsdesk.text.words import content_words

_SHARE_OF_HEADLINES = 0.12
_FEWEST_HEADLINES = 3
_MOST = 4
_TOO_SHORT_A_NAME = 3


def headline_keywords(headlines: Sequence[str], lang: str) -> list[str]:
    """The few words that many of one language's headlines share."""
    uses = Counter(
        word
        for headline in headlines
        for word in dict.fromkeys(content_words(headline, lang))
        if len(word) > 2 and not word.isdigit()
    )
    enough = max(_FEWEST_HEADLINES, _SHARE_OF_HEADLINES * len(headlines))
    common = [(word, count) for word, count in uses.most_common(_MOST) if count >= enough]
    spellings = Counter(word for line in headlines for word in re.findall(r"\w+", line)[1:])

    def is_name(word: str) -> bool:
        return len(word) > _TOO_SHORT_A_NAME and spellings[word.title()] > spellings[word]

    # Where a name leads, "president" and "protests" are those of any country.
    is_led_by_a_name = bool(common) and is_name(common[0][0])
    return [word for word, _ in common if is_name(word) or not is_led_by_a_name]
