"""What can be done to a topic's keywords."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QComboBox, QLineEdit

from tlsdesk.domain.corpus.keywords import Keyword, Proposals, typed_keywords
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app.desk import Desk, Message
from tlsdesk.gui.dialogs.unsaved_text import save_typed
from tlsdesk.gui.views.keywords.table import KeywordList, proposed
from tlsdesk.gui.widgets.basics import Problem
from tlsdesk.workspace import Workspace

Edit = Callable[[Workspace, Sequence[Keyword], str], None]


class KeywordActions:
    def __init__(
        self, desk: Desk, table: KeywordList, lang: QComboBox, entry: QLineEdit, problem: Problem
    ) -> None:
        """`lang` and `entry` are the fields for new keywords."""
        self._desk, self._table = desk, table
        self._lang, self._entry, self._problem = lang, entry, problem
        section = partial(desk.actions.section, keys_in=table)
        add = section("keywords", table.current).add
        add("edit_keyword", "&Edit keyword", table.edit_current, "E; F2", "pencil-simple")
        add = section("keywords", table.selected).add
        add("flip_keyword", "Switch between keyword and e&xclusion", self._flip, "X", "prohibit")
        add("remove_keyword", "&Remove keyword", self._remove, "Del", "trash")
        add = section("proposals", lambda: table.all() != proposed(table.all())).add
        title = "&Propose keywords in the other languages"
        add("propose_keywords", title, self._propose, "P", "translate")
        add = section("proposals", lambda: proposed(table.selected())).add
        add("accept_keyword", "&Accept proposed keyword", self._accept, "A", "check")
        add = section("proposals", lambda: proposed(table.all())).add
        add(
            "accept_keywords",
            "Accept a&ll proposed keywords",
            self._accept_all,
            "Shift+A",
            "checks",
        )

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
        topic = self._desk.topic_name

        def refused(error: InputError) -> None:
            self._problem.say(str(error))
            self._entry.setText(", ".join(filter(None, [typed, self._entry.text()])))

        self._problem.hide()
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
        topic, desk = self._desk.topic_name, self._desk
        langs = [*desk.workspace.keyword_languages(topic), self._lang.currentData()]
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
        if self._table.isVisible() and not self._entry.text():
            self._table.select_proposal(after=-1)
