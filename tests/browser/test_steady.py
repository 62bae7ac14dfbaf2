"""A random walk, and a slow network."""

from scripts.relay import Relay
from scripts.wander import Wanderer

ONE_WAY_SECONDS = 0.15


def test_a_random_walk_loses_no_edited_scene_and_ends_on_a_true_picture(visit, address):
    with Relay(address) as relay:
        wanderer = Wanderer(visit(at=relay.address), relay, seed=1)
        wanderer.walk(80)
        assert len(wanderer.edited) > 8
        wanderer.assert_picture_is_the_scenes(visit)
        wanderer.assert_every_edited_scene_is_reached()


def test_on_a_slow_network_points_follow_the_hand_and_none_is_lost(visit, address):
    with Relay(address, ONE_WAY_SECONDS) as slow:
        visitor = visit(at=slow.address)
        behind = []
        for k in range(1, 21):
            visitor.page.mouse.click(*visitor.spot(0.04 * k, 0.015))
            visitor.page.wait_for_function(
                f"document.querySelector('.plot').dataset.points == {100 + k}"
            )
            behind.append(visitor.count("points") - visitor.count("fitted"))
        # Each point was drawn before the server could have heard of it.
        assert min(behind) > 0
        visitor.settle()
        assert visitor.count("fitted") == 120
