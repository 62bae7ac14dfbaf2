import itertools
import json

from svmviz.runtime import warm_up
from svmviz.runtime.visitor import VisitorState


def show(page="playground", **wishes):
    return {"type": "Show", "query": {"page": page, "window": [-3, 3, -2, 2], **wishes}}


def run(**command):
    return {"type": "RunCommand", "command": command}


class Caller:
    """A browser, as far as the server can tell."""

    def __init__(self, runner=None, size=100):
        warm_up.wait(300)
        self.visitor, self.ids, self.base = VisitorState(runner), itertools.count(), None
        self.scene = self.settle(run(do="load", preset="moons"))["scene"]
        if size != 100:
            source = self.scene["source"] | {"size": size}
            self.scene = self.settle(run(do="resample", source=source))["scene"]

    def __call__(self, request, **edit):
        call = {"id": str(next(self.ids)), "request": request, "edit": {"base": self.base, **edit}}
        answer = json.loads(self.visitor.answer(call))
        self.base = answer["revision"] or self.base
        return answer["reply"]

    def settle(self, request, **edit):
        reply = self(request, **edit)
        while reply["type"] == "Busy":
            reply = self(request)
        return reply
