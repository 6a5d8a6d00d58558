"""What a site says in an article's place: paywalls, cookie walls and checks for robots."""

import re
from functools import cache

from tlsdesk.system.resources import LANGUAGES, read_toml
from tlsdesk.text.folding import fold

_LONGEST_NOTICE = 300
_CLOSING_LINES = 6
_LONGEST_WALL, _LONGEST_CHECK = 10_000, 600
_MOST_OF_A_WALL = 0.7
_QUOTATION = re.compile(r'"[^"\n]{1,300}"|«[^»\n]{1,300}»')


@cache
def phrases(name: str) -> re.Pattern[str]:
    """To search folded text with."""
    return re.compile("|".join(map(fold, read_toml(LANGUAGES / "pages.toml")[name])))


def _own_words(text: str) -> str:
    return _QUOTATION.sub("", fold(text))


def is_paywall_notice(text: str, *, is_called_so: bool = False) -> bool:
    said = _own_words(text) if len(text) <= _LONGEST_NOTICE else ""
    is_about_reading = is_called_so or phrases("reading_on").search(said)
    return bool(is_about_reading and phrases("subscribing").search(said))


def before_paywall(lines: list[str]) -> list[str]:
    """Without a closing notice, and the offers that follow it."""
    end = len(lines)
    for at in reversed(range(len(lines))[-_CLOSING_LINES:]):
        if len(lines[at]) > _LONGEST_NOTICE:
            break
        end = at if is_paywall_notice(lines[at]) else end
    return lines[:end]


def wall(text: str) -> str:
    """What the text asks for, if it is a site's demand of its reader and no article."""
    if len(text) > _LONGEST_WALL:
        return ""
    said = _own_words(text)
    if len(said) <= _LONGEST_CHECK and phrases("robot_checks").search(said):
        return "proof of a human reader"
    if not phrases("consent_appeals").search(said):
        return ""
    about_consent = sum(map(len, filter(phrases("consent_words").search, said.split("\n"))))
    return "consent to cookies" if about_consent >= _MOST_OF_A_WALL * len(said) else ""
