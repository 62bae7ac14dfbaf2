"""Lesson 5."""

from svmviz.lessons.edits import HARD, add, example, hide, keep_support, pin, sample
from svmviz.lessons.step import Challenge, Lesson, Question, Step

_MOONS = example("moons", C=10), sample(size=60, noise=0.2)
_BLOBS = example("blobs", **HARD), sample(size=40)

LESSON = Lesson(
    "Only support vectors matter",
    (
        Step(
            "delete-the-rest",
            "Delete the rest",
            _MOONS,
            "Of these $n points, $n_support are ringed: they have an α above 0, and so a term in "
            "f.",
            (r"f(x) = \sum_{i=1}^{$n_support} \alpha_i y_i K(x_i, x) + b",),
            question=Question(
                "Delete every point but the support vectors. How far does the boundary move?",
                "The largest change in f is $moved. That holds while γ and the "
                "scaling stay fixed. Only if every α is at a bound can b move.",
                (pin, keep_support),
            ),
        ),
        Step(
            "add-a-point",
            "Add a point",
            (*_BLOBS, pin, add((2.6, -0.6, 1))),
            "The blue point at the lower right is new. It is on its own side and outside the "
            "street. The grey band is the fit from before it came. Click to add more.",
            (r"\text{largest change in } f = $moved",),
            controls=("classes",),
            question=Question(
                "Now add a blue point on the correct side, but inside the street. Does anything "
                "move?",
                "Yes: it becomes a support vector, and the street narrows from $width_before to "
                "$width.",
                (add((0.45, 0.1, 1)),),
            ),
        ),
        Step(
            "few-to-store",
            "Few points to store",
            (*_BLOBS, sample(size=400, noise=0.15)),
            "The model keeps only its support vectors. A linear hard margin never needs more "
            "than the dimension plus one, however many points there are. Slide the number of "
            "points.",
            (r"$n_support \text{ kept of } $n",),
            controls=("size",),
        ),
        Step(
            "overlap-keeps-a-share",
            "Overlap keeps a share",
            (example("overlap", kernel="linear"), sample(size=200), hide("slack")),
            "When classes overlap, every point in the street or on the wrong side is a support "
            "vector. That is $support_share of these, and the share stays about the same as the "
            "data grows. So the model grows with it.",
            (r"$n_support \text{ kept of } $n",),
            controls=("size",),
        ),
        Step(
            "challenge-support",
            "Keep the boundary, lose the points",
            (example("blobs", **HARD), sample(size=14, seed=3), pin, hide("support")),
            "The rings are hidden. Erase points until at most three are left, without moving the "
            "boundary from its grey ghost.",
            controls=("tools",),
            challenge=Challenge(
                lambda f: f.n <= 3 and f.moved < 1e-4,
                "$n points are left, and f has moved by $moved.",
                "Those $n points are the whole model.",
            ),
        ),
    ),
)
