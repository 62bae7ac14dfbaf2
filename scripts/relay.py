"""Another address for a local server, at which the network can be slowed, cut and counted."""

import asyncio
import re
import threading
from typing import Self
from urllib.parse import urlsplit


class Relay:
    def __init__(self, address: str, one_way_seconds: float = 0) -> None:
        self._far, self._delay = urlsplit(address), one_way_seconds
        self._loop = asyncio.new_event_loop()
        self._writers: set[asyncio.StreamWriter] = set()
        self._is_cut = False
        # From the server to the browser.
        self.bytes_sent = 0
        self.paths_fetched: list[str] = []

    def __enter__(self) -> Self:
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        listening = asyncio.start_server(self._connect, "127.0.0.1", 0)
        self._server = asyncio.run_coroutine_threadsafe(listening, self._loop).result()
        self.address = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/"
        return self

    def __exit__(self, *_: object) -> None:
        self.cut()
        self._loop.call_soon_threadsafe(self._server.close)

    def cut(self) -> None:
        self._is_cut = True
        for writer in list(self._writers):
            self._loop.call_soon_threadsafe(writer.transport.abort)

    def mend(self) -> None:
        self._is_cut = False

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if self._is_cut:
            writer.transport.abort()
            return
        far_reader, far_writer = await asyncio.open_connection(self._far.hostname, self._far.port)
        self._writers |= {writer, far_writer}
        both = self._pass_on(reader, far_writer, False), self._pass_on(far_reader, writer, True)
        await asyncio.gather(*both, return_exceptions=True)
        self._writers -= {writer, far_writer}

    async def _pass_on(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, is_counted: bool
    ) -> None:
        while data := await reader.read(1 << 20):
            if is_counted:
                self.bytes_sent += len(data)
            elif request := re.match(rb"GET (\S+) HTTP/", data):
                self.paths_fetched.append(request[1].decode())
            self._loop.call_later(self._delay, writer.write, data)
        self._loop.call_later(self._delay, writer.close)
