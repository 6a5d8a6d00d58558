"""Where each piece of text stands in an entry's row. Measuring and painting both follow it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics

from tlsdesk.domain.languages import language_name
from tlsdesk.domain.timeline.support import Press, Reporting, Stance, Verdict
from tlsdesk.domain.timeline.timelines import Citation, Entry, Status
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app import theme
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.entries.captions import disagreement_of, provenance, short_date, stance_of
from tlsdesk.gui.widgets.entries.model import EntryModel

PADDING = GAP // 2
_LINE_CHARACTERS = 90
_REMEMBERED = 20_000
_COLUMN_CHARACTERS = 30
_LANGUAGES_BESIDE_SOURCE = 4
_STATUS_TONES = {Status.ACCEPTED: "accent", Status.REJECTED: "muted", Status.DISPUTED: "error"}
_STATUS_MARKS = {Status.ACCEPTED: "✓", Status.REJECTED: "✕", Status.DISPUTED: "?"}
_STANCE_MARKS = {
    Stance.SILENT: "silent",
    Stance.UNKNOWN: "unsure",
    Stance.NO_ARTICLES: "no articles",
}


class Piece(NamedTuple):
    box: QRect
    text: str
    font: str
    colour: QColor
    lang: str = ""
    """Set for prose, which wraps and follows its script's direction."""
    cites: Citation | None = None


_Word = tuple[str, str, QColor]
"""Text, font and colour."""


