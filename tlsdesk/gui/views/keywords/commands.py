"""The edits that the Keywords view makes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tlsdesk.domain.corpus.keywords import Keyword, Proposals, typed_keywords
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import counted
from tlsdesk.gui.actions.action import Handler
from tlsdesk.gui.app.desk import Desk, Message
from tlsdesk.gui.dialogs.unsaved_text import save_typed
from tlsdesk.gui.views.keywords.table import proposed
from tlsdesk.workspace import Workspace

if TYPE_CHECKING:
    from tlsdesk.gui.views.keywords.view import KeywordsView

Edit = Callable[[Workspace, Sequence[Keyword], str], None]


class KeywordCommands:
    def __init__(self, view: "KeywordsView", desk: Desk) -> None:
        self._view, self._table, self._desk = view, view.table, desk

    def handlers(self) -> dict[str, Handler]:
        table = self._table
        return {
            "edit_keyword": Handler(table.edit_current, table.current),
            "flip_keyword": Handler(self._flip, table.selected),
            "remove_keyword": Handler(self._remove, table.selected),
            "keyword_articles": Handler(self._view.show_articles, table.current),
            "propose_keywords": Handler(
                self._propose, lambda: table.all() != proposed(table.all())
            ),
            "accept_keyword": Handler(self._accept, lambda: proposed(table.selected())),
            "accept_keywords": Handler(self._accept_all, lambda: proposed(table.all())),
        }

    def add(self, keywords: Sequence[Keyword], typed: str = "") -> None:
        self._apply(Workspace.add_keywords, keywords, typed)

    def retype(self, keyword: Keyword, typed: str) -> None:
        """The first that is typed takes its place, and any others are added."""
        if found := typed_keywords(typed, keyword.lang):
            changed = [replace(found[0], id=keyword.id), *found[1:]]
            self._apply(Workspace.change_keywords, changed, typed)
        else:
            self._apply(Workspace.remove_keywords, [keyword])

    def _apply(self, edit: Edit, keywords: Sequence[Keyword], typed: str = "") -> None:
        """What was typed comes back to the field if it is refused."""
        view, topic = self._view, self._view.topic_name

        def refused(error: InputError) -> None:
            view.complain(str(error))
            view.entry.setText(", ".join(filter(None, [typed, view.entry.text()])))

        view.problem.hide()
        save_typed(self._desk, typed, lambda w: edit(w, keywords, topic), on_refusal=refused)

    def _flip(self) -> None:
        selected = self._table.selected()
        excludes = not all(keyword.excludes for keyword in selected)
        self._apply(Workspace.change_keywords, [replace(k, excludes=excludes) for k in selected])

    def _remove(self) -> None:
        self._apply(Workspace.remove_keywords, self._table.selected())
        self._review_next()

    def _accept(self) -> None:
        self._apply(Workspace.accept_keywords, proposed(self._table.selected()))
        self._review_next()

    def _accept_all(self) -> None:
        self._apply(Workspace.accept_keywords, proposed(self._table.all()))

    def _review_next(self) -> None:
        """So that a list of proposals is reviewed with two keys."""
        if proposed(self._table.selected()):
            self._table.select_proposal(after=self._table.selected_rows()[-1])

    def _propose(self) -> None:
        topic, desk = self._view.topic_name, self._desk
        langs = [*desk.workspace.keyword_languages(topic), self._view.lang.currentData()]
        langs += (keyword.lang for keyword in self._table.all())

        def keep(found: Proposals) -> None:
            desk.edit(
                lambda w: w.add_keywords(found.keywords, topic), lambda _: self._review(found)
            )

        desk.start(
            "Proposing keywords",
            lambda workspace, progress: workspace.propose_keywords(langs, topic, progress=progress),
            keep,
            topic=topic,
        )

    def _review(self, found: Proposals) -> None:
        if found.notices or not found.keywords:
            said = f"{counted(len(found.keywords), 'new keyword')} proposed."
            gaps = " For some, nothing was found; a translator may help." * bool(found.notices)
            self._desk.message.emit(Message(said + gaps, details="\n".join(found.notices)))
        if self._view.isVisible() and not self._view.entry.text():
            self._table.select_proposal(after=-1)
