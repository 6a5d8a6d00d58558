"""What can be done to the selected articles."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tlsdesk.domain.corpus.articles import ArticleFilter, ArticleFlag
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.dialogs import file_dialogs
from tlsdesk.gui.dialogs.erasure import ask_to_erase
from tlsdesk.gui.dialogs.export.corpus import CorpusDialog
from tlsdesk.gui.dialogs.imports.originals import ask_to_save_original
from tlsdesk.gui.views.corpus.dialogs import CorrectionDialog, MentionDialog, MoveDialog
from tlsdesk.gui.views.corpus.table import ArticleList
from tlsdesk.gui.widgets.reader import Reader
from tlsdesk.workspace import Workspace


def _lacks(workspace: Workspace, ids: list[int], flag: ArticleFlag) -> bool:
    """Asked as the edit is saved, so that a key pressed twice switches twice."""
    flagged = workspace.article_ids(only=ArticleFilter(ids=tuple(ids), flags=(flag,)))
    return len(flagged) < len(ids)


class ArticleActions:
    def __init__(
        self,
        desk: Desk,
        table: ArticleList,
        reader: Reader,
        listed_topic: Callable[[], str | None],
        keys_in: QWidget,
    ) -> None:
        self._desk, self._table, self._reader, self._topic = desk, table, reader, listed_topic
        section = partial(desk.actions.section, keys_in=keys_in)
        has_selection = table.selectionModel().hasSelection
        add = section("marks", has_selection).add
        add("star", "&Star or unstar", self._star, "S", "star")
        add("exclude", "E&xclude or include", self._exclude, "X", "prohibit")
        add = section("corrections", table.current_id).add
        add("correct", "&Correct…", self._correct, "E; F2", "pencil-simple", when=has_selection)
        add("correct_mention", "Correct the &date in the text…", self._redate, "D", "calendar")
        add = section("filing", lambda: has_selection() and listed_topic()).add
        add("move", "&Move or add to a topic…", self._move, "M", "arrow-right", when=has_selection)
        add("unfile", "&Remove from this topic", self._unfile, "Del")
        add("erase", "&Erase for good…", self._erase, when=has_selection)
        add = section("originals", table.current_id).add
        add("save_original", "Save &original…", self._save_original)
        add = desk.actions.section("exports", desk.has_articles).add
        add("export_corpus", "Export cor&pus…", lambda: CorpusDialog(desk).open())
        add("export_timeml", "Export article as &TimeML…", self._export, when=table.current_id)

    def _star(self) -> None:
        ids = self._table.selected_ids()
        self._desk.edit(lambda w: w.star_articles(ids, starred=_lacks(w, ids, ArticleFlag.STARRED)))

    def _exclude(self) -> None:
        ids = self._table.selected_ids()
        self._desk.edit(
            lambda w: w.exclude_articles(ids, excluded=_lacks(w, ids, ArticleFlag.EXCLUDED))
        )

    def _correct(self) -> None:
        CorrectionDialog(self._desk, self._table.selected_ids()).open()

    def _redate(self) -> None:
        reader = self._reader
        mention = reader.mention()
        span = (mention.start, mention.end) if mention else reader.selection()
        if reader.article and span:
            MentionDialog(self._desk, reader.article, span, mention).open()
        else:
            advice = "First click an underlined date in the article, or select words that name one."
            self._desk.say(advice)

    def _move(self) -> None:
        MoveDialog(self._desk, self._table.selected_ids(), self._topic()).open()

    def _unfile(self) -> None:
        ids, topic = self._table.selected_ids(), self._topic()
        self._desk.edit(lambda workspace: workspace.move_articles(ids, out_of=topic, into=None))

    def _erase(self) -> None:
        ask_to_erase(self._desk, self._table.selected_ids())

    def _save_original(self) -> None:
        if article_id := self._table.current_id():
            ask_to_save_original(self._table, self._desk, article_id)

    def _export(self) -> None:
        def save(article_id: int, path: Path) -> None:
            self._desk.export_with(lambda w, _: w.export_timeml(article_id, path), path)

        if article := self._reader.article:
            then, kind = partial(save, article.id), file_dialogs.TIMEML
            file_dialogs.ask_to_save(self._table, "Export article", article.title, kind, then)
