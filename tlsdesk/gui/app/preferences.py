"""What the window remembers between starts."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths

_RECENT_PROJECTS = 8
TEXT_SIZES = (90, 100, 110, 125, 150)


def _settings() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "tlsdesk", "tlsdesk")


def remember(key: str, value: str | QByteArray) -> None:
    _settings().setValue(key, value)


def recall(key: str, default: str = "") -> str:
    return str(_settings().value(key, default))


def recall_layout(key: str) -> QByteArray:
    value = _settings().value(key)
    return value if isinstance(value, QByteArray) else QByteArray()


def recent_projects() -> list[Path]:
    return [path for path in map(Path, recall("recent").split("\n")) if path.is_file()]


def remember_project(path: Path) -> None:
    paths = list(dict.fromkeys([path.resolve(), *recent_projects()]))
    remember("recent", "\n".join(map(str, paths[:_RECENT_PROJECTS])))


def projects_folder() -> Path:
    """Where a project goes when the analyst starts by dropping files in."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(recall("projects folder") or Path(documents) / "tlsdesk")


def text_size() -> int:
    """In percent of the system's."""
    return next((size for size in TEXT_SIZES if str(size) == recall("text size")), 100)


def project_to_reopen() -> Path | None:
    return next(iter(recent_projects()), None) if recall("reopen") else None
