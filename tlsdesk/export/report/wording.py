"""A report's fixed labels, dates and numbers, in the report's language."""

from datetime import date
from functools import cache

from babel.dates import format_skeleton
from babel.numbers import format_decimal

from tlsdesk.domain.colours import colour_of_language
from tlsdesk.domain.languages import format_day, is_right_to_left, language_name, locale_of
from tlsdesk.domain.models import is_rough
from tlsdesk.domain.timeline.entry_dates import EntryDate
from tlsdesk.domain.timeline.news import KINDS
from tlsdesk.domain.timeline.timelines import Entry, Status, Timeline, TimelineKind
from tlsdesk.system.resources import RESOURCES, language_data, read_toml

_COMMAS = {"ar": "، ", "zh": "、"}


class Wording:
    """Where a language has no labels, they are in English. Its dates are still its own."""

    def __init__(self, lang: str) -> None:
        own = language_data(lang, "report")
        self.timeline_lang = lang
        self.lang = lang if own else "en"
        self.rtl = is_right_to_left(self.lang)
        self.labels: dict[str, str] = own or language_data("en", "report")

    def __getitem__(self, label: str) -> str:
        return self.labels[label]

    def language(self, lang: str) -> str:
        return capitalized(language_name(lang, self.lang))

    def languages(self, langs: list[str]) -> str:
        comma = _COMMAS.get(self.lang, ", ")
        return capitalized(comma.join(language_name(lang, self.lang) for lang in langs))

    def number(self, count: int) -> str:
        return format_decimal(count, locale=locale_of(self.lang))

    def day(self, day: date) -> str:
        return format_day(day, self.timeline_lang)

    def period(self, first: date, last: date) -> str:
        return EntryDate(first, until=last if last > first else None).spelled(self.timeline_lang)

    def date_part(self, day: date, skeleton: str) -> str:
        return format_skeleton(skeleton, day, locale=locale_of(self.timeline_lang))

    def extract(self, shown: int, total: int) -> str:
        if shown >= total:
            return self.number(shown)
        return self["extract"].format(shown=self.number(shown), total=self.number(total))

    def standing(self, timeline: Timeline) -> str:
        """Whose work it is. A note or a new date is no verdict on an entry's words."""
        if timeline.kind == TimelineKind.GROUND_TRUTH:
            return self["ground_truth"]
        judged = [
            (entry.status != Status.PROPOSED or entry.edited) and not entry.in_conflict
            for entry in timeline.entries
        ]
        return self["reviewed" if all(judged) else "partly_reviewed" if any(judged) else "draft"]

    def flag(self, entry: Entry) -> str:
        return self[entry.status] if entry.status in (Status.DISPUTED, Status.REJECTED) else ""

    def translation(self, entry: Entry) -> str:
        source = entry.translated_from or next((c.lang for c in entry.citations), "und")
        translated = self["translated_from"].format(language=language_name(source, self.lang))
        doubts = {
            "rough": is_rough(entry.translated_by),
            "doubtful": entry.fault,
            "unreviewed": entry.unreviewed,
        }
        return " – ".join([translated, *(self[key] for key in doubts if doubts[key])])

    def marks(self, entry: Entry, kind: TimelineKind) -> list[str]:
        """Every way in which the line is not simply what its source says."""
        marks = [self["machine_written"]] if entry.written_by else []
        marks += [self[entry.novelty]] if entry.novelty in KINDS else []
        if entry.translated_by:
            marks.append(self.translation(entry))
        elif entry.lang != self.timeline_lang:
            language = language_name(entry.lang, self.lang)
            marks.append(self["not_translated"].format(language=language))
        is_changed = (entry.edited and not entry.written_by) or entry.is_redated
        if is_changed and (kind != TimelineKind.GROUND_TRUTH or entry.translated_by):
            marks.append(self["edited"])
        if any(citation.lost for citation in entry.citations):
            marks.append(self["lost"])
        return marks


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def language_colour(lang: str) -> str:
    return colour_of_language(lang, read_toml(RESOURCES / "themes" / "light.toml")["languages"])
