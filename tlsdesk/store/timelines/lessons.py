"""What the project has learnt from its analyst. The latest lesson holds."""

import json
from collections.abc import Mapping
from typing import Any

from tlsdesk.store.file.project import Project, now


def current_lesson(project: Project) -> dict[str, Any]:
    return dict(
        json.loads(project.value("SELECT weights FROM lessons ORDER BY id DESC LIMIT 1") or "{}")
    )


def add_lesson(project: Project, weights: Mapping[str, Any]) -> None:
    project.write(
        "INSERT INTO lessons (created, weights) VALUES (?, ?)", (now(), json.dumps(weights))
    )


def delete_last(project: Project) -> bool:
    return bool(project.write("DELETE FROM lessons WHERE id = (SELECT max(id) FROM lessons)"))
