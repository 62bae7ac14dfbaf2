"""Lesson 7."""

from svmviz.lessons.edits import choose, example, hide, overlay, sample
from svmviz.lessons.step import Challenge, Lesson, Question, Step

_CIRCLES = example("circles", kernel="poly"), sample(size=40), hide("slack")
_MOONS = example("moons", C=10), sample(size=30, noise=0.2), hide("slack")

LESSON = Lesson(
    "The kernel trick",
    (
        Step(
            "the-long-way",
            "The long way and the short",
            (*_CIRCLES, overlay("pair", (1, 2), (2, 0.5))),
            "The dual needs only dot products of lifted points. The table finds one the long "
            "way, over $pair_size coordinates. The kernel gets the same number without lifting "
            "anything. Drag x and z.",
            (r"\phi(x) \cdot \phi(z) = $pair_dot", r"$K = $pair_K"),
            controls=("degree",),
            beside=("pair",),
        ),
        Step(
            "billions",
            "Billions of dimensions",
            (*_CIRCLES, choose(degree=3)),
            "A polynomial of degree d on n features has this many coordinates. Raise the degree, "
            "and they run to billions. The kernel still costs one dot product and one power.",
            (
                r"\text{length of } \phi = \frac{(n + d)!}{n!\ d!}",
                r"n = 100,\ d = $degree \text{: } $phi_size_100",
            ),
            controls=("degree",),
            beside=("dimensions",),
        ),
        Step(
            "choosing-the-degree",
            "Cross-validation chooses d",
            (example("moons", kernel="poly", degree=1), sample(size=80), hide("slack")),
            "Too low a degree cannot bend enough, and a high one adds nothing but risk. Each "
            "cell is one degree and one C, scored on points that it did not see. The best has "
            "degree $best_row. Click any cell.",
            (r"K = $K",),
            beside=("search",),
        ),
        Step(
            "rbf",
            "The RBF kernel",
            (*_MOONS, overlay("pair", (-0.6, 0.5), (-1.1, 1.0))),
            "This kernel is 1 for equal points and fades with distance, over a range σ. Its φ "
            "never ends: the table takes more and more of it, and the sum closes in on K.",
            (r"K = $K", r"\gamma = \frac{1}{2\sigma^2} = $gamma \qquad \sigma = $sigma"),
            controls=("rbf_gamma",),
            beside=("pair",),
        ),
        Step(
            "weighted-neighbours",
            "A weighted nearest neighbour",
            (*_MOONS, overlay("probe", (0.3, 0.7))),
            "Each support vector pulls f(z) towards its own class by α·y·K. Near ones count "
            "most, and far ones hardly at all. The pulls and b add up to the score. Drag z.",
            (r"f(z) = \sum \alpha_i y_i K(x_i, z) + b = $probe_f",),
            controls=("rbf_gamma",),
            beside=("pulls",),
        ),
        Step(
            "mercer",
            "Mercer's condition",
            (*_MOONS, choose(lift="matrix")),
            "Dot products always make a matrix with no negative eigenvalue. So a true kernel's "
            "matrix has none, on any points. This one has $n_negative.",
            (r"K = $K",),
            controls=("kernel",),
            has_lift=True,
            question=Question(
                "Does the sigmoid, tanh(κ x·z + θ), pass?",
                "It fails on nearly any real data. Then there is no feature space, and no "
                "promise of a global optimum.",
                (choose(kernel="sigmoid"),),
            ),
        ),
        Step(
            "ridge",
            "The trick beyond SVMs",
            (example("wave"), sample(size=25), hide("fit"), overlay("ridge")),
            "Any method that uses only dot products can take a kernel. Here is ridge regression, "
            "which fits a curve by least squares. Click to add points, and try the same kernels.",
            (
                r"g(x) = \bar{y} + \sum a_i K(x_i, x)",
                r"(K + \lambda I)\,a = y - \bar{y} \qquad \lambda = $ridge_penalty",
            ),
            controls=("kernel", "ridge_penalty"),
        ),
        Step(
            "challenge-mercer",
            "Break Mercer with two points",
            (
                choose(kernel="sigmoid", sigmoid_gamma=1),
                hide("fit"),
                overlay("pair", (1.2, 0), (0, 1.2)),
            ),
            "Two points are enough to show that the sigmoid is no true kernel. Drag x and z "
            "until their 2 × 2 matrix has a negative eigenvalue.",
            (r"K = $K",),
            below=("pair",),
            challenge=Challenge(
                lambda f: f.breaks_mercer is True,
                "Hint: try one direction from the origin, at two distances.",
                "No two vectors have those dot products.",
            ),
        ),
    ),
)
