"""The conversation with the browser, without the browser."""

import itertools
import json

import pytest

from svmviz.views import desk, warm_up

ASK = {"window": [-3, 3, -2, 2]}


class Caller:
    def __init__(self, page="playground"):
        warm_up.wait(300)
        self.desk, self.ids, self.base, self.page = desk.Desk(), itertools.count(), None, page
        self.scene = self(is_opening=True)["scene"]

    def __call__(self, **request):
        message = {"id": str(next(self.ids)), "base": self.base, **request}
        reply = json.loads(self.desk.answer(self.page, message))
        self.base = reply.get("revision", self.base)
        return reply


def total(reply):
    return reply["view"]["plot"]["readouts"][0][2].split(" of ")[1]


def test_edits_build_on_each_other():
    call = Caller()
    assert (
        total(call(splice={"start": 100, "stop": 100, "points": [[0, 0, 1]]}, ask=ASK))
        == "101 points"
    )
    assert total(call(splice={"start": 0, "stop": 50, "points": []}, ask=ASK)) == "51 points"


def test_a_message_heard_twice_is_applied_once():
    call = Caller()
    edit = {"id": "same", "base": call.base, "splice": {"start": 0, "stop": 1, "points": []}}
    assert call(**edit) == call(**edit)
    assert total(call(ask=ASK)) == "99 points"


def test_an_unknown_revision_asks_for_the_whole_scene():
    assert Caller()(base="from another server", ask=ASK) == {"id": "1", "is_lost": True}


def test_a_bad_edit_is_named_and_the_scene_is_kept():
    call = Caller()
    assert "settings.C" in call(changes={"settings": {"C": -1}}, ask=ASK)["invalid"]
    assert total(call(ask=ASK)) == "100 points"


@pytest.mark.parametrize("is_interrupted", [False, True])
def test_a_long_fit_comes_in_slices_and_is_the_same_fit(monkeypatch, is_interrupted):
    whole, sliced = Caller(), Caller()
    larger = {"do": "resample", "source": whole.scene["source"] | {"size": 1500}}
    whole(command=larger)
    monkeypatch.setattr(desk, "SLICE_SECONDS", 60)
    expected = whole(ask=ASK)["view"]

    monkeypatch.setattr(desk, "SLICE_SECONDS", 0)
    sliced(command=larger)
    assert sliced(ask=ASK)["busy"] == "Working on 1,500 points…"
    if is_interrupted:
        sliced(changes={"settings": {"C": 50}}, ask=ASK)
        sliced(changes={"settings": {}}, ask=ASK)
    replies = (sliced(ask=ASK) for _ in range(200))
    assert next(reply for reply in replies if "view" in reply)["view"] == expected
