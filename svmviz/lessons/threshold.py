"""Lesson 1."""

from svmviz.lessons.edits import HARD, drawn, example, hide, overlay, sample
from svmviz.lessons.step import Challenge, Lesson, Question, Step

_MICE = example("mice", **HARD)

LESSON = Lesson(
    "A threshold on a line",
    (
        Step(
            "place-a-threshold",
            "Place a threshold",
            (
                _MICE,
                hide("fit"),
                sample(seed=4),
                overlay("line", (26, 0), (26, 0)),
                overlay("probe", (28, 0)),
            ),
            "Each of these $n mice is obese or not. Drag the pink threshold, now at $own_place "
            "g: everything on one side gets one label. The handle z is a new mouse, of $probe_x "
            "g.",
            (r"\text{its nearest mouse is } $own_margin \text{ g away}",),
            question=Question(
                "The threshold hugs the lighter group. What does it call the new mouse, and is "
                "that sensible?",
                "It says “$own_class”. A threshold beside one group misjudges that group's near "
                "neighbours. The black one, midway, says “$probe_class”.",
                (hide(),),
            ),
        ),
        Step(
            "the-midpoint",
            "The midpoint has the most room",
            (_MICE, sample(seed=4)),
            "The margin is the distance from the threshold to the nearest point. It is largest "
            "midway between the two facing mice, which are ringed. This is the maximal margin "
            "classifier. Drag a ringed mouse, then one that is not.",
            (
                r"\text{threshold} = \frac{$low_edge + $high_edge}{2} = $threshold",
                r"\text{margin} = $half",
            ),
        ),
        Step(
            "threshold-as-w-and-b",
            "The threshold as w and b",
            (
                drawn(
                    (-0.05, 0, 0),
                    (0.03, 0, 0),
                    (0.1, 0, 0),
                    (0.3, 0, 1),
                    (0.38, 0, 1),
                    (0.45, 0, 1),
                    dimensions=1,
                    **HARD,
                ),
            ),
            "Give each point a score f(x) = wx + b, drawn above the line, and class it by the "
            "sign. We scale w and b so that the facing points score −1 and +1. Drag them "
            "together, and the graph must steepen.",
            (
                r"f(x) = $f",
                r"f = 0 \text{ at } x = $threshold",
                r"f = \pm 1 \text{ at } x = $low_edge \text{ and } $high_edge",
            ),
        ),
        Step(
            "challenge-threshold",
            "Find the best threshold",
            (_MICE, sample(seed=2, size=12), hide("fit"), overlay("line", (27, 0), (27, 0))),
            "Here are other mice, with the answer hidden. Drag the threshold until it has at "
            "least 95% of the largest possible margin.",
            challenge=Challenge(
                lambda f: f.own_score >= 0.95,
                "You have $own_score of the largest margin.",
                "That is $own_score of the largest margin.",
            ),
        ),
    ),
)
