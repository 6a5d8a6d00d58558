"""A report in words, for the formats that people read. They differ only in how they set it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby

from tlsdesk.domain.corpus.articles import ArticleHeader, Precision
from tlsdesk.domain.languages import is_right_to_left
from tlsdesk.domain.timeline.exports import Grouping, Layout
from tlsdesk.domain.timeline.figures import Bound
from tlsdesk.domain.timeline.news import KINDS
from tlsdesk.domain.timeline.support import Press, Stance, Version
from tlsdesk.domain.timeline.timelines import Citation, Entry, Status, TimelineKind
from tlsdesk.export.report.report import Report
from tlsdesk.export.report.wording import Wording, capitalized, language_colour
from tlsdesk.export.safe_text import inline
from tlsdesk.text.links import host

_LONGEST_TITLE = 300
_FEWEST_DATES_A_MONTH = 1.5
# Room, as so many letters of an entry.
_LETTERS_ON_TWO_PAGES, _LETTERS_AROUND_AN_ENTRY = 9500, 170
_LETTERS_OF_A_HASH, _LETTERS_OF_A_MAP = 60, 1800
_SIGNS = {Bound.LEAST: "≥", Bound.MORE: ">", Bound.ABOUT: "≈", Bound.MOST: "≤"}


@dataclass(frozen=True)
class Run:
    text: str
    lang: str
    rtl: bool


@dataclass(frozen=True)
class Source:
    number: int
    title: Run
    outlet: str
    details: list[str]
    """Its date, its language and, where it has no link, its file's name."""
    url: str
    site: str
    """What stands for the link where there is no room for it."""
    sha256: str
    """Empty where hashes are switched off."""

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.title.text, self.outlet, *self.details]))


@dataclass(frozen=True)
class Quote:
    run: Run
    source: int


@dataclass(frozen=True)
class Voice:
    """One language's press on one entry."""

    lang: str
    name: str
    colour: str
    count: int
    absence: str
    """Why it has nothing to say, if so."""
    said: "Line | None"


@dataclass(frozen=True)
class Side:
    """A row of the table of what the sources disagree on."""

    cells: list[str]
    """What about, its figure or day, its language and its date."""
    source: int


@dataclass(frozen=True)
class Line:
    run: Run
    sources: list[int]
    quotes: list[Quote]
    flag: str
    """Disputed or rejected."""
    marks: list[str]
    original: Run | None
    note: str
    voices: list[Voice]
    sides: list[Side]

    @property
    def reported_in(self) -> list[Voice]:
        return [voice for voice in self.voices if voice.count]

    @property
    def languages(self) -> list[str]:
        """Those that it cites, and those that reported it."""
        cited = (quote.run.lang for quote in self.quotes)
        return list(dict.fromkeys([*cited, *(voice.lang for voice in self.reported_in)]))

    @property
    def cited(self) -> str:
        return f" [{', '.join(map(str, self.sources))}]" if self.sources else ""

    @property
    def remarks(self) -> str:
        counts = (f"{voice.name} {voice.count}" for voice in self.reported_in)
        return " · ".join(filter(None, [self.flag, *counts, *self.marks]))

    @property
    def differences(self) -> list[tuple[str, int]]:
        """The sides in one run of text: each is some words, and the source that follows them."""
        found: list[tuple[str, int]] = []
        for about, sides in groupby(self.sides, lambda side: side.cells[0]):
            for place, side in enumerate(sides):
                lead = ", " if place else f"{'; ' * bool(found)}{about} "
                found.append((lead + side.cells[1], side.source))
        return found


@dataclass(frozen=True)
class Dated:
    date: str
    iso: str
    lines: list[Line]


@dataclass(frozen=True)
class Section:
    heading: str
    dates: list[Dated]


@dataclass(frozen=True)
class TitleBlock:
    title: str
    kind: str
    period: str
    languages: str
    author: str
    handling: str
    facts: list[tuple[str, str]]
    remark: str
    """What a reader must know before the first entry."""


def title_of(report: Report) -> str:
    topic = capitalized(report.timeline.topic.replace("_", " "))
    if report.timeline.name and report.timeline.kind != TimelineKind.GROUND_TRUTH:
        topic += f": {report.timeline.name}"
    if any(entry.novelty in KINDS for entry in report.timeline.entries):
        topic += f" – {Wording(report.timeline.lang)['update']}"
    return inline(report.options.title) or inline(topic)


def run_of(text: str, lang: str) -> Run:
    return Run(inline(text), lang, is_right_to_left(lang))


