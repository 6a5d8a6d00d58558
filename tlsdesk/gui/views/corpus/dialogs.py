"""Correct articles, correct a date in one, and move them between topics."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QTextOption
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from tlsdesk.domain.corpus.articles import CORRECTED_BY_HAND, Article, Correction, Mention
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import is_right_to_left, language_name
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app import theme
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.dialogs.edit_dialog import EditDialog, form
from tlsdesk.gui.widgets.basics import STRETCH, Button, label, row
from tlsdesk.gui.widgets.fields import DayField, language_box
from tlsdesk.workspace import Workspace

_AS_IT_IS = "Leave as it is"
_QUOTED = 120


class CorrectionDialog(EditDialog):
    """For several articles, only what is filled in changes."""

    def __init__(self, desk: Desk, ids: Sequence[int]) -> None:
        several = counted(len(ids), "article")
        super().__init__(desk, f"Correct {several if len(ids) > 1 else 'article'}")
        self._ids = ids
        self._article = article = desk.workspace.article(ids[0]) if len(ids) == 1 else None
        self._is_warned = False
        self.published = DayField()
        self.lang = language_box("Language", article.lang if article else "en")
        self.outlet = QLineEdit(article.outlet if article else "")
        self.title, self.text = QLineEdit(), QPlainTextEdit(tabChangesFocus=True)
        fields: dict[str, QWidget] = {
            "Published": self.published,
            "Language": self.lang,
            "Outlet": self.outlet,
        }
        if article is None:
            self._offer_first(_AS_IT_IS, None)
            self.outlet.setPlaceholderText(_AS_IT_IS)
            advice = f"What you fill in applies to all {several}. Their dates are read again."
        else:
            self._fill(article)
            fields |= {"Title": self.title, "Text": self.text}
            advice = "Dates in the text are read again. Citations follow their words."
            self.resize(100 * GAP, 75 * GAP)
        self.lay_out("Save", label(advice, tone="muted", wrap=True), form(fields))
        QShortcut(QKeySequence("Ctrl+Return"), self, self.accept)
        self.published.selectAll()

    def _offer_first(self, name: str, lang: str | None) -> None:
        self.lang.insertItem(0, name, lang)
        self.lang.setCurrentIndex(0)

    def _fill(self, article: Article) -> None:
        if self.lang.currentData() != article.lang:
            self._offer_first(language_name(article.lang), article.lang)
        self.published.setText(str(article.published or ""))
        self.title.setText(article.title)
        self.title.setCursorPosition(0)
        self.text.setFont(theme.font(1.1))
        if is_right_to_left(article.lang):
            option = QTextOption(Qt.AlignmentFlag.AlignRight)
            option.setTextDirection(Qt.LayoutDirection.RightToLeft)
            self.text.document().setDefaultTextOption(option)
        self.text.setPlainText(article.text)

    def work(self) -> Callable[[Workspace], int]:
        ids, article, lang = self._ids, self._article, self.lang.currentData()
        correction = Correction(
            published=self.published.day() or ("undated" if article else None),
            lang=None if article and lang == article.lang else lang,
            outlet=self.outlet.text() if article else self.outlet.text().strip() or None,
        )
        if article and self.title.text() != article.title:
            correction = replace(correction, title=self.title.text())
        if self.text.document().isModified():
            # The plain text would turn every no-break space into a space.
            correction = replace(correction, text=self.text.document().toRawText())
        return lambda workspace: workspace.correct_articles(ids, correction)

    def saved(self, result: int) -> None:
        if result:
            said = f"The words of {counted(result, 'citation')} are gone; flagged as lost."
            self._desk.say(said, "notice")

    def reject(self) -> None:
        if self.text.document().isModified() and not self._is_warned:
            self._is_warned = True
            self.problem.setText("The text is not saved. Cancel again to discard your changes.")
        else:
            super().reject()


class MentionDialog(EditDialog):
    """For a date that the tagger found, or for any span in which it missed one."""

    def __init__(
        self,
        desk: Desk,
        article: Article,
        span: tuple[int, int],
        mention: Mention | None,
    ) -> None:
        super().__init__(desk, "Correct date")
        self._article, self._span = article, span
        self._value: str | None = None
        self.date = QLineEdit(mention.value if mention else "")
        self.date.setPlaceholderText("A day, a month or a year")
        self.date.selectAll()
        reading = (
            f"Read as {mention.value}: {mention.explanation}." if mention else "Not read as a date."
        )
        published = (
            f"Published on {article.published}." if article.published else "The article is undated."
        )
        self.no_date = Button("Not a date", lambda: self._settle(""))
        self.restore = Button("Leave it to the tagger", lambda: self._settle(None))
        for button in (self.no_date, self.restore):
            button.setAutoDefault(False)
        self.lay_out(
            "Save",
            label(f"“{article.text[slice(*span)][:_QUOTED]}”", scale=1.1, bold=True, wrap=True),
            label(f"{reading} {published}", tone="muted", wrap=True),
            form({"Date": self.date}),
            row(self.no_date, self.restore, STRETCH),
        )
        self.no_date.setEnabled(mention is not None)
        self.restore.setEnabled(
            article.corrected and (mention is None or mention.explanation == CORRECTED_BY_HAND)
        )

    def accept(self) -> None:
        if self.date.text().strip():
            self._settle(self.date.text())
        else:
            self.problem.setText("Type a day, a month or a year")

    def _settle(self, value: str | None) -> None:
        self._value = value
        super().accept()

    def work(self) -> Callable[[Workspace], None]:
        article_id, (start, end), value = self._article.id, self._span, self._value
        return lambda workspace: workspace.correct_mention(article_id, start, end, value)


class MoveDialog(EditDialog):
    def __init__(self, desk: Desk, ids: Sequence[int], source: str | None) -> None:
        super().__init__(desk, f"{'Move' if source else 'Add'} {counted(len(ids), 'article')}")
        self._ids, self._source = ids, source
        self.topic = QComboBox(editable=True)
        self.topic.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.topic.addItems([topic.name for topic in desk.topics if topic.name != source])
        if field := self.topic.lineEdit():
            field.selectAll()
        self.keep = QCheckBox("Also keep in this topic")
        advice = label("Choose a topic, or type the name of a new one.", tone="muted", wrap=True)
        self.lay_out("Move" if source else "Add", advice, form({"To": self.topic}), self.keep)
        self.keep.setVisible(source is not None)

    def work(self) -> Callable[[Workspace], None]:
        ids, target = self._ids, self.topic.currentText()
        source = None if self.keep.isChecked() else self._source
        if not target.strip():
            raise InputError("A topic needs a name")
        return lambda workspace: workspace.move_articles(ids, out_of=source, into=target)
