"""Do long work on a project in another process, where it cannot freeze a window."""

from collections.abc import Callable
from contextlib import closing
from multiprocessing import Pipe
from pathlib import Path
from typing import Any, TypeVar

from tlsdesk.domain.progress import Progress
from tlsdesk.store.file.project import Project
from tlsdesk.system.processes import run_in_process

Result = TypeVar("Result")
Work = Callable[[Project, Progress], Result]

LARGE_TOPIC = 1500
"""Articles. Work on all of a larger topic is worth a worker's start."""


def in_worker(project: Project, work: Work[Result], progress: Progress, stage: str) -> Result:
    """The work is pickled, and is killed if `progress` raises. Its memory all comes back."""
    if not project.has_file:
        return work(project, progress)
    reports, sender = Pipe(duplex=False)
    latest = stage, 0, 0

    def pass_on() -> None:
        nonlocal latest
        while reports.poll():
            latest = reports.recv()
        progress(*latest)

    with reports, sender:
        result: Result = run_in_process(_work, (project.path.resolve(), work, sender), pass_on)
    return result


def _work(path: Path, work: Work[Result], sender: Any) -> Result:
    with closing(Project(path)) as project:
        return work(project, lambda *report: sender.send(report))
