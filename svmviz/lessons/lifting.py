"""Lesson 6."""

from svmviz.lessons.edits import (
    HARD,
    add,
    choose,
    drawn,
    example,
    hide,
    move,
    overlay,
    sample,
    standardise,
)
from svmviz.lessons.step import Challenge, Lesson, Question, Step

_DOSAGE = example("dosage", kernel="linear", C=1000)
_CORNERS = [(a, b) for a in (-1, 1) for b in (-1, 1)]
_OFF_CENTRE = drawn(
    *((0.5 + 0.16 * a * (b > 0), 0.5 + 0.16 * a * (b < 0), 1) for a, b in _CORNERS),
    *((0.5 + x * a, 0.5 + y * b, 0) for a, b in _CORNERS for x, y in ((0.2, 0.12), (0.12, 0.2))),
    is_hard=True,
    lift="off_centre",
)

LESSON = Lesson(
    "Lifting",
    (
        Step(
            "no-threshold",
            "No threshold works",
            (_DOSAGE, hide("fit"), overlay("line", (1.9, 0), (1.9, 0))),
            "In this trial, too small a dose fails, and so does too large a one. Drag the "
            "threshold anywhere you like: it always gets some doses wrong.",
            (r"\text{wrong at } x = $own_place \text{: } $own_wrong \text{ of } $n",),
        ),
        Step(
            "parabola",
            "Lift it to a parabola",
            (_DOSAGE, choose(lift="parabola"), overlay("probe", (3.7, 0))),
            "Give each dose a second coordinate, its square. Now a straight line separates them. "
            "It cuts the parabola twice, and those cuts, carried back down, are two thresholds. "
            "Drag z: a dose of $probe_x mg is classed “$probe_class”.",
            (r"x \to (x, x^2)", r"f(x) = $f"),
            has_lift=True,
        ),
        Step(
            "cubic",
            "Degree three",
            (
                _DOSAGE,
                add((6.6, 0, 1), (7.0, 0, 1), (7.5, 0, 1)),
                standardise(True),
                choose(lift="cubic"),
            ),
            "Suppose that very large doses work again. That needs three cuts, and a parabola "
            "allows two. Lift to (x, x², x³), with the dose standardised as u: the separator is "
            "a plane, which the curve can "
            "cross three times. Drag to turn the view.",
            (r"x \to (x, x^2, x^3)", r"\text{cuts: } $n_cuts \qquad \text{wrong: } $n_wrong"),
            has_lift=True,
        ),
        Step(
            "cone",
            "A circle becomes a plane",
            (example("unit_circle", is_hard=True, lift="quadratic"),),
            "These classes are the inside and the outside of the unit circle. Lifted onto this "
            "cone, a plane separates them. The √2 is there so that the dot product of two lifted "
            "points is simply (x·z)².",
            (
                r"\phi(x) = (x_1^2,\ \sqrt{2} x_1 x_2,\ x_2^2)",
                r"\phi(x) \cdot \phi(z) = (x \cdot z)^2",
                r"\text{wrong: } $n_wrong \text{ of } $n",
            ),
            has_lift=True,
        ),
        Step(
            "off-centre",
            "A circle off the origin",
            (_OFF_CENTRE,),
            "A circle about (0.5, 0.5) needs x₁ and x₂ as well as their squares, so it is linear "
            "under (x₁², x₂², √2x₁, √2x₂, 1). On the two axes shown, it is a straight line.",
            (r"(x_1^2 - x_1) + $plane_ratio \cdot (x_2^2 - x_2) = $plane_level",),
            has_lift=True,
        ),
        Step(
            "the-cross-term",
            "The missing cross term",
            (_OFF_CENTRE, choose(kernel="poly"), overlay("pair", (0.35, 0.62), (0.68, 0.6))),
            "That five-part map is close to the one behind (x·z + 1)², but it lacks √2x₁x₂. "
            "Leave that row out of the table, and the sum is different. So its kernel is another "
            "one. Drag x and z.",
            (
                r"(x \cdot z + 1)^2 = $pair_K",
                r"\text{without the cross term: } $pair_without_cross",
            ),
            beside=("pair",),
        ),
        Step(
            "general-position",
            "Enough dimensions split anything",
            (drawn((-1, -0.7, 0), (1, -0.7, 1), (0, 1, 1), **HARD), hide("fit")),
            "N points in general position can be split any way at all in N − 1 dimensions. Here "
            "are $n in the plane, and each way to split them. Lifting helps because it adds "
            "dimensions.",
            (r"$n_possible \text{ of } $n_splits \text{ splits are possible}",),
            beside=("labellings",),
            question=Question(
                "Does it hold for any three points?",
                "No. In a line, no cut can part the middle one from both ends. That is not "
                "general position.",
                (move(2, 0, -0.7),),
            ),
        ),
        Step(
            "both-labels",
            "One point, both labels",
            (example("xor", is_hard=True), sample(size=16), add((1, 1, 1))),
            "The RBF kernel lifts into infinitely many dimensions, where distinct points are "
            "always in general position. So a hard margin exists for any labels on them.",
            (r"$n \text{ points in } $n_places \text{ places}",),
            question=Question(
                "Shift-click the blue point at (1, 1), to put an orange one exactly on it. Can any "
                "lift separate those two?",
                "None can: they are lifted to the same place too. The hard margin is gone.",
                (add((1, 1, 0)),),
            ),
        ),
        Step(
            "challenge-lift",
            "Defeat the parabola",
            (example("dosage", is_hard=True, lift="parabola"),),
            "Add doses, none on top of another, until no straight line separates the lifted "
            "points.",
            controls=("classes",),
            has_lift=True,
            challenge=Challenge(
                lambda f: f.is_inseparable and f.n == f.n_places,
                "$n doses in $n_places places.",
                "The labels now change three times or more, and a line cuts a parabola only twice.",
            ),
        ),
    ),
)
