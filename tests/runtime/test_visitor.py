"""The conversation with the browser, without the browser."""

import base64
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from svmviz.protocol import UPLOAD_PIECE
from svmviz.runtime import runner, visitor
from svmviz.runtime.budget import Budget
from svmviz.runtime.runner import Runner
from svmviz.views.exhibits import searching
from tests.runtime.caller import Caller, run, show


def total(reply):
    return reply["view"]["plot"]["marks"]["roles"]["shape"][0]


@pytest.fixture
def in_slices(monkeypatch):
    """No call waits for its job, and no slice goes past a pause."""
    monkeypatch.setattr(visitor, "HOLD_SECONDS", 0)
    monkeypatch.setattr(runner, "SLICE_SECONDS", 1e-9)


def test_edits_build_on_each_other():
    call = Caller()
    added = {"start": 100, "stop": 100, "points": [[0, 0, 1]]}
    assert total(call.settle(show(), splice=added)) == 101
    assert total(call.settle(show(), splice={"start": 0, "stop": 50, "points": []})) == 51


def test_a_call_heard_twice_is_applied_once():
    call = Caller()
    edit = {"base": call.base, "splice": {"start": 0, "stop": 1, "points": []}}
    message = {"id": "same", "request": show(), "edit": edit}
    assert call.visitor.answer(message) == call.visitor.answer(message)
    assert total(call.settle(show(), base="same")) == 99


def test_an_unknown_revision_asks_for_the_whole_scene():
    assert Caller()(show(), base="from another server") == {"type": "Lost"}


@pytest.mark.parametrize(
    ("request_", "edit", "kind", "named"),
    [
        (show(), {"changes": {"settings": {"C": -1}}}, "Invalid", "settings.C"),
        (show(), {"changes": {"colour": 1}}, "Invalid", "colour"),
        (show(), {"splices": []}, "Invalid", "splices"),
        (show(wants_cod=True), {}, "Refused", "wants_cod"),
        (show("solver", wants_code=True), {}, "Refused", "wants_code"),
        (show() | {"link": True}, {}, "Refused", "link"),
        (run(do="load", preset="moons", size=5), {}, "Refused", "size"),
        (run(do="load", preset="moons", settings={"c": 5}), {}, "Refused", "`c`"),
        ({"type": "Dance"}, {}, "Refused", "Dance"),
    ],
)
def test_an_unknown_field_or_a_bad_value_is_named_and_the_scene_is_kept(
    request_, edit, kind, named
):
    call = Caller()
    reply = call.settle(request_, **edit)
    assert (reply["type"], named in reply["sentence"]) == (kind, True)
    assert total(call.settle(show())) == 100


@pytest.mark.parametrize("is_interrupted", [False, True])
def test_a_long_fit_is_the_same_fit_however_it_is_sliced(request, is_interrupted):
    expected, call = Caller(size=3000).settle(show())["view"], Caller(size=3000)
    request.getfixturevalue("in_slices")
    assert call(show())["type"] == "Busy"
    if is_interrupted:
        call(show(), changes={"settings": {"C": 50}})
        call(show(), changes={"settings": call.scene["settings"]})
    assert call.settle(show())["view"] == expected


def test_a_hard_fit_shows_its_progress_and_gives_way_to_an_edit():
    call = Caller()
    source = call.scene["source"] | {"size": 20_000, "noise": 1}
    settings = call.settle(run(do="resample", source=source))["scene"]["settings"]
    reply = call(show(), changes={"settings": settings | {"C": 2**15, "rbf_gamma": 8}})
    while not reply["share"]:
        reply = call(show())
    assert (reply["type"], 0 < reply["share"] < 1) == ("Busy", True)
    few = {"start": 50, "stop": 20_000, "points": []}
    assert total(call.settle(show(), splice=few)) == 50


def test_a_search_shows_its_progress_and_can_be_stopped_and_resumed(in_slices):
    def search_in(reply):
        return reply["view"]["exhibits"]["search"]["blocks"]

    call, shares = Caller(size=1500), []
    while len(shares) < 2:
        reply = call(show("tune"))
        if reply["view"] and search_in(reply)[1]["share"] not in (0, *shares):
            shares.append(search_in(reply)[1]["share"])
    stopped = search_in(call.settle(show("tune", search="stop")))[1]
    assert shares[0] < shares[1] <= stopped["share"] < 1
    assert search_in(call.settle(show("tune", search="stop", is_moving=True)))[1] == stopped
    finished = search_in(call.settle(show("tune", search="run")))
    assert finished == search_in(Caller(size=1500).settle(show("tune")))


def test_a_class_that_overfills_the_budget_all_finish_and_no_search_starts_twice(monkeypatch):
    shared, searches = Runner(Budget(2**20)), []
    begin = searching.Tuning.search
    monkeypatch.setattr(searching.Tuning, "search", lambda self: searches.append(1) or begin(self))
    calls = [Caller(shared) for _ in range(8)]

    def tune(call):
        return call.settle(show("tune"), base=None, changes=call.scene)

    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(tune, calls))
    assert len({json.dumps(reply) for reply in replies}) == 1
    assert (replies[0]["type"], len(searches)) == ("Shown", 8)


def test_a_visitor_who_lost_their_caches_is_asked_for_their_scene_and_sees_only_theirs():
    shared = Runner(Budget(100_000))
    first, mine = Caller(shared), {"points": [[0, 0, 0], [1, 1, 1]]}
    expected = first.settle(show(), base=None, changes=mine)["view"]
    assert Caller(shared, size=1000).settle(show())["view"] != expected
    assert first(show())["type"] == "Lost"
    assert first.settle(show(), base=None, changes=mine)["view"] == expected


def test_a_file_comes_in_pieces_from_wherever_the_servers_copy_ends():
    content = b"x,y,class\n" + b"".join(b"%d.%060d,2,%d\n" % (k, 0, k % 2) for k in range(19_000))
    call, reading = Caller(), {"type": "ReadFile", "upload": "u", "name": "f", "size": len(content)}

    def send(start):
        text = base64.b64encode(content[start : start + UPLOAD_PIECE]).decode()
        return call.settle(reading | {"piece": {"start": start, "content": text}})

    assert send(UPLOAD_PIECE) == {"type": "FilePreview", "preview": None, "received": 0}
    assert send(0)["received"] == send(0)["received"] == UPLOAD_PIECE
    assert len(send(UPLOAD_PIECE)["preview"]["scene"]["points"]) == 19_000
    assert call.visitor.measure() > len(content)
    call({"type": "ForgetFile"})
    assert call.visitor.measure() < len(content) / 10