class Content:
    """Sources are numbered as lines are asked for, so ask in reading order, and for them last."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.words = Wording(report.timeline.lang)
        if report.is_briefing:
            self.words.labels = self.words.labels | {"timeline": self.words["briefing"]}
        self.has_counts = not (report.is_briefing or report.options.layout == Layout.COMPACT)
        """Whether entries say how many articles of each language report them."""
        self._numbers: dict[int, int] = {}
        self.entries_set: list[Entry] = []

    def title_block(self) -> TitleBlock:
        report, words = self.report, self.words
        sizes = report.background.corpus().sizes
        languages, author = words.languages(list(sizes)), inline(report.options.author)
        facts = [
            (words["author"], author),
            (words["languages"], languages),
            (words["articles"], words.number(sum(sizes.values())) if sizes else ""),
            (words["entries"], words.extract(len(report.timeline.entries), report.whole_length)),
            (words["issued"], words.day(date.today())),
        ]
        is_dated = any(map(report.is_dated, report.timeline.entries))
        return TitleBlock(
            title_of(report),
            words.standing(report.timeline),
            words.period(*report.period()) if is_dated else words["undated"],
            languages,
            author,
            inline(report.options.handling),
            [fact for fact in facts if fact[1]],
            words["briefing_dates"] if report.is_briefing else "",
        )

    @cached_property
    def _codes(self) -> dict[str, str]:
        """The compact layout's short forms for what many entries say. A doubt stays spelled out."""
        timeline, marks = self.report.timeline, dict[str, str]()
        for entry in timeline.entries if self.report.options.layout == Layout.COMPACT else ():
            if (
                entry.translated_from
                and entry.translated_by
                and not (entry.fault or entry.unreviewed)
            ):
                code = f"{entry.translated_from}→{entry.lang}".upper()
                marks.setdefault(code, self.words.translation(entry))
        return {mark: code for code, mark in marks.items()}

    def legend(self) -> list[str]:
        return [f"{code}: {mark}" for mark, code in self._codes.items()]

    def is_crowded(self) -> bool:
        """Whether the compact layout needs its smaller type to end on the second page."""
        options, entries = self.report.options, self.report.timeline.entries
        letters = sum(len(entry.text) + _LETTERS_AROUND_AN_ENTRY for entry in entries)
        letters += len(options.summary) + _LETTERS_OF_A_HASH * options.hashes * len(entries)
        return letters + _LETTERS_OF_A_MAP * options.map > _LETTERS_ON_TWO_PAGES

    def summary(self) -> list[Run]:
        paragraphs = filter(None, map(inline, self.report.options.summary.splitlines()))
        return [run_of(text, self.report.timeline.lang) for text in paragraphs]

    def briefing(self) -> list[Dated]:
        """Each sentence stands by its article's date, since it may well say "today"."""
        entries = self.report.background.briefing() if self.report.options.briefing else ()
        days = (
            self.words["undated"] if e.day == date.max else self.words.day(e.day) for e in entries
        )
        return [
            Dated(day, e.when.iso, [self.line(e)]) for day, e in zip(days, entries, strict=True)
        ]

    def date_of(self, entry: Entry) -> str:
        is_dated = self.report.is_dated(entry)
        return entry.when.spelled(self.report.timeline.lang) if is_dated else self.words["undated"]

    def sections(
        self, *, with_press: bool = False, translating: bool = False, most: int | None = None
    ) -> list[Section]:
        """`with_press` adds each language's sentence, and disagreements. `most` limits dates."""
        timeline, background, words = self.report.timeline, self.report.background, self.words
        with_sides = with_press or self.report.options.figures
        reporting = background.reporting() if self.has_counts or with_sides else {}
        dates = timeline.dates()
        by_month = self._is_by_month([when.day for when, _ in dates])
        dates = dates[:most]
        ids = [entry.id for _, entries in dates for entry in entries if entry.id in reporting]
        presses = {i: reporting[i].presses for i in ids if self.has_counts or with_press}
        # The machine can be wrong about a difference, so the analyst's marks narrow them.
        disputed = {
            e.id for e in timeline.entries if e.status == Status.DISPUTED and not with_press
        }
        versions = {i: reporting[i].versions for i in ids if with_sides and i in (disputed or {i})}
        best = [p.best for each in presses.values() for p in each if p.best and with_press]
        said = background.translated(best) if translating else {c: quoted(c) for c in best}

        def heading(entry: Entry) -> str:
            if not self.report.is_dated(entry):
                return capitalized(words["undated"])
            has_month = by_month and entry.precision != Precision.YEAR
            return capitalized(words.date_part(entry.day, "yMMMM" if has_month else "y"))

        return [
            Section(
                name,
                [
                    Dated(
                        self.date_of(entries[0]),
                        when.iso,
                        [
                            self.line(e, presses.get(e.id, ()), said, versions.get(e.id, ()))
                            for e in entries
                        ],
                    )
                    for when, entries in group
                ],
            )
            for name, group in groupby(dates, lambda dated: heading(dated[1][0]))
        ]

    def _is_by_month(self, days: Sequence[date]) -> bool:
        if self.report.options.group != Grouping.AUTO:
            return self.report.options.group == Grouping.MONTH
        months = {(day.year, day.month) for day in days}
        is_short = (days[-1] - days[0]).days <= 366
        return is_short or len(days) >= _FEWEST_DATES_A_MONTH * len(months)

    def line(
        self,
        entry: Entry,
        presses: Iterable[Press] = (),
        said: Mapping[Citation, Entry] = {},
        versions: Iterable[Version] = (),
    ) -> Line:
        self.entries_set.append(entry)
        quotes = [
            Quote(run_of(c.quote, c.lang), self._number(c.article_id)) for c in entry.citations
        ]
        return Line(
            run_of(entry.text, entry.lang),
            list(dict.fromkeys(quote.source for quote in quotes)),
            quotes,
            self.words.flag(entry),
            [self._codes.get(m, m) for m in self.words.marks(entry, self.report.timeline.kind)],
            self._original(entry),
            inline(entry.note),
            [self._voice(press, said) for press in presses],
            list(map(self._side, versions)),
        )

    def _original(self, entry: Entry) -> Run | None:
        if not (entry.translated_by and self.report.options.originals):
            return None
        if entry.id and self.report.timeline.kind == TimelineKind.GROUND_TRUTH:
            # It may translate the analyst's own words, which its citations only support.
            text = self._originals.get(entry.text)
        else:
            text = next((c.quote for c in entry.citations if c.lang == entry.translated_from), None)
        return run_of(text, entry.translated_from) if text else None

    @cached_property
    def _originals(self) -> Mapping[str, str]:
        return self.report.background.originals()

    def _voice(self, press: Press, said: Mapping[Citation, Entry]) -> Voice:
        absences = {
            Stance.SILENT: "silent",
            Stance.UNKNOWN: "unknown",
            Stance.NO_ARTICLES: "no_articles",
        }
        return Voice(
            press.lang,
            self.words.language(press.lang),
            language_colour(press.lang),
            press.sources,
            self.words[absences[press.stance]] if press.stance in absences else "",
            self.line(said[press.best]) if press.best and press.best in said else None,
        )

    def _side(self, version: Version) -> Side:
        words, value, account = self.words, version.value, version.account
        cells = [
            words[version.about],
            words.day(value)
            if isinstance(value, date)
            else _SIGNS.get(value.bound, "") + words.number(round(value.value)),
            words.language(account.citation.lang),
            words.day(account.published) if account.published else words["undated"],
        ]
        return Side(cells, self._number(account.citation.article_id))

    def _number(self, article_id: int) -> int:
        return self._numbers.setdefault(article_id, len(self._numbers) + 1)

    def sources(self) -> list[Source]:
        articles = self.report.background.articles(list(self._numbers))
        headlines = self.report.background.headlines(list(articles.values()))
        self.entries_set += headlines.values()
        return [self._source(n, articles[i], headlines.get(i)) for i, n in self._numbers.items()]

    def _source(self, number: int, article: ArticleHeader, headline: Entry | None) -> Source:
        words, url = self.words, article.url
        details = [
            words.day(article.published) if article.published else words["undated"],
            words.language(article.lang),
            "" if url else article.source,
        ]
        title, outlet = run_of(article.title, article.lang), inline(article.outlet)
        if headline:
            title = run_of(headline.text, headline.lang)
            details[1] += f" → {words.language(headline.lang)}"
            if self.report.options.layout != Layout.COMPACT or self.report.options.originals:
                details.append(f"{words['original']}: {inline(article.title)[:_LONGEST_TITLE]}")
        sha256 = article.sha256 if self.report.options.hashes else ""
        return Source(number, title, outlet, list(filter(None, details)), url, host(url), sha256)


def quoted(citation: Citation) -> Entry:
    """A sentence as its article has it."""
    return Entry(date.min, citation.quote, citation.lang, (citation,))
