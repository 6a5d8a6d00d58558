"""The edits that the Corpus view makes to the selected articles."""

from typing import TYPE_CHECKING

from tlsdesk.domain.corpus.articles import ArticleFilter, ArticleFlag
from tlsdesk.domain.wording import counted
from tlsdesk.gui.actions.action import Handler
from tlsdesk.gui.actions.topics import TopicNameDialog
from tlsdesk.gui.app.desk import Desk, Message
from tlsdesk.gui.dialogs.imports.originals import ask_to_save_original
from tlsdesk.gui.views.corpus.dialogs import CorrectionDialog, MentionDialog, MoveDialog
from tlsdesk.workspace import Workspace

if TYPE_CHECKING:
    from tlsdesk.gui.views.corpus.view import CorpusView


def _lacks(workspace: Workspace, ids: list[int], flag: ArticleFlag) -> bool:
    """Asked as the edit is saved, so that a key pressed twice switches twice."""
    flagged = workspace.article_ids(only=ArticleFilter(ids=tuple(ids), flags=(flag,)))
    return len(flagged) < len(ids)


class ArticleCommands:
    def __init__(self, view: "CorpusView", desk: Desk) -> None:
        self._view, self._desk = view, desk

    def handlers(self) -> dict[str, Handler]:
        view = self._view
        has_selection = view.table.selectionModel().hasSelection
        return {
            "star": Handler(self._star, has_selection),
            "exclude": Handler(self._exclude, has_selection),
            "correct": Handler(self._correct, has_selection),
            "correct_mention": Handler(self._correct_mention, lambda: view.model.ids),
            "move": Handler(self._move, has_selection),
            "unfile": Handler(self._unfile, lambda: has_selection() and view.listed_topic()),
            "topic_from_list": Handler(self._make_topic, lambda: view.model.ids),
            "save_original": Handler(self._save_original, lambda: view.model.ids),
        }

    def _star(self) -> None:
        ids = self._view.selected_ids()
        self._desk.edit(lambda w: w.star_articles(ids, starred=_lacks(w, ids, ArticleFlag.STARRED)))

    def _exclude(self) -> None:
        ids = self._view.selected_ids()
        self._desk.edit(
            lambda w: w.exclude_articles(ids, excluded=_lacks(w, ids, ArticleFlag.EXCLUDED))
        )

    def _correct(self) -> None:
        CorrectionDialog(self._view, self._desk, self._view.selected_ids()).open()

    def _correct_mention(self) -> None:
        reader = self._view.reader
        mention = reader.mention()
        span = (mention.start, mention.end) if mention else reader.selection()
        if reader.article and span:
            MentionDialog(self._view, self._desk, reader.article, span, mention).open()
        else:
            advice = "First click an underlined date in the article, or select words that name one."
            self._desk.message.emit(Message(advice))

    def _move(self) -> None:
        view = self._view
        MoveDialog(view, self._desk, view.selected_ids(), view.listed_topic()).open()

    def _unfile(self) -> None:
        ids, topic = self._view.selected_ids(), self._view.listed_topic()
        self._desk.edit(lambda workspace: workspace.move_articles(ids, out_of=topic, into=None))

    def _save_original(self) -> None:
        if article_id := self._view.current_id():
            ask_to_save_original(self._view, self._desk, article_id)

    def _make_topic(self) -> None:
        view, ids = self._view, self._view.chosen_ids()
        search = "" if view.by_meaning.isChecked() else view.search.text().strip()
        keywords = ", and the words of the search as its keywords" * bool(search)
        dialog = TopicNameDialog(
            view,
            self._desk,
            "Create",
            f"With {counted(len(ids), 'article')}{keywords}. No article leaves its topic.",
            view.search.text().replace('"', "").strip(),
            lambda workspace, name: workspace.create_topic(name, ids, search=search),
        )
        dialog.accepted.connect(view.clear)
        dialog.open()
