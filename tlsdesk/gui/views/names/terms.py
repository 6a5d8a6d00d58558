"""How names come out of machine translation: the glossary's terms."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit

from tlsdesk.domain.languages import language_name
from tlsdesk.domain.wording import comma_separated
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.dialogs.edit_dialog import EditDialog, form
from tlsdesk.gui.widgets.basics import STRETCH, Button, Panel, column, label, row
from tlsdesk.gui.widgets.fields import language_box
from tlsdesk.gui.widgets.tables import RowsView
from tlsdesk.workspace import GlossaryTerm, Name, Workspace

_COLUMNS = {"Write": "A name of some length", "In": "All languages", "In place of": ""}
_ADVICE = "New machine translations in every topic write these. Quotations are never changed."


class TermDialog(EditDialog):
    """It changes the `old` term, or adds one, for which a `name` suggests the spellings."""

    def __init__(self, desk: Desk, name: Name | None, old: GlossaryTerm | None = None) -> None:
        super().__init__(desk, "Spelling in translations")
        self._name, self._old = name, old
        self.lang = language_box("Language", (old.lang if old else "") or desk.language)
        self.lang.insertItem(0, "All languages", "")
        self.spelling = QLineEdit(old.name if old else "")
        self.variants = QLineEdit(", ".join(old.variants) if old else "")
        self.variants.setPlaceholderText("Other spellings, separated by commas")
        if old:
            self.lang.setCurrentIndex(self.lang.findData(old.lang))
        elif name:
            self.spelling.textChanged.connect(self._suggest)
            self.spelling.setText(name.by_language.get(desk.language, name.name))
            self.spelling.selectAll()
        fields = form({"Write": self.spelling, "In place of": self.variants, "In": self.lang})
        self.lay_out("Save", label(_ADVICE, tone="muted", wrap=True), fields)

    def _suggest(self, spelling: str) -> None:
        if self._name and not self.variants.isModified():
            self.variants.setText(
                ", ".join(self._desk.workspace.name_variants(self._name, spelling))
            )
            self.variants.home(False)

    def work(self) -> Callable[[Workspace], None]:
        old, typed = self._old, self.variants.text()
        # A stored spelling may itself hold a comma.
        variants = (
            old.variants if old and typed == ", ".join(old.variants) else comma_separated(typed)
        )
        new = GlossaryTerm(self.spelling.text(), variants, self.lang.currentData())
        return lambda w: w.save_glossary([*(term for term in w.glossary() if term != old), new])

    def saved(self, result: None) -> None:
        self._desk.noted.emit("Saved. Run again to apply it to a timeline")


class TermPane(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__("page")
        self._desk = desk
        self._name: Name | None = None
        self.terms: list[GlossaryTerm] = []
        self.table, self.caption = (
            RowsView("Spellings in translations"),
            label(tone="muted", wrap=True),
        )
        self.table.setSelectionMode(RowsView.SelectionMode.SingleSelection)
        self.add_button = Button("Add…", lambda: TermDialog(desk, self._name).open(), "plus")
        self.edit_button = Button("Edit…", self._edit, "pencil-simple")
        self.remove_button = Button("Remove", self._remove, "trash")
        buttons = row(self.add_button, self.edit_button, self.remove_button, STRETCH)
        self.setLayout(column(column(self.caption, buttons, margin=GAP), self.table, spacing=0))
        self.table.activated.connect(self._edit)
        self.table.selectionModel().selectionChanged.connect(self._follow_selection)
        desk.edited.connect(self._follow_edit)

    def _follow_edit(self) -> None:
        if self.isVisible():
            self.show_name(self._name)

    def show_name(self, name: Name | None) -> None:
        """Every term is listed, and the name's own come first."""
        self._name, workspace = name, self._desk.workspace
        own = workspace.name_terms(name) if name else []
        self.terms = sorted(workspace.glossary(), key=lambda t: (t not in own, t.name.casefold()))
        said = f" Set for {name.name}: {len(own) or 'none'}." if name else ""
        self.caption.setText(_ADVICE + said)
        rows = [
            (t.name, language_name(t.lang) if t.lang else "All languages", ", ".join(t.variants))
            for t in self.terms
        ]
        self.table.show_rows(_COLUMNS, rows)
        if own:
            self.table.selectRow(0)
        self._follow_selection()

    def _selected(self) -> GlossaryTerm | None:
        return next((self.terms[i.row()] for i in self.table.selectionModel().selectedRows()), None)

    def _follow_selection(self) -> None:
        for button in (self.edit_button, self.remove_button):
            button.setEnabled(self._selected() is not None)

    def _edit(self) -> None:
        if term := self._selected():
            TermDialog(self._desk, None, term).open()

    def _remove(self) -> None:
        old = self._selected()
        self._desk.edit(lambda w: w.save_glossary([term for term in w.glossary() if term != old]))
