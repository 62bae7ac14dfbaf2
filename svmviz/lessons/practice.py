"""Lesson 9."""

from svmviz.lessons.edits import choose, columns, example, hide, hold_out, sample, standardise
from svmviz.lessons.step import Challenge, Lesson, Question, Step

_PLAIN = hide("margin", "slack", "support")

LESSON = Lesson(
    "In practice",
    (
        Step(
            "scale-the-features",
            "Scale the features",
            (
                example("wine"),
                columns(0, 12),
                standardise(False),
                choose(rbf_gamma=0.5),
                hold_out(0.3),
                _PLAIN,
            ),
            "Alcohol spans a few units here, and proline over a thousand. Unscaled, distance is "
            "nearly all proline. This fit gets $test_accuracy of the hollow, held-out wines "
            "right.",
            (r"K = $K",),
            controls=("standardise",),
            question=Question(
                "What does standardising do, with the same γ and C?",
                "Both features get a say, and the test accuracy rises to $test_accuracy.",
                (standardise(True),),
            ),
        ),
        Step(
            "unbalanced",
            "Unbalanced classes",
            (example("unbalanced"), sample(size=200, noise=0.5), _PLAIN),
            "With nine to one, ignoring the small class already looks good. This fit has an "
            "accuracy of $accuracy, and finds $rare_found of the blue points. Balancing gives "
            "each class the same total C: try it.",
            (r"C_i = C\,\frac{n}{2\,n_{\text{class}}}",),
            controls=("is_balanced",),
            below=("confusion",),
        ),
        Step(
            "noise",
            "Noise",
            (example("moons", C=1000), sample(size=200, noise=0.8), hold_out(0.5), _PLAIN),
            "Where noise mixes the classes, no boundary gets them all, and chasing each point "
            "only learns the noise. This fit gets $accuracy of its training points right, and "
            "$test_accuracy of the hollow ones. Lower C, or the noise.",
            (r"$n_support \text{ support vectors of } $n_training",),
            controls=("C", "noise"),
        ),
        Step(
            "missing-values",
            "Missing values",
            (example("moons"), choose(missing_share=0.5), _PLAIN),
            "A kernel needs every coordinate. Suppose that the $n_lost ringed points lost their "
            "x₂. Leaving them out costs data. Filling in the mean puts points where none were. "
            "When you open a file, such rows are left out, and counted.",
            controls=("missing_share",),
            beside=("missing",),
        ),
        Step(
            "large-gamma",
            "Too large a γ",
            (example("moons", C=10), sample(size=160, noise=0.5), hold_out(0.5), _PLAIN),
            "This fit gets $accuracy of its training points right, and $test_accuracy of the "
            "hollow ones that it never saw.",
            (r"\gamma = $gamma \qquad \sigma = $sigma",),
            controls=("rbf_gamma",),
            question=Question(
                "Make γ a hundred times larger. Which of the two rises?",
                "Only the first. Each point gets an island of its own, which says nothing about "
                "new ones. That is overfitting.",
                (choose(rbf_gamma=100),),
            ),
        ),
        Step(
            "training-time",
            "Training time",
            (example("moons"), sample(noise=0.6), hide("slack")),
            "Each support vector needs a kernel value with every point. Here $size_ratio times "
            "the points bring $support_ratio times the support vectors, so the work grows faster "
            "than the data, towards its square.",
            (r"\text{time} \propto n^{$time_power} \text{ at the top end}",),
            controls=("kernel",),
            beside=("growth",),
        ),
        Step(
            "challenge-spirals",
            "Untangle the spirals",
            (example("spirals", rbf_gamma=0.1), sample(size=300), hold_out(0.3), _PLAIN),
            "Choose C and γ so that at least 95% of the held-out points are right, with no more "
            "than half of the training points as support vectors.",
            controls=("C", "rbf_gamma"),
            challenge=Challenge(
                lambda f: f.test_accuracy >= 0.95 and f.support_share <= 0.5,
                "$test_accuracy right, with $support_share as support vectors.",
                "$test_accuracy right, with only $support_share as support vectors.",
            ),
        ),
    ),
)
