"""What can be done to the selected names."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.views.names.dialogs import MergeDialog, RenameDialog, SplitDialog
from tlsdesk.gui.views.names.table import NameList
from tlsdesk.gui.views.names.terms import TermDialog
from tlsdesk.workspace import Name, NameKind

KINDS = {
    NameKind.PERSON: ("It is a person", "P"),
    NameKind.PLACE: ("It is a place", "L"),
    NameKind.ORGANISATION: ("It is an organisation", "O"),
}


class NameActions:
    """The list shows an edit at once, while the names are grouped again behind it."""

    def __init__(self, desk: Desk, table: NameList) -> None:
        self._desk, self._table = desk, table
        section = partial(desk.actions.section, keys_in=table)

        def on_current(run: Callable[[Name], object]) -> Callable[[], object]:
            return lambda: (name := table.current()) and run(name)

        add = section("names", table.current).add
        add("filter_by_name", "Filter by the name", on_current(desk.names.filter_by), "F", "funnel")
        add("name_articles", "Show the name's articles", on_current(self._show), "A", "newspaper")
        ask = on_current(lambda name: desk.question_asked.emit(name.name))
        add("name_timeline", "Draft a timeline about the name", ask, "D", "play-fill")
        add("rename_name", "Rename the name…", on_current(self._rename), "E; F2", "pencil-simple")
        add("merge_names", "Merge names", on_current(self._merge), "M")
        add("split_name", "Split the name…", on_current(lambda n: SplitDialog(desk, n).open()), "S")
        add("hide_names", "Hide or show the name", self._hide, "H; Del", when=table.selected)
        add(
            "name_term",
            "Spell it in translations…",
            on_current(lambda n: TermDialog(desk, n).open()),
            "T",
            "translate",
        )
        add = section("kinds", table.selected).add
        for kind, (title, key) in KINDS.items():
            add(kind, title, partial(self._retype, kind), key)

    def _show(self, name: Name) -> None:
        self._desk.names.filter_by(name)
        self._desk.actions["corpus"].trigger()

    def _rename(self, name: Name) -> None:
        RenameDialog(self._desk, name, lambda new: self._change([name], name=new)).open()

    def _merge(self, name: Name) -> None:
        if len(names := self._table.selected()) < 2:
            MergeDialog(self._desk, name).open()
        else:
            self._desk.edit(lambda w: w.merge_names(names), lambda _: self._drop(names[1:]))

    def _hide(self) -> None:
        names = self._table.selected()
        hidden = not names[0].hidden
        self._desk.edit(lambda w: w.hide_names(names, hidden=hidden), lambda _: self._drop(names))

    def _retype(self, kind: NameKind) -> None:
        names = self._table.selected()
        self._desk.edit(
            lambda w: w.retype_names(names, kind), lambda _: self._change(names, kind=kind)
        )

    def _change(self, names: Sequence[Name], /, **fields: Any) -> None:
        rows = [(replace(n, **fields) if n in names else n, count) for n, count in self._table.rows]
        self._table.show_names(rows, self._table.counted)

    def _drop(self, names: Sequence[Name]) -> None:
        rows = [row for row in self._table.rows if row[0] not in names]
        self._table.show_names(rows, self._table.counted)
