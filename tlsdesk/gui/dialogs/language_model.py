"""Point tlsdesk at the analyst's own language model."""

from PySide6.QtWidgets import QCheckBox, QLineEdit

from tlsdesk.domain.errors import InputError, TlsdeskError
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.dialogs.edit_dialog import form
from tlsdesk.gui.jobs.runner import Job, Lane
from tlsdesk.gui.widgets.basics import Dialog, Problem, column, dialog_buttons, label
from tlsdesk.workspace import LanguageModel, Progress, models

ABOUT = (
    "If you run llama.cpp or Ollama, its model can translate and rewrite entries. What it writes "
    "is checked against the articles, but a wrong sense can pass. Nothing depends on it."
)


class LanguageModelDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, "Your language model")
        self._desk, now = desk, models.language_model() or LanguageModel("")
        self._job: Job | None = None
        self.address = QLineEdit(now.address)
        self.address.setPlaceholderText("localhost:11434 for Ollama, localhost:8080 for llama.cpp")
        self.model = QLineEdit(now.model, placeholderText="The first that the server lists")
        self.translates = QCheckBox("Also translate with it, wherever Argos has no route")
        self.translates.setChecked(now.translates)
        self.may_leave = QCheckBox("I understand that articles will leave this machine")
        self.problem = Problem()
        fields = form({"Address": self.address, "Model": self.model})
        parts = (label(ABOUT, tone="muted", wrap=True), fields, self.translates, self.may_leave)
        buttons = dialog_buttons(self, "Connect")
        self.setLayout(column(*parts, self.problem, buttons, margin=2 * GAP, spacing=2 * GAP))
        self.setMinimumWidth(70 * GAP)
        self._follow_typing()
        self.may_leave.setChecked(now.may_leave_machine)
        for field in (self.address, self.model):
            field.textChanged.connect(self._follow_typing)

    def _wanted(self) -> LanguageModel:
        ticked = (box.isChecked() and box.isEnabled() for box in (self.translates, self.may_leave))
        return LanguageModel(self.address.text().strip(), self.model.text().strip(), *ticked)

    def _follow_typing(self) -> None:
        """Consent is for one address."""
        try:
            is_local = self._wanted().is_local
        except InputError:
            is_local = True
        self.may_leave.setChecked(False)
        self.may_leave.setVisible(not is_local)
        self.translates.setEnabled(is_local)

    def accept(self) -> None:
        jobs, wanted = self._desk.jobs, self._wanted()

        def work(progress: Progress) -> None:
            models.connect(wanted, progress=progress)

        if self._job not in jobs.all():
            self.problem.hide()
            is_remote = wanted.may_leave_machine
            self._job = Job(
                "Connecting", work, self._connected, Lane.MODELS, is_remote, self._failed
            )
            jobs.start(self._job)

    def reject(self) -> None:
        self._desk.jobs.forget_jobs([self._job] if self._job else [])
        super().reject()

    def _connected(self, _: None) -> None:
        self._desk.models.follow_change()
        super().accept()

    def _failed(self, error: BaseException) -> None:
        if isinstance(error, TlsdeskError):
            self.problem.say(error)
        else:
            self._desk.report_failure(error)
