"""Lesson 4."""

from svmviz.lessons.edits import HARD, choose, drawn, example, sample
from svmviz.lessons.step import Challenge, Lesson, Step

_THREE = example("three_points")

LESSON = Lesson(
    "The dual",
    (
        Step(
            "lagrange",
            "Lagrange's picture",
            (
                drawn(
                    (-2, 0, 0),
                    (-1.2, 0, 0),
                    (-0.5, 0, 0),
                    (1.5, 0, 1),
                    (2.3, 0, 1),
                    (3, 0, 1),
                    dimensions=1,
                    **HARD,
                ),
            ),
            "Each point allows one side of a line in the (w, b) plane. At the optimum, a level "
            "line of ½w² just touches the region that all allow. There its gradient, in pink, is "
            "a positive mix of the active lines' gradients. The weights of the mix are the α.",
            (r"(w, b) = ($w1, $b)", r"\nabla \frac{1}{2} w^2 = \sum \alpha_i \nabla [y_i f(x_i)]"),
            beside=("constraints",),
        ),
        Step(
            "lagrangian",
            "Why most α vanish",
            (example("eight_points"),),
            "The Lagrangian charges each constraint a multiplier α ≥ 0. At the optimum every "
            "product α·[y f(x) − 1] is zero. So a point beyond its edge must have α = 0. Only "
            "$n_support of these $n have not.",
            (
                r"L = \frac{1}{2}‖w‖^2 - \sum \alpha_i [y_i f(x_i) - 1]",
                r"\text{largest product} = $largest_product",
            ),
            beside=("slackness",),
        ),
        Step(
            "the-dual",
            "The dual, written out",
            (_THREE,),
            "Set L's derivatives to zero, and w and b drop out. What is left involves only the α "
            "and the points' dot products. Here it is, with these points' numbers. Drag one.",
            (
                r"w = \sum \alpha_i y_i x_i \qquad \sum \alpha_i y_i = 0",
                r"W = \sum \alpha_i - \frac{1}{2} \sum \sum \alpha_i \alpha_j y_i y_j K_{ij}",
            ),
            controls=("multiplier",),
            beside=("dual",),
        ),
        Step(
            "three-points",
            "Three points, solved",
            (_THREE,),
            "The dual's best α give w as a mix of the points. Then any point with α above 0 lies "
            "on its edge, which gives b. All such points agree.",
            (r"w = ($w1, $w2) \qquad b = $b", r"\frac{2}{‖w‖} = $width \qquad W = $dual"),
            controls=("multiplier",),
            beside=("multipliers", "solution"),
        ),
        Step(
            "primal-meets-dual",
            "The two objectives meet",
            (example("moons"), sample(size=40)),
            "Any α gives a value no higher than the optimum, and any w and b a value no lower. "
            "As the solver works, the two close in on one number. The problem is convex, so "
            "there is no other valley: this optimum is global.",
            (r"\text{primal} = $last_primal", r"\text{dual} = $last_dual"),
            controls=("C",),
            beside=("meeting",),
        ),
        Step(
            "eight-points",
            "Eight points",
            (example("eight_points"),),
            "This exercise is from Tan, Steinbach and Kumar. Only $n_support points have an α. "
            "Course tables print 65.5261 for it, which these four-digit coordinates do not give: "
            "they give $alpha1.",
            (r"w = ($w1, $w2)", r"b = $b"),
            controls=("multiplier",),
            beside=("multipliers",),
        ),
        Step(
            "b-from-a-range",
            "When no point fixes b",
            (
                drawn(
                    (1, 0, 0),
                    (2, 0, 0),
                    (4, 0, 1),
                    (6, 0, 1),
                    dimensions=1,
                    kernel="linear",
                    C=0.03,
                ),
            ),
            "With a C this small, every α is at a bound, so no point need lie on its edge. A "
            "whole range of b is then optimal, and we take the middle. Raise C until an α comes "
            "free.",
            (r"$n_at_bound \text{ of } $n_support \text{ multipliers are at } C", r"b = $b"),
            controls=("C",),
            beside=("solution",),
        ),
        Step(
            "squared-slack-and-b",
            "With squared slack",
            (_THREE, choose(is_hard=False, loss="squared_hinge", C=1)),
            "When slack is squared, no support vector sits on its edge. Each is inside by "
            "α/(2C), so any one of them still gives b. Raise C, and they move out to the edges.",
            (r"y f(x) = 1 - \frac{\alpha}{2C}", r"b = $b"),
            controls=("C",),
            below=("slackness",),
        ),
        Step(
            "five-points",
            "Five points on a line",
            (example("five_points"),),
            "The dual needs only dot products, so another function can stand in for them: here K "
            "= (xz + 1)². No threshold splits these points, but the same dual now gives a "
            "parabola that does.",
            (r"f(x) = $f",),
            controls=("multiplier",),
            beside=("multipliers",),
        ),
        Step(
            "xor",
            "XOR",
            (example("four_points"),),
            "No line separates these four. With K = (x·z + 1)², all get the same α, and every "
            "term of f cancels but one.",
            (r"\alpha = $alpha1", r"f(x) = $f"),
            controls=("multiplier",),
            below=("multipliers",),
        ),
        Step(
            "challenge-dual",
            "Make every α count",
            (_THREE,),
            "One of these three has α = 0. Move the points until all three are support vectors.",
            below=("multipliers",),
            challenge=Challenge(
                lambda f: f.n == f.n_support == 3,
                "$n_support of $n points have an α above 0.",
                "Two share an edge, and their α add up to the third's.",
            ),
        ),
    ),
)
