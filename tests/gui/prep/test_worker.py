import threading

import pytest
import shiboken6

from core.model.errors import Refusal
from gui.prep.worker import Worker


def endless(began, ended):
    def work(progress):
        try:
            began.set()
            yield "stale"
            while True:
                progress(0)
        finally:
            ended.set()

    return work


def test_work_is_done_off_the_gui_thread_and_a_new_job_supersedes_the_old(qtbot, owner):
    worker, found, began = Worker(owner), [], threading.Event()
    worker.found.connect(found.append)
    worker.start(endless(began, threading.Event()))
    began.wait()
    with qtbot.waitSignal(worker.finished):
        worker.start(lambda progress: iter([threading.get_ident()]))
    assert len(found) == 1
    assert found[0] not in ("stale", threading.get_ident())


def test_destroying_its_owner_stops_the_work(owner):
    began, ended = threading.Event(), threading.Event()
    Worker(owner).start(endless(began, ended))
    began.wait()
    shiboken6.delete(owner)
    assert ended.is_set()


@pytest.mark.parametrize(
    ("error", "words"), [(Refusal("Too many."), "Too many."), (KeyError(), "went wrong")]
)
def test_a_refusal_or_a_bug_is_reported(qtbot, owner, error, words):
    def work(progress):
        raise error

    worker = Worker(owner)
    with qtbot.waitSignal(worker.failed) as failure:
        worker.start(work)
    assert words in failure.args[0]