class RowLayout:
    def __init__(self, model: EntryModel) -> None:
        self._model = model
        self.by_language = False
        self.languages = 0
        """How many there are to make room for, before it is known what they reported."""
        self.fonts = {
            "text": theme.font(1.1),
            "struck": theme.font(1.1),
            "cell": theme.font(),
            "day": theme.font(bold=True),
            "small": theme.font(0.95),
            "strong": theme.font(0.95, bold=True),
        }
        self.fonts["struck"].setStrikeOut(True)
        self.metrics = {name: QFontMetrics(font) for name, font in self.fonts.items()}
        self.spine = self.metrics["day"].horizontalAdvance("≈ 30 May 2000") + 3 * GAP
        self._height = lru_cache(_REMEMBERED)(self._measure)
        self._row_heights: dict[object, int] = {}

    def _measure(self, text: str, font: str, width: int) -> int:
        return (
            self.metrics[font].boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, text).height()
        )

    def _prose(self, place: QRect, text: str, font: str, tone: str, lang: str) -> Piece:
        box = QRect(place)
        box.setHeight(self._height(text or " ", font, place.width()))
        return Piece(box, text, font, theme.colour(tone), lang)

    def height(self, row: int, row_width: int) -> int:
        """Remembered, since the list measures every row again after each edit."""
        model, entry = self._model, self._model.entries[row]
        shape: tuple[object, ...] = (entry.text, entry.note, entry.until, entry.status, row_width)
        shape += (
            self.languages,
            len(entry.citations),
            entry.edited,
            *model.warnings.get(entry.id, ()),
        )
        shape += (bool((found := model.reporting.get(entry.id)) and found.versions),)
        if self.by_language:
            shape += (id(model.reporting.get(entry.id)), len(model.translations))
        if shape not in self._row_heights:
            if len(self._row_heights) > _REMEMBERED:
                self._row_heights.clear()
            bottom = max(piece.box.bottom() for piece in self.pieces(row, row_width))
            self._row_heights[shape] = bottom + PADDING
        return self._row_heights[shape]

    def pieces(self, row: int, row_width: int) -> list[Piece]:
        entries = self._model.entries
        entry, left = entries[row], self.spine + 2 * GAP
        room = max(GAP, row_width - left - 2 * GAP)
        width = min(room, self.metrics["text"].averageCharWidth() * _LINE_CHARACTERS)
        font, tone = ("struck", "muted") if entry.status == Status.REJECTED else ("text", "text")
        found = [self._prose(QRect(left, PADDING, width, 0), entry.text, font, tone, entry.lang)]

        def below(gap: int, width: int) -> QRect:
            top = max(piece.box.bottom() for piece in found) + gap
            return QRect(left, top, width, self.metrics["small"].height())

        first, origin = below(1, width), list(self._origin(entry))
        found += self._remarks(entry, origin, first)
        if warnings := self._model.warnings.get(entry.id):
            place = below(2, width) if origin else first.adjusted(0, 0, -width // 2, 0)
            found.append(self._prose(place, " · ".join(warnings), "small", "error", "en"))
        if entry.note:
            found.append(
                self._prose(below(2, width), f"Note: {entry.note}", "small", "muted", "en")
            )
        if self.by_language and (reporting := self._model.reporting.get(entry.id)):
            found += self._cells(reporting, below(GAP, room))
        if row == 0 or entries[row - 1].when != entry.when:
            text, line = short_date(entry.when), self.metrics["day"].lineSpacing()
            top = PADDING + (self.metrics["text"].height() - line) // 2
            box = QRect(0, top, self.spine - 2 * GAP, line * len(text.splitlines()))
            found.append(Piece(box, text, "day", theme.colour("text")))
        return found

    def _remarks(self, entry: Entry, origin: Sequence[_Word], line: QRect) -> Iterator[Piece]:
        reporting, counts = self._model.reporting.get(entry.id), QRect(line)
        words = [] if reporting is None else list(_counts(reporting))
        if self.by_language or self.languages < 2:
            words = []
        elif self.languages > _LANGUAGES_BESIDE_SOURCE:
            counts.translate(0, line.height())
            yield Piece(counts, "", "small", theme.colour("muted"))
        else:
            used = sum(
                self.metrics[font].horizontalAdvance(f"{text}   ") for text, font, _ in words
            )
            counts.setLeft(line.right() - used + 1)
            line = line.adjusted(0, 0, -used - GAP, 0)
        yield from self._in_line(words, counts, "   ")
        yield from self._in_line(origin, line, " · ")
        yield Piece(line, "", "small", theme.colour("muted"))

    def _origin(self, entry: Entry) -> Iterator[_Word]:
        muted = theme.colour("muted")
        if entry.status != Status.PROPOSED:
            verdict = f"{_STATUS_MARKS[entry.status]} {entry.status.capitalize()}"
            yield verdict, "strong", theme.colour(_STATUS_TONES[entry.status])
        if entry.in_conflict:
            yield "Conflict: see File ▸ Conflicts", "strong", theme.colour("error")
        yield from self._findings(entry)
        for tag in entry.tags:
            yield f"#{tag}", "small", theme.colour("accent")
        if entry.novelty:
            yield entry.novelty.capitalize(), "strong", theme.colour("text")
        if (is_edited := entry.edited and not entry.written_by) or entry.is_redated:
            yield "Edited" if is_edited else "Re-dated", "small", muted
        if origin := provenance(entry, self._model.lang):
            colour = theme.colour("error") if entry.fault else source_colour(entry)
            yield origin, "small", colour
        if len(entry.citations) > 1:
            yield f"{len(entry.citations)} citations", "small", muted
        elif entry.citations and (cited := self._model.articles.get(entry.citations[0].article_id)):
            headline = self._model.headline(cited)
            yield " · ".join(filter(None, [cited.outlet, headline])), "small", muted

    def _findings(self, entry: Entry) -> Iterator[_Word]:
        if reporting := self._model.reporting.get(entry.id):
            if reporting.verdict == Verdict.CONTRADICTED and entry.id not in self._model.warnings:
                yield "Contradicted", "strong", theme.colour("error")
            if reporting.versions:
                yield disagreement_of(reporting), "strong", theme.colour("text")

    def _in_line(self, words: Sequence[_Word], line: QRect, separator: str) -> Iterator[Piece]:
        rest = QRect(line)
        for number, (word, font, colour) in enumerate(words):
            metrics, text = self.metrics[font], word
            if number:
                yield Piece(QRect(rest), separator, "small", theme.colour("muted"))
                rest.setLeft(rest.left() + self.metrics["small"].horizontalAdvance(separator))
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, rest.width())
            yield Piece(QRect(rest), text, font, colour)
            rest.setLeft(rest.left() + metrics.horizontalAdvance(text))
            if text != word or rest.width() < 3 * GAP:
                return

    def _cells(self, reporting: Reporting, area: QRect) -> Iterator[Piece]:
        """A column a language, wrapping when they do not all fit."""
        presses, narrowest = reporting.presses, self.metrics["cell"].averageCharWidth()
        across = max(1, min(len(presses), area.width() // (narrowest * _COLUMN_CHARACTERS)))
        step, top = (area.width() + 2 * GAP) // across, area.top()
        for first in range(0, len(presses), across):
            pieces = [
                piece
                for place, press in enumerate(presses[first : first + across])
                for piece in self._cell(
                    press, reporting, QRect(area.left() + place * step, top, step - 2 * GAP, 1)
                )
            ]
            top = max(piece.box.bottom() for piece in pieces) + 2 * PADDING
            yield from pieces

    def _cell(self, press: Press, reporting: Reporting, rule: QRect) -> Iterator[Piece]:
        colour, muted = theme.language_colour(press.lang), theme.colour("muted")
        yield Piece(rule, "", "rule", colour)
        place = QRect(rule.left(), rule.top() + GAP // 2, rule.width(), 0)
        place.setHeight(self.metrics["small"].height())
        heading = [
            (language_name(press.lang), "strong", colour),
            (stance_of(press, reporting), "small", muted),
        ]
        yield from self._in_line(heading, place, " · ")
        if press.best is None or press.stance != Stance.REPORTED:
            return
        original = " ".join(press.best.quote.split())
        texts = [(original, "cell", "text", press.lang)]
        done = self._model.translations.get((original, press.lang))
        if done and done.translated_by:
            flag = f"; it {done.fault}" if done.fault else ""
            texts = [
                (done.text, "cell", "text", done.lang),
                (f"Machine translation{flag}, of:", "small", "error" if flag else "muted", "en"),
                (original, "small", "muted", press.lang),
            ]
        for text in texts:
            piece = self._prose(place.translated(0, place.height() + 2), *text)
            place = piece.box
            yield piece._replace(cites=press.best)


def source_colour(entry: Entry) -> QColor:
    lang = entry.translated_from or (entry.citations[0].lang if entry.citations else entry.lang)
    return theme.language_colour(lang)


def _counts(reporting: Reporting) -> Iterator[_Word]:
    """Only the first count has its noun, which serves for the rest."""
    has_noun = False
    for press in reporting.presses:
        if press.stance == Stance.REPORTED:
            font = "strong" if press.lang in reporting.first else "small"
            count = press.sources if has_noun else counted(press.sources, "source")
            has_noun = True
            yield f"{press.lang} {count}", font, theme.language_colour(press.lang)
        else:
            yield f"{press.lang} {_STANCE_MARKS[press.stance]}", "small", theme.colour("muted")
