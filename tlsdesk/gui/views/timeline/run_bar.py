"""What to draft: the question, the languages and the length, with the rest behind Options."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QWidget

from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.timeline.entry_dates import EntryDate
from tlsdesk.domain.timeline.methods import Method
from tlsdesk.domain.timeline.timelines import (
    MAX_DATES,
    MAX_QUESTION_CHARACTERS,
    MAX_SENTENCES,
    RunSettings,
)
from tlsdesk.domain.wording import comma_separated, one_line
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.views.timeline.method_fields import MethodFields
from tlsdesk.gui.widgets.basics import STRETCH, Button, Panel, Problem, column, label, row, tooltip
from tlsdesk.gui.widgets.entries.captions import short_date
from tlsdesk.gui.widgets.fields import BoundField, captioned, offer_languages
from tlsdesk.gui.widgets.method_boxes import ratio_of

_TRANSLATORS = {
    "auto": "Automatic",
    "argos": "Argos only",
    "apertium": "Apertium only",
    "model": "My language model",
    "none": "None",
}
_ABOUT = (
    "A person, a place, an organisation or a theme, in any language: Homs, or diplomacy and the UN."
    " Each gets a timeline of its own."
)
_NAMED_SOURCES = 4
_MOST_SOURCES = 9


class RunBar(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__("toolbar")
        self._desk = desk
        self.about = QLineEdit(clearButtonEnabled=True, maxLength=MAX_QUESTION_CHARACTERS)
        self.about.setPlaceholderText("The whole topic, or a name or a theme")
        self.about.setToolTip(tooltip(_ABOUT))
        self.about.setMinimumWidth(16 * GAP)
        self.about.returnPressed.connect(desk.actions["run"].trigger)
        self.target = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.sources: dict[str, QCheckBox] = {}
        self._other_sources: list[str] = []
        self._source_row = row()
        self.dates = QSpinBox(minimum=0, maximum=MAX_DATES)
        self.dates.setSpecialValueText("Auto")
        self.dates.setToolTip(tooltip("Auto chooses the number of dates from the corpus."))
        self.start = BoundField(lambda: desk.language)
        self.end = BoundField(lambda: desk.language, is_end=True)
        self.sentences = QSpinBox(minimum=1, maximum=MAX_SENTENCES)
        self.keywords = QLineEdit(placeholderText="Automatic, or separated by commas")
        self.verbatim = QCheckBox("Whole sentences")
        self.verbatim.setToolTip(tooltip("Leave each sentence as its article has it."))
        self.translator = QComboBox()
        for name, text in _TRANSLATORS.items():
            self.translator.addItem(text, name)
        self.method_fields = MethodFields(desk.models)
        self.ratio = self.method_fields.ratio
        self.research_button = Button("Research methods", icon="flask")
        self.research_button.setCheckable(True)
        self.research_button.toggled.connect(self.method_fields.setVisible)
        self.problem = Problem()
        self.options_button = Button("Options", icon="sliders-horizontal")
        self.options_button.setCheckable(True)
        self.run_button = Button.for_action(desk.actions["run"], "Run", primary=True)

        options = Panel(
            layout=column(
                row(
                    *captioned("From", self.start),
                    *captioned("to", self.end),
                    *captioned("Sentences a date", self.sentences),
                    *captioned("Translator", self.translator),
                    STRETCH,
                    self.research_button,
                ),
                row(*captioned("Keywords", self.keywords), self.verbatim),
                self.method_fields,
            )
        )
        main = row(
            *captioned("About", self.about),
            *captioned("in", self.target),
            label("from"),
            self._source_row,
            *captioned("Dates", self.dates),
            self.options_button,
            self.run_button,
            grows=self.about,
        )
        self.target.setAccessibleName("Timeline in")
        self.setLayout(column(main, options, self.problem, margin=GAP))
        options.hide()
        self.method_fields.hide()
        self.method_fields.changed.connect(self._count_options)
        typing = (field.textChanged for field in (self.start, self.end, self.keywords))
        for change in (*typing, self.sentences.valueChanged, self.ratio.valueChanged):
            change.connect(self._count_options)
        self.verbatim.toggled.connect(self._count_options)
        self.options_button.toggled.connect(options.setVisible)
        self.options_button.clicked.connect(lambda: desk.models.refresh())
        desk.language_changed.connect(lambda: self.choose_target(None))

    def show_settings(self, settings: RunSettings | None) -> None:
        """Of the timeline now shown, so that another's period or keywords never narrow it."""
        given = settings or RunSettings("")
        self.about.setText(given.about)
        self.about.setCursorPosition(0)
        self.choose_target(given.target)
        for field, day in ((self.start, given.start), (self.end, given.end)):
            field.setText(short_date(EntryDate(day)) if day else "")
        self.keywords.clear()
        self.verbatim.setChecked(given.verbatim)
        self.dates.setValue(given.dates or 0)
        self.sentences.setValue(given.sentences)
        self.ratio.setValue(given.ratio or 0)
        for lang, box in self.sources.items():
            langs = [lang] if lang else self._other_sources
            box.setChecked(not given.sources or any(each in given.sources for each in langs))
        self.problem.hide()

    def _count_options(self) -> None:
        typed = (field.text().strip() for field in (self.start, self.end, self.keywords))
        count = sum(map(bool, [*typed, self.sentences.value() > 1, ratio_of(self.ratio)]))
        count += self.verbatim.isChecked()
        count += (is_research := self.method_fields.method() != Method())
        self.research_button.setText("Research methods" + " (in use)" * is_research)
        self.options_button.setText(f"Options ({count})" if count else "Options")

    def offer(self, topic: Topic | None) -> None:
        """List the topic's languages, keeping whatever choices still apply."""
        held = list(topic.articles_by_language) if topic else []
        chosen = self.target.currentData() if self.sources else None
        offer_languages(self.target, [self._desk.language, *held])
        self.choose_target(chosen)

        unticked = {lang for lang, box in self.sources.items() if not box.isChecked()}
        for box in self.sources.values():
            box.hide()
            box.deleteLater()
        self._other_sources = held[_MOST_SOURCES:]
        names = {
            lang: language_name(lang) if len(held) <= _NAMED_SOURCES else lang
            for lang in held[:_MOST_SOURCES]
        }
        if self._other_sources:
            names[""] = f"{len(self._other_sources)} more"
        self.sources = {lang: QCheckBox(name) for lang, name in names.items()}
        before: QWidget = self.target
        for lang, box in self.sources.items():
            box.setChecked(lang not in unticked)
            box.setToolTip(
                tooltip(", ".join(map(language_name, [lang] if lang else self._other_sources)))
            )
            self._source_row.addWidget(box)
            self.setTabOrder(before, box)
            before = box
        self.setEnabled(bool(held))

    def choose_target(self, lang: str | None) -> None:
        self.target.setCurrentIndex(max(0, self.target.findData(lang or self._desk.language)))

    def settings(self) -> RunSettings | None:
        """None, with the reason shown beside the fields, if they cannot be used."""
        try:
            settings = RunSettings(
                target=self.target.currentData(),
                about=one_line(self.about.text()),
                sources=self._ticked_sources(),
                keywords=comma_separated(self.keywords.text()),
                start=self.start.day(),
                end=self.end.day(),
                dates=self.dates.value() or None,
                sentences=self.sentences.value(),
                translator=self.translator.currentData(),
                method=self.method_fields.method(),
                verbatim=self.verbatim.isChecked(),
                ratio=ratio_of(self.ratio),
            )
        except InputError as error:
            self.problem.say(error)
            self.options_button.setChecked(True)
            return None
        self.problem.hide()
        return settings

    def _ticked_sources(self) -> tuple[str, ...]:
        ticked = [lang for lang, box in self.sources.items() if box.isChecked()]
        if not ticked:
            raise InputError("Tick at least one language to draw on")
        if len(ticked) == len(self.sources):
            return ()
        return (*filter(None, ticked), *(self._other_sources if "" in ticked else ()))
