import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication

from tests.gui.analyst import Analyst
from tlsdesk.gui.app import preferences


@pytest.fixture
def analyst(qtbot, tmp_path, monkeypatch):
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))
    monkeypatch.setattr(
        "tlsdesk.gui.app.preferences.projects_folder", lambda: tmp_path / "projects"
    )
    preferences.remember("headlines", "original")  # Or most tests would wait for Apertium.
    return Analyst(qtbot)
