"""An article with its heading, in the original or, on request, translated."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu

from tlsdesk.domain.corpus.articles import (
    CUT_OFF,
    Article,
    ArticleTranslation,
    Highlights,
    Mention,
    MentionKind,
)
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import format_day, language_name
from tlsdesk.domain.timeline.timelines import Citation
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.widgets.article_text import ArticleText, Mark, Strike, Tint
from tlsdesk.gui.widgets.banner import Banner
from tlsdesk.gui.widgets.basics import Button, Panel, column, label, row
from tlsdesk.gui.widgets.entries.captions import provenance
from tlsdesk.gui.widgets.fields import offered_languages
from tlsdesk.gui.widgets.translation_notice import translation_notice
from tlsdesk.workspace import Entry, Name, NameMention

_FEWEST_LINES = 19
_TINTS = ("selection", "error_surface", "highlight")


class Reader(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__("reader")
        self._desk = desk
        self.article: Article | None = None
        self.mentions: Sequence[Mention] = ()
        self._lit: tuple[int, int] | None = None
        self._is_translation = False
        self._lost = ""
        self._found = Highlights([], [], [], [])
        self._cuts: list[Strike] = []
        self._names: list[tuple[int, int, Name]] = []
        self.search = ""
        """Its words are tinted, like the topic's keywords."""
        self.offered: list[QAction] = []
        """What the context menu offers, beside copying and citing."""
        self.title = label(scale=1.3, bold=True, wrap=True)
        self.headline, self.rough = label(wrap=True), Banner()
        self.headline.hide()
        desk.headlines.learnt.connect(self._show_headline)
        self.details = label(tone="muted", wrap=True)
        self.details.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.notice = label(tone="error", wrap=True)
        self.notice.hide()
        self.text = ArticleText()
        self.text.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.text.customContextMenuRequested.connect(self._show_menu)
        self._show_all = Button("This long article is shown in part. Show all", self.text.show_all)
        self.text.is_cut.connect(self._show_all.setVisible)
        self.languages = QMenu(self)
        self.languages.aboutToShow.connect(self._list_languages)
        self.translate_button = Button("Translate", icon="translate")
        self.translate_button.setMenu(self.languages)
        self.original_button = Button("Show original", self._show_original)
        details = row(self.details, self.translate_button, self.original_button, grows=self.details)
        self._titles = Panel(layout=column(self.title, self.headline, spacing=GAP // 2))
        heading = column(self._titles, details, self.notice, self._show_all, spacing=GAP // 2)
        heading.setContentsMargins(2 * GAP, 2 * GAP, 2 * GAP, GAP)
        self.setLayout(column(heading, self.rough, self.text, spacing=0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where there is little room, the text has it."""
        self._titles.setVisible(self.height() >= _FEWEST_LINES * self.fontMetrics().lineSpacing())

    def show_article(
        self, article: Article, mentions: Sequence[Mention], lit: tuple[int, int] | None = None
    ) -> None:
        self.article, self.mentions, self._lit, self._lost = article, mentions, lit, ""
        self._cuts = []
        self._show_original()

    def show_citation(self, cited: Citation, cuts: Sequence[tuple[int, int]] = ()) -> None:
        """`cuts` are spans of its quote, to be struck out."""
        workspace = self._desk.workspace
        self.article = article = workspace.article(cited.article_id)
        self.mentions = workspace.mentions(article.id)
        is_lost = cited.lost or article.text[cited.start : cited.end] != cited.quote
        self._lit, self._lost = (None, cited.quote) if is_lost else ((cited.start, cited.end), "")
        self._cuts = [Strike(cited.start + start, cited.start + end) for start, end in cuts]
        self._show_original()

    def keep_showing(self, article_id: int) -> None:
        """Reads it again. If it is already shown, the analyst's place in it is kept."""
        workspace, shown = self._desk.workspace, self.article
        article, mentions = workspace.article(article_id), workspace.mentions(article_id)
        found = self._highlights(article)
        if shown is None or shown.id != article_id or found.searched != self._found.searched:
            self.show_article(article, mentions)
        elif (article, mentions, found) != (shown, self.mentions, self._found):
            with self.text.keeping_place():
                self.show_article(article, mentions)

    def citation(self) -> Citation | None:
        """The selection, or with none the lit sentence. A translation cannot be cited."""
        span = self.selection() or self._lit
        if self.article is None or self._is_translation or span is None:
            return None
        return Citation(self.article.id, *span, self.article.text[slice(*span)], self.article.lang)

    def selection(self) -> tuple[int, int] | None:
        """In the original text, without the spaces at its ends."""
        if self.article is None or self._is_translation:
            return None
        start, end = self.text.selected_span()
        chosen = self.article.text[start:end]
        start += len(chosen) - len(chosen.lstrip())
        return (start, start + len(chosen.strip())) if chosen.strip() else None

    def mention(self) -> Mention | None:
        """The date that the caret or the selection is in."""
        start, end = self.selection() or self.text.selected_span()
        within = (m for m in self.mentions if m.start <= start and end <= m.end)
        return None if self._is_translation else next(within, None)

    def name(self) -> Name | None:
        """The one that the caret or the selection is in."""
        start, end = self.selection() or self.text.selected_span()
        return next((name for a, b, name in self._names if a <= start and end <= b), None)

    def _show_menu(self, point: QPoint) -> None:
        if not self.text.textCursor().hasSelection():
            self.text.setTextCursor(self.text.cursorForPosition(point))
        self.text.setFocus()
        menu = self.text.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if not self._is_translation:
            first = menu.actions()[0]
            menu.insertActions(first, [self._desk.actions["add_selection"], *self.offered])
            if name := self.name():
                names, said = self._desk.names, name.name.replace("&", "&&")
                for title, run in (
                    (f"Filter by {said}", names.filter_by),
                    (f"Show {said} in Names", names.wanted.emit),
                ):
                    menu.insertAction(first, action := QAction(title, menu))
                    action.triggered.connect(lambda _=False, run=run: run(name))
            menu.insertSeparator(first)
        menu.popup(self.text.viewport().mapToGlobal(point))

    def _show_original(self) -> None:
        if (article := self.article) is None:
            return
        published = format_day(article.published, "en") if article.published else "Undated"
        details = [
            published,
            language_name(article.lang),
            article.outlet,
            *(
                flag
                for flag in ("Starred", "Excluded", "Corrected")
                if getattr(article, flag.lower())
            ),
            "Cut off by a paywall" * article.text.endswith(CUT_OFF),
            article.url or article.source,
        ]
        self._head(article.title, details, is_translation=False)
        marks = [
            Mark(mention.start, mention.end, f"{mention.value}: {mention.explanation}", "accent")
            for mention in self.mentions
            if mention.kind != MentionKind.TIME
        ]
        self._found = found = self._highlights(article)
        tints = [
            Tint(*span, colour)
            for spans, colour in zip(
                (found.keywords, found.exclusions, found.searched), _TINTS, strict=True
            )
            for span in spans
        ]
        self._names = self._named(found.names)
        marks += [Mark(a, b, f"{name.name}, {name.kind}", "name") for a, b, name in self._names]
        cuts = self._cuts if self._lit else []
        self.text.show_text(article.text, article.lang, marks, self._lit, [*tints, *cuts])
        if found.searched and not self._lit:
            self.text.reveal(found.searched[0][0])

    def _named(self, mentions: Sequence[NameMention]) -> list[tuple[int, int, Name]]:
        desk, names = self._desk, {}
        for name_id in {mention.name_id for mention in mentions}:
            with suppress(InputError):  # The list has just been made again.
                names[name_id] = desk.workspace.name(name_id, desk.topic_name, as_stored=True)
        return [(m.start, m.end, names[m.name_id]) for m in mentions if m.name_id in names]

    def _highlights(self, article: Article) -> Highlights:
        topic = self._desk.topic.name if self._desk.topic else None
        return self._desk.workspace.highlights(article, topic, search=self.search)

    def _head(self, title: str, details: Sequence[str], *, is_translation: bool) -> None:
        self._is_translation = is_translation
        self.rough.hide()
        self._show_headline()
        self.notice.setText(f"The article was corrected and no longer says: “{self._lost[:300]}”")
        self.notice.setVisible(bool(self._lost))
        self.title.setText(title[:300])
        self.details.setText(" · ".join(filter(None, details))[:400])
        self.translate_button.setVisible(not is_translation)
        self.original_button.setVisible(is_translation)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_headline()

    def _show_headline(self) -> None:
        article = None if self._is_translation or not self.isVisible() else self.article
        if found := article and self._desk.headlines.translation(article):
            self.headline.setText(f"{found.text[:300]} ({provenance(found, found.lang)})")
        self.headline.setVisible(bool(found))

    def _list_languages(self) -> None:
        self.languages.clear()
        for lang in offered_languages([self._desk.language]):
            if self.article and lang != self.article.lang:
                self.languages.addAction(language_name(lang), partial(self._translate, lang))

    def _translate(self, lang: str) -> None:
        if article := self.article:
            self._desk.jobs.forget(Lane.READING)
            self._desk.start(
                "Translating",
                lambda workspace, progress: workspace.translate_article(
                    article.id, lang, progress=progress
                ),
                self._show_translation,
                Lane.READING,
            )

    def _show_translation(self, done: ArticleTranslation) -> None:
        if self.article is None or self.article.id != done.article_id:
            return
        flagged = f"{counted(len(done.faults), 'sentence')} flagged" if done.faults else ""
        self._head(
            done.title, [f"Machine translation by {done.route}", flagged], is_translation=True
        )
        line = Entry(date.max, "", done.lang, (), done.route, translated_from=self.article.lang)
        self.rough.say(translation_notice(self._desk, [line], done.lang))
        marks = [Mark(a, b, f"This translation {fault}.", "error") for a, b, fault in done.faults]
        self.text.show_text(done.text, done.lang, marks, None)
