"""The runner's order of work, and the memory that it accounts for."""

import threading
import time
import tracemalloc

import numpy as np
import pytest

from svmviz.runtime import runner as running
from svmviz.runtime import warm_up
from svmviz.runtime.budget import Budget
from svmviz.runtime.runner import Job, Runner
from svmviz.runtime.sizes import size_of
from svmviz.views.fits import cold_fit
from svmviz.views.memo import Memo
from svmviz.views.pauses import at_once, blocking
from tests.app.helpers import page_view, preset, resized


class Owner:
    def __init__(self, is_idle=True):
        self.lock, self.measured_at, self.job_seconds = threading.Lock(), 0.0, {"click": 0.001}
        self.is_idle, self.is_released = is_idle, False

    def measure(self):
        return 0

    def release(self):
        self.is_released = self.is_idle
        return self.is_idle


def until(event, log=None, name=""):
    while not event.is_set():
        if log is not None:
            log.append(name)
        time.sleep(running.SLICE_SECONDS + 0.001)
        yield 0
    return name


@pytest.fixture
def end():
    event = threading.Event()
    yield event
    event.set()


def test_long_jobs_take_turns(end):
    runner, log = Runner(Budget(1000)), []
    jobs = [runner.submit(Job(Owner(), until(end, log, name), "long")) for name in "abcdef"]
    while len(log) < 30:
        assert not jobs[0].wait(0.01)
    assert min(map(log[:30].count, "abcdef")) >= 3


def test_a_click_is_served_while_every_other_thread_is_stuck_in_a_call(end):
    runner = Runner(Budget(1000))
    stuck = [runner.submit(Job(Owner(), blocking(end.wait), "reference")) for _ in range(5)]
    assert not stuck[0].wait(0.1)
    click = runner.submit(Job(Owner(), at_once(len, "ab"), "click"))
    assert click.wait(30)
    assert click.outcome.result() == 2
    end.set()
    assert all(job.wait(30) for job in stuck)


def test_a_call_that_cannot_pause_does_not_hold_up_its_own_visitor(end):
    runner, owner = Runner(Budget(1000)), Owner()
    stuck = runner.submit(Job(owner, blocking(end.wait), "reference"))
    assert not stuck.wait(0.1)
    runner.cancel(stuck)
    assert runner.submit(Job(owner, at_once(len, ""), "click")).wait(30)


def test_large_jobs_wait_for_memory_in_order_and_small_ones_never_do(end):
    runner = Runner(Budget(1000))
    first, second, third = (
        runner.submit(Job(Owner(), until(end), "long", size)) for size in (600, 900, 300)
    )
    assert runner.submit(Job(Owner(), at_once(len, ""), "click", 5)).wait(30)
    assert [job.has_started for job in (first, second, third)] == [True, False, False]
    end.set()
    assert all(job.wait(30) for job in (first, second, third))
    assert runner.budget.total == 0


def test_only_a_job_that_nobody_asks_after_is_dropped(monkeypatch, end):
    monkeypatch.setattr(running, "ABANDONED_SECONDS", 1.0)
    runner = Runner(Budget(1000))
    left, awaited = (runner.submit(Job(Owner(), until(end), "long")) for _ in "ab")
    while not left.outcome.done():
        awaited.wait(0.01)
    assert (left.is_cancelled, awaited.is_cancelled) == (True, False)


def test_a_failure_reaches_the_one_who_waits():
    job = Runner(Budget(1000)).submit(Job(Owner(), blocking(int, "x"), "bad"))
    with pytest.raises(ValueError, match="invalid literal"):
        job.outcome.result(30)


def test_the_longest_idle_make_room_first_and_those_who_wait_never():
    budget, holders = Budget(1000), [Owner(is_idle) for is_idle in (False, True, True, True)]
    for holder in holders:
        budget.record(holder, 300)
    assert [holder.is_released for holder in holders] == [False, True, False, False]
    assert budget.total == 900


def test_shared_memory_counts_once():
    array = np.zeros(100_000)
    assert size_of([array, array[1:], {"again": array}]) == pytest.approx(800_000, rel=0.01)


@pytest.mark.parametrize("page", ["paused", "playground", "solver", "multiclass", "tune"])
def test_the_measured_size_is_what_is_really_held(page):
    def work():
        scene, memo = resized(preset("moons", C=100), 3000 if page == "paused" else 900), Memo()
        if page == "paused":
            next(cold_fit(scene, memo))
        else:
            page_view(page, scene, memo)
        return scene, memo

    warm_up.wait(300)
    work()
    tracemalloc.start()
    held = work()
    measured, before = size_of(*held), tracemalloc.get_traced_memory()[0]
    del held
    freed = before - tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    # The points are shared with the cache of presets, so freeing leaves them.
    assert 0.9 * freed < measured < 1.1 * freed + 3000 * 200
