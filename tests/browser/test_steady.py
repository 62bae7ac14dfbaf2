"""A random walk, and a slow network."""

import asyncio
import threading
from contextlib import contextmanager

from scripts.browser import free_port
from scripts.wander import Wanderer

ONE_WAY_SECONDS = 0.15


def test_a_random_walk_ends_on_a_picture_that_matches_the_scene(visit):
    wanderer = Wanderer(visit(), seed=1)
    wanderer.walk(60)
    wanderer.assert_picture_is_the_scenes(visit)


@contextmanager
def delayed(address):
    """Another address for the same server, at which every byte arrives late."""
    loop, port = asyncio.new_event_loop(), free_port()

    async def relay(reader, writer):
        while data := await reader.read(1 << 20):
            loop.call_later(ONE_WAY_SECONDS, writer.write, data)
        loop.call_later(ONE_WAY_SECONDS, writer.close)

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(
            "127.0.0.1", int(address.split(":")[2][:-1])
        )
        await asyncio.gather(
            relay(reader, far_writer), relay(far_reader, writer), return_exceptions=True
        )

    threading.Thread(target=loop.run_forever, daemon=True).start()
    server = asyncio.run_coroutine_threadsafe(
        asyncio.start_server(connect, "127.0.0.1", port), loop
    ).result()
    try:
        yield f"http://127.0.0.1:{port}/"
    finally:
        loop.call_soon_threadsafe(server.close)


def test_on_a_slow_network_points_follow_the_hand_and_none_is_lost(visit, address):
    with delayed(address) as slow:
        visitor = visit(at=slow)
        behind = []
        for k in range(1, 21):
            visitor.page.mouse.click(*visitor.spot(0.04 * k, 0.03))
            visitor.page.wait_for_function(
                f"document.querySelector('.plot').dataset.points == {100 + k}"
            )
            behind.append(visitor.count("points") - visitor.count("fitted"))
        # Each point was drawn before the server could have heard of it.
        assert min(behind) > 0
        visitor.settle()
        assert visitor.count("fitted") == 120
