"""Lesson 2."""

from svmviz.lessons.edits import HARD, choose, drawn, example, hide, overlay, sample
from svmviz.lessons.step import Challenge, Lesson, Question, Step

_BLOBS = example("blobs", **HARD), sample(size=30)

LESSON = Lesson(
    "The widest street",
    (
        Step(
            "many-lines",
            "Many lines will do",
            (*_BLOBS, hide("fit"), overlay("line", (-0.5, -1.2), (0.3, 1.2))),
            "In the plane, the threshold becomes a line. Drag its two handles: many lines "
            "separate these points. The pink band is the empty street around yours, which "
            "reaches as far as the nearest point.",
            (r"\text{your street} = 2 \times $own_margin",),
            question=Question(
                "Which line has the widest street? Place your guess.",
                "The black one, with a street $width wide. Yours has $own_score of that.",
                (hide(),),
            ),
        ),
        Step(
            "distance",
            "From score to distance",
            (
                drawn(
                    (2, 2, 0), (3, -1.5, 0), (-1.5, 4, 0), (8, 3, 1), (6, 6, 1), (9, 6, 1), **HARD
                ),
                overlay("probe", (1, 2)),
            ),
            "The score f(z) = w·z + b grows with the distance from the boundary, but it also "
            "grows with w. Dividing by ‖w‖ leaves the true distance. Drag the probe z. Some "
            "courses write − b, which only flips b's sign.",
            (
                r"f(x) = $f",
                r"f($probe_x, $probe_y) = $probe_f",
                r"\frac{|f(z)|}{‖w‖} = \frac{|$probe_f|}{$norm} = $probe_distance",
            ),
        ),
        Step(
            "small-w",
            "A wide street is a short w",
            (*_BLOBS, overlay("w")),
            "The vector w points straight across the street. The edges are where f = ±1, so each "
            "is 1/‖w‖ from the boundary and the street is 2/‖w‖ wide. Books call either one the "
            "margin. Drag a ringed point.",
            (
                r"\frac{1}{‖w‖} = $half \qquad \frac{2}{‖w‖} = $width",
                r"\text{minimise } \frac{1}{2}‖w‖^2 = $half_norm",
                r"\text{with every } y_i f(x_i) \ge 1",
            ),
            uses=("objective",),
        ),
        Step(
            "a-plane",
            "With three features, a plane",
            (example("breast_cancer"), choose(kernel="linear", lift="third", third_column=27)),
            "The separator is a point in 1D, a line in 2D, a plane in 3D and a hyperplane "
            "beyond. These are $n real biopsies. With two measurements, the line gets $n_wrong "
            "wrong. Add $third_name, and the plane gets $solid_wrong wrong. Drag to turn it.",
            (r"f(x) = w_1 x_1 + w_2 x_2 + w_3 x_3 + b",),
            controls=("third_column",),
            has_lift=True,
        ),
        Step(
            "challenge-street",
            "Beat this margin by hand",
            (
                example("blobs", **HARD),
                sample(size=16, seed=8, noise=0.5),
                hide("fit"),
                overlay("line", (-1.5, -0.2), (1.5, 0.2)),
            ),
            "The answer is hidden. Place a line whose margin is at least 90% of the widest. Look "
            "for the points that face each other across the gap.",
            below=("line",),
            challenge=Challenge(
                lambda f: f.own_score >= 0.9,
                "Not wide enough yet.",
                "Your street is nearly the solver's.",
            ),
        ),
    ),
)
