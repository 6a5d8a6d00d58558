"""When to translate, and what (Magdeska, 2021, 5.3).

The thesis translates or summarizes every day before it picks some. Picking does not read the
text, so doing that work for the picked days alone gives the same timeline.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tlsdesk.timeline.candidates import Day

Days = Sequence[Day]


@dataclass(frozen=True)
class Steps:
    target: str
    choose: Callable[[Days], Days]
    """Each day's best sentences."""
    translate: Callable[[Days], Days]
    can_translate: Callable[[str], bool]


def _only(days: Days, lang: str) -> Days:
    return [[candidate for candidate in day if candidate.lang == lang] for day in days]


def late_all(days: Days, steps: Steps) -> Days:
    """Choose across languages, then translate. What can't be translated is a last resort."""
    readable = (
        [c for c in day if c.lang == steps.target or steps.can_translate(c.lang)] for day in days
    )
    return steps.choose([some or day for some, day in zip(readable, days, strict=True)])


def late_target(days: Days, steps: Steps) -> Days:
    """Choose across languages, and keep what is in the target; failing that, its best sentence."""
    kept, own = _only(steps.choose(days), steps.target), steps.choose(_only(days, steps.target))
    return [some or best[:1] for some, best in zip(kept, own, strict=True)]


def target_only(days: Days, steps: Steps) -> Days:
    return steps.choose(_only(days, steps.target))


def early(days: Days, steps: Steps) -> Days:
    return steps.choose(steps.translate(days))


def mid(days: Days, steps: Steps) -> Days:
    """Summarize each language apart, and join the translated summaries."""
    languages = {candidate.lang for day in days for candidate in day}
    in_order = sorted(languages, key=lambda lang: (lang != steps.target, lang))
    summaries = [steps.choose(_only(days, lang)) for lang in in_order]
    return steps.translate(
        [[c for part in day for c in part] for day in zip(*summaries, strict=True)]
    )


def mid_further(days: Days, steps: Steps) -> Days:
    return steps.choose(mid(days, steps))
