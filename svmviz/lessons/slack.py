"""Lesson 3."""

from svmviz.lessons.edits import HARD, choose, example, hide, move, overlay, pin, sample
from svmviz.lessons.step import Challenge, Lesson, Question, Step

_OVERLAP = example("overlap", kernel="linear"), sample(size=30)
_OUTLIER = example("outlier", **HARD)

LESSON = Lesson(
    "Outliers, slack and C",
    (
        Step(
            "one-outlier",
            "One outlier",
            (_OUTLIER, move(0, -0.9, -0.9)),
            "A hard margin lets no point into the street. That suits tidy groups. This street is "
            "$width wide.",
            (r"y_i f(x_i) \ge 1 \text{ for all } $n \text{ points}",),
            question=Question(
                "One orange point strays towards the blue ones. What happens to the street?",
                "That one point drags it against the other class, and it narrows from "
                "$width_before to $width. The grey line is where it was.",
                (pin, move(0, 0.55, -0.9)),
            ),
        ),
        Step(
            "soft-margin",
            "Give the outlier up",
            (
                example("outlier", kernel="linear", C=10_000),
                sample(size=20, noise=0.45),
                overlay("samples"),
            ),
            "A soft margin, or support vector classifier, lets points in at a price C. The pink "
            "lines are fits to other samples with the same outlier. On fresh points they average "
            "$fresh_accuracy right.",
            (r"\text{training points wrong: } $n_wrong",),
            controls=("C",),
            question=Question(
                "A small C will misclassify the outlier. Will that help or hurt on fresh points?",
                "At C = $C the fits get $fresh_accuracy of fresh points right. Giving up one "
                "point can serve all the rest.",
                (choose(C=0.2),),
            ),
        ),
        Step(
            "bias-and-variance",
            "Bias against variance",
            (
                *_OVERLAP,
                choose(kernel="rbf", C=1000),
                overlay("samples"),
                hide("margin", "slack", "support"),
            ),
            "With a large C, each sample gives its own boundary: that is variance. These fits "
            "disagree about $disagreement of fresh points. Lower C, and they draw together, but "
            "follow their own points less closely: that is bias.",
            (r"C = $C \qquad \text{training points wrong: } $n_wrong",),
            controls=("C", "new_samples"),
        ),
        Step(
            "slack",
            "Slack",
            _OVERLAP,
            "A point's slack ξ is how far its score falls short of its own edge, drawn here as a "
            "segment. The solver trades a wide street against the total slack. Move C, and watch "
            "the two terms. No α can pass C.",
            (
                r"\xi = \max(0,\ 1 - y f(x))",
                r"\frac{1}{2}‖w‖^2 + C \sum \xi = $half_norm + $cost",
                r"0 \le \alpha \le $C",
            ),
            controls=("C",),
            uses=("objective",),
        ),
        Step(
            "squared-slack",
            "Squared slack",
            (*_OVERLAP, choose(loss="squared_hinge")),
            "Charge ξ² instead, and small slacks are cheap while large ones are dear. In the "
            "dual, α loses its upper bound, and the kernel's diagonal gains 1/(2C). So all "
            "$n_support support vectors have some slack.",
            (
                r"\frac{1}{2}‖w‖^2 + C \sum \xi^2 = $half_norm + $cost",
                r"K_{ii} \to K_{ii} + $penalty",
            ),
            controls=("C",),
            uses=("objective",),
        ),
        Step(
            "loss-and-complexity",
            "Loss plus complexity",
            _OVERLAP,
            "Divide the objective by C, and it takes the form of many other learners: a loss, "
            "plus λ times a measure of complexity. The best w is the same. A small C is a strong "
            "penalty.",
            (
                r"\lambda = \frac{1}{2C} = $penalty",
                r"\sum \xi + \lambda ‖w‖^2 = $regularised",
                r"\sum \xi = $loss \qquad ‖w‖^2 = $norm_squared",
            ),
            controls=("C",),
            uses=("objective",),
        ),
        Step(
            "three-kinds",
            "Three kinds of point",
            _OVERLAP,
            "A point with α = 0 is on its edge or beyond it. One with α between 0 and C, in a "
            "solid ring, is exactly on its edge. One with α = C, in a dashed ring, is on it, "
            "inside the street, or misclassified.",
            (r"$n_support \text{ support vectors, } $n_at_bound \text{ at } C",),
            controls=("C",),
            below=("kinds",),
        ),
        Step(
            "choosing-c",
            "Cross-validation chooses C",
            (example("moons", rbf_gamma=1), sample(noise=0.5, size=100, seed=3), hide("slack")),
            "Training accuracy cannot choose C, since it favours the largest. So leave out each "
            "of $n_folds folds in turn, train on the rest, and score on the fold. That curve "
            "rises, and then falls. The dashed line is your C.",
            (r"C = $C",),
            controls=("C",),
            beside=("accuracy_curves",),
            uses=("search",),
        ),
        Step(
            "challenge-c",
            "Choose C by eye",
            (example("outlier", kernel="linear", C=10_000),),
            "Without moving the points, find a C that makes the street at least 2 wide and "
            "misclassifies the outlier alone, with no more than 10 support vectors.",
            controls=("C",),
            challenge=Challenge(
                lambda f: f.width >= 2 and f.n_wrong == 1 and f.n_support <= 10 and f.n >= 40,
                "Width $width, with $n_wrong wrong and $n_support support vectors.",
                "C = $C gives up the outlier and keeps a street $width wide.",
            ),
        ),
    ),
)
