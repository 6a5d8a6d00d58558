"""When to translate, and what (Magdeska, 2021, 5.3).

The thesis translates or summarizes every day before it picks some. Picking does not read the
text, so doing that work for the picked days alone gives the same timeline.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tlsdesk.timeline.candidates import Candidate

Days = Sequence[Sequence[Candidate]]


@dataclass(frozen=True)
class Stages:
    target: str
    choose: Callable[[Days], Days]
    """Each day's best sentences."""
    translate: Callable[[Days], Days]
    can_translate: Callable[[str], bool]


def _only(days: Days, lang: str) -> Days:
    return [[candidate for candidate in day if candidate.lang == lang] for day in days]


def late_all(days: Days, stages: Stages) -> Days:
    """Choose across languages, then translate. What can't be translated is a last resort."""
    readable = (
        [c for c in day if c.lang == stages.target or stages.can_translate(c.lang)] for day in days
    )
    return stages.choose([some or day for some, day in zip(readable, days, strict=True)])


def late_target(days: Days, stages: Stages) -> Days:
    """Choose across languages, and keep what is in the target; failing that, its best sentence."""
    kept, own = _only(stages.choose(days), stages.target), stages.choose(_only(days, stages.target))
    return [some or best[:1] for some, best in zip(kept, own, strict=True)]


def target_only(days: Days, stages: Stages) -> Days:
    return stages.choose(_only(days, stages.target))


def early(days: Days, stages: Stages) -> Days:
    return stages.choose(stages.translate(days))


def mid(days: Days, stages: Stages) -> Days:
    """Summarize each language apart, and join the translated summaries."""
    languages = {candidate.lang for day in days for candidate in day}
    in_order = sorted(languages, key=lambda lang: (lang != stages.target, lang))
    summaries = [stages.choose(_only(days, lang)) for lang in in_order]
    return stages.translate(
        [[c for part in day for c in part] for day in zip(*summaries, strict=True)]
    )


def mid_further(days: Days, stages: Stages) -> Days:
    return stages.choose(mid(days, stages))


class Strategy(NamedTuple):
    compose: Callable[[Days, Stages], Days]
    pools_dates: bool = True
    uses_other_sentences: bool = True
    translates_first: bool = False


STRATEGIES = {
    "late-all": Strategy(late_all),
    "late-tgt": Strategy(late_target, uses_other_sentences=False),
    "single": Strategy(target_only, pools_dates=False, uses_other_sentences=False),
    "multilingual-dates": Strategy(target_only, uses_other_sentences=False),
    "early": Strategy(early, translates_first=True),
    "mid": Strategy(mid, translates_first=True),
    "mid-further": Strategy(mid_further, translates_first=True),
}
