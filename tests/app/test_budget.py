from svmviz.views import budget
from svmviz.views.budget import Budget
from tests.app.test_desk import ASK, Caller


class Holder:
    def __init__(self, is_idle):
        self.is_idle, self.is_released = is_idle, False

    def release(self):
        self.is_released = self.is_idle
        return self.is_idle


def test_the_longest_idle_make_room_first():
    shared, holders = Budget(1000), [Holder(True) for _ in range(4)]
    assert all(shared.claim(holder, 300, 0) for holder in holders)
    assert [holder.is_released for holder in holders] == [True, False, False, False]
    assert shared.total == 900


def test_large_work_waits_for_its_turn_and_small_work_never_does():
    shared, (first, second, small) = Budget(1000), [Holder(False) for _ in range(3)]
    assert shared.claim(first, 1000, 0)
    assert not shared.claim(second, 600, 0)
    assert shared.claim(small, 5, 0)
    shared.record(first, 10)
    assert shared.claim(second, 600, 0)


def test_a_visitor_who_lost_their_caches_is_asked_for_their_scene_and_sees_only_theirs(monkeypatch):
    monkeypatch.setattr(budget, "SERVER", Budget(100_000))
    first, second = Caller(), Caller()
    mine = {"points": [[0, 0, 0], [1, 1, 1]]}
    expected = first(changes=mine, ask=ASK)["view"]
    assert second(ask=ASK)["view"] != expected
    assert first(ask=ASK)["is_lost"]
    assert first(base=None, changes=mine, ask=ASK)["view"] == expected
