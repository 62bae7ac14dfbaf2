"""A simulated visitor, who speaks Streamlit's own protocol as `client/sync.js` would."""

import asyncio
import base64
import itertools
import json
import random
import time
from typing import Any

import msgspec
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from svmviz.protocol import UPLOAD_PIECE

Json = dict[str, Any]


class Student:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket, self._ids = socket, itertools.count()
        self._widget = self._fragment = ""
        self._base: str | None = None
        self.scene: Json = {}

    @classmethod
    async def arrive(cls, address: str, preset: str = "moons", **source: int) -> "Student":
        """With the playground open on this example."""
        stream = address.replace("http", "ws") + "_stcore/stream"
        socket = await connect(
            stream, max_size=None, compression=None, proxy=None, ping_interval=None
        )
        student = cls(socket)
        await student._run(None)
        await student.command(do="load", preset=preset, settings={"kernel": "rbf"})
        if source:
            await student.command(do="resample", source=student.scene["source"] | source)
        await student.show("playground")
        return student

    async def leave(self) -> None:
        await self._socket.close()

    async def request(self, request: Json, **edit: Any) -> Json:
        while True:
            call = {"id": str(next(self._ids)), "request": request}
            answer = await self._run(call | {"edit": {"base": self._base, **edit}})
            reply, self._base = answer["reply"], answer["revision"]
            edit = {"changes": self.scene} if reply["type"] == "Lost" else {}
            if reply["type"] in ("Refused", "Invalid"):
                raise RuntimeError(reply["sentence"])
            if reply["type"] not in ("Lost", "Busy"):
                return reply
            await asyncio.sleep(reply.get("retry_ms", 0) / 1000)

    async def command(self, **command: Any) -> None:
        self.scene = (await self.request({"type": "RunCommand", "command": command}))["scene"]

    async def show(self, page: str, **edit: Any) -> Json:
        query = {"page": page, "window": [-3.3, 3.3, -2.3, 2.3]}
        reply = await self.request({"type": "Show", "query": query, "wants_link": True}, **edit)
        return reply["view"]

    async def add_point(self, chance: random.Random) -> tuple[float, bool]:
        """The wait in seconds, and whether the fit that came back has every point."""
        x, y = round(chance.uniform(-3, 3), 3), round(chance.uniform(-2, 2), 3)
        point, size = [x, y, chance.randrange(2)], len(self.scene["points"])
        self.scene["points"].append(point)
        start = time.perf_counter()
        view = await self.show(
            "playground", splice={"start": size, "stop": size, "points": [point]}
        )
        return time.perf_counter() - start, view["plot"]["marks"]["roles"]["shape"] == [size + 1]

    async def open_file(self, content: bytes, **choice: Any) -> None:
        reading = {"type": "ReadFile", "upload": "u", "name": "f", "size": len(content)}
        reading["choice"], piece = choice, None
        while not (reply := await self.request(reading | {"piece": piece}))["preview"]:
            start = reply["received"]
            text = base64.b64encode(content[start : start + UPLOAD_PIECE]).decode()
            piece = {"start": start, "content": text}
        self.scene = reply["preview"]["scene"]
        await self.request({"type": "ForgetFile"}, changes=self.scene)

    async def _run(self, call: Json | None) -> Json:
        message = BackMsg()
        message.rerun_script.fragment_id = self._fragment
        if call:
            state = message.rerun_script.widget_states.widgets.add()
            state.id, state.json_value = self._widget, json.dumps({"call": call})
        await self._socket.send(message.SerializeToString())
        while True:
            delta = ForwardMsg.FromString(await self._socket.recv(decode=False)).delta
            if delta.new_element.HasField("bidi_component"):
                component = delta.new_element.bidi_component
                self._widget, self._fragment = component.id, delta.fragment_id
                return msgspec.json.decode(component.bytes) or {}
