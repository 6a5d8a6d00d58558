import time

from PySide6.QtCore import QObject

from tlsdesk.gui.jobs.runner import Job, Jobs, Lane


def test_two_jobs_can_enter_a_library_by_different_doors(qtbot, tmp_path, monkeypatch):
    (library := tmp_path / "two_doors").mkdir()
    (library / "__init__.py").write_text("import time; time.sleep(0.4); from .side import DOOR")
    (library / "side.py").write_text("import two_doors; DOOR = 'open'")
    monkeypatch.syspath_prepend(tmp_path)

    def front(_):
        import two_doors

        return two_doors.DOOR

    def side(_):
        time.sleep(0.1)
        from two_doors.side import DOOR

        return DOOR

    owner, ended = QObject(), []
    jobs = Jobs(owner)
    for work, lane in ((front, Lane.PROJECT), (side, Lane.STORIES)):
        jobs.start(Job("Loading", work, ended.append, lane, on_failure=ended.append))
    qtbot.waitUntil(lambda: len(ended) == 2)
    assert ended == ["open", "open"]
