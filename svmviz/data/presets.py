"""The examples on offer: shapes, worked examples and real data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from svmviz.data import shapes
from svmviz.data.dataset import Dataset
from svmviz.data.shapes import Point, Shape

PLANE, LINE, WORKED, REAL = "In the plane", "On a line", "Worked examples", "Real data"
MANY, NU, REGRESSION, NOVELTY = "Many classes", "ν-SVC", "Regression", "Novelty detection"
# For an example whose note speaks of C, or of a control that only this model has.
_SOFT_MARGIN: dict[str, Any] = {"model": "svc", "is_hard": False}


@dataclass(frozen=True)
class Preset:
    """Its points come from `shape`, from `points`, or from scikit-learn's `load_<loader>`."""

    label: str
    group: str
    note: str
    shape: Shape | None = None
    size: int = 100
    points: tuple[Point, ...] = ()
    loader: str = ""
    columns: tuple[int, int] = (0, 1)
    dimensions: int = 2
    classes: tuple[str, ...] = ("A", "B")
    axes: tuple[str, str] = ("", "")
    # Settings that loading it changes. It leaves the user's other choices alone.
    settings: Mapping[str, Any] = field(default_factory=dict)
    # For a user who has not chosen one.
    suited_kernel: str = "rbf"

    def dataset(self, size: int, noise: float, seed: int) -> Dataset:
        if self.loader:
            return _real_data(self.loader)
        table = np.array(
            shapes.sample(self.shape, size, noise, seed) if self.shape else self.points
        )
        return Dataset(table[:, :2], table[:, 2].astype(np.int64), self.classes, [*self.axes])


@cache
def _real_data(loader: str) -> Dataset:
    from sklearn import datasets  # Slow to import, and most visits never need it.

    found = getattr(datasets, f"load_{loader}")()
    features = [str(name).replace("_", " ") for name in found.feature_names]
    classes = tuple(str(name).replace("class_", "cultivar ") for name in found.target_names)
    return Dataset(found.data, found.target.astype(np.int64), classes, features)


def _shape(
    label: str,
    note: str,
    shape: Shape,
    size: int = 100,
    gamma: float = 1,
    kernel: str = "rbf",
    **settings: Any,
) -> Preset:
    settings = {"rbf_gamma": gamma} | settings
    return Preset(label, PLANE, note, shape, size, settings=settings, suited_kernel=kernel)


def _many(label: str, note: str, shape: Shape, n_classes: int, size: int, strategy: str) -> Preset:
    settings = {"kernel": "linear", "multiclass": strategy}
    return Preset(
        label, MANY, note, shape, size, classes=tuple("ABCDEFGHIJ"[:n_classes]), settings=settings
    )


def _for_model(
    label: str, group: str, note: str, shape: Shape, size: int, **settings: Any
) -> Preset:
    return Preset(label, group, note, shape, size, settings={"kernel": "rbf"} | settings)


def _worked(label: str, note: str, *points: Point, dimensions: int = 2, **model: Any) -> Preset:
    plain = {"loss": "hinge", "is_balanced": False, "degree": 2, "poly_gamma": 1, "poly_coef0": 1}
    return Preset(
        label,
        WORKED,
        note,
        points=points,
        dimensions=dimensions,
        classes=("−1", "+1"),
        settings=_SOFT_MARGIN | plain | model,
    )


PRESETS: dict[str, Preset] = {
    "dozen": Preset(
        "A dozen points",
        PLANE,
        "Few enough to follow each one.",
        points=(
            (-2, 1, 0),
            (-0.2, -1.4, 0),
            (-1.7, -0.6, 0),
            (-2.9, 0.3, 0),
            (-2.7, -1.2, 0),
            (-1.3, -1.8, 0),
            (0.8, 0.6, 1),
            (0.7, 1.9, 1),
            (2.1, 1.1, 1),
            (2.5, -0.6, 1),
            (3, 0.4, 1),
            (1.9, 2, 1),
        ),
        suited_kernel="linear",
    ),
    "blobs": _shape(
        "Blobs",
        "Two clear groups: a straight line will do.",
        shapes.blobs,
        gamma=0.5,
        kernel="linear",
    ),
    "overlap": _shape(
        "Overlap",
        "No boundary gets them all: C sets the price.",
        shapes.overlap,
        gamma=0.5,
        kernel="linear",
        **_SOFT_MARGIN,
    ),
    "outlier": _shape(
        "Outlier",
        "One stray point: compare a small C with a large one.",
        shapes.outlier,
        40,
        0.5,
        kernel="linear",
        **_SOFT_MARGIN,
    ),
    "moons": _shape("Moons", "No straight line will do.", shapes.moons),
    "circles": _shape("Circles", "A polynomial of degree 2 is enough.", shapes.circles),
    "off_centre": _shape(
        "Off-centre circle", "Centre (0.5, 0.5), radius 0.2.", shapes.off_centre, gamma=15
    ),
    "unit_circle": _shape("Unit circle", "Inside against outside.", shapes.unit_circle),
    "xor": _shape("XOR", "The class is the sign of x₁x₂.", shapes.xor),
    "spirals": _shape("Spirals", "These need a narrow RBF kernel.", shapes.spirals, 200, 4),
    "unbalanced": _shape(
        "Unbalanced",
        "Nine to one: try balancing the classes.",
        shapes.unbalanced,
        gamma=0.5,
        **_SOFT_MARGIN,
    ),
    "mice": Preset(
        "Mice",
        LINE,
        "Made-up mice: one threshold on mass splits them.",
        shapes.mice,
        size=16,
        dimensions=1,
        classes=("not obese", "obese"),
        axes=("mass (g)", ""),
        suited_kernel="linear",
    ),
    "dosage": Preset(
        "Dosage",
        LINE,
        "A made-up trial: too little fails, and so does too much.",
        shapes.dosage,
        size=21,
        dimensions=1,
        classes=("not cured", "cured"),
        axes=("dose (mg)", ""),
        # At C = 1 a parabola gives one patient up for a wider margin.
        settings={"C": 10},
    ),
    "in_a_row": _many(
        "Three in a row",
        "No line parts the middle class from the rest.",
        shapes.in_a_row,
        3,
        60,
        "ova",
    ),
    "pinwheel": _many(
        "Pinwheel", "In the middle, each class gets one vote.", shapes.pinwheel, 3, 60, "ovo"
    ),
    "windmill": _many(
        "Windmill",
        "The middle goes to whoever has the lucky draw.",
        shapes.windmill,
        4,
        80,
        "tournament",
    ),
    "ten_classes": _many(
        "Ten classes", "45 pairs, or one machine.", shapes.ten_classes, 10, 150, "ovo"
    ),
    "three_points": _worked(
        "Three points",
        "Small enough to solve by hand. The table lists each α.",
        (0, 1, 1),
        (1, 2, 1),
        (3, 1, 0),
        kernel="linear",
        is_hard=True,
    ),
    "eight_points": _worked(
        "Eight points",
        "From Tan, Steinbach and Kumar. Course tables print α = 65.5261, "
        "which these four-digit coordinates do not give.",
        (0.3858, 0.4687, 1),
        (0.4871, 0.611, 0),
        (0.9218, 0.4103, 0),
        (0.7382, 0.8936, 0),
        (0.1763, 0.0579, 1),
        (0.4057, 0.3529, 1),
        (0.9355, 0.8132, 0),
        (0.2146, 0.0099, 1),
        kernel="linear",
        is_hard=True,
    ),
    "five_points": _worked(
        "Five points on a line",
        "With the kernel (xz + 1)², f is a parabola.",
        (1, 0, 1),
        (2, 0, 1),
        (4, 0, 0),
        (5, 0, 0),
        (6, 0, 1),
        dimensions=1,
        kernel="poly",
        C=100,
    ),
    "four_points": _worked(
        "XOR, four points",
        "The kernel (x·z + 1)² finds the one product that matters.",
        (1, 1, 1),
        (-1, -1, 1),
        (1, -1, 0),
        (-1, 1, 0),
        kernel="poly",
        is_hard=True,
    ),
    "iris": Preset("Iris", REAL, "Fisher's 150 flowers.", loader="iris", columns=(2, 3)),
    "wine": Preset("Wine", REAL, "178 wines, from Forina et al.", loader="wine", columns=(0, 6)),
    "breast_cancer": Preset(
        "Breast cancer",
        REAL,
        "569 biopsies, from Wolberg, Street and Mangasarian.",
        loader="breast_cancer",
    ),
    "nu_moons": _for_model(
        "Moons by ν",
        NU,
        "ν sets how many points may have slack.",
        shapes.moons,
        100,
        model="nu_svc",
        nu=0.2,
        rbf_gamma=1,
    ),
    "nu_unbalanced": _for_model(
        "Unbalanced by ν",
        NU,
        "One in ten: ν can be at most 0.2.",
        shapes.unbalanced,
        100,
        model="nu_svc",
        nu=0.15,
        rbf_gamma=0.5,
    ),
    "wave": _for_model(
        "Wave",
        REGRESSION,
        "Points inside the tube cost nothing.",
        shapes.wave,
        60,
        model="svr",
        epsilon=0.3,
        rbf_gamma=1,
    ),
    "slope": _for_model(
        "Slope with strays",
        REGRESSION,
        "The strays barely tilt the line.",
        shapes.slope,
        48,
        model="svr",
        epsilon=0.3,
        kernel="linear",
    ),
    "step": _for_model(
        "Step",
        REGRESSION,
        "ν chooses the tube's height for you.",
        shapes.step,
        60,
        model="nu_svr",
        nu=0.3,
        rbf_gamma=1,
    ),
    "two_clouds": _for_model(
        "Two clouds",
        NOVELTY,
        "A few strays lie around them.",
        shapes.two_clouds,
        120,
        model="one_class",
        nu=0.15,
        rbf_gamma=0.3,
    ),
    "ring": _for_model(
        "Ring",
        NOVELTY,
        "A narrow kernel finds the hole.",
        shapes.ring,
        160,
        model="one_class",
        nu=0.15,
        rbf_gamma=0.8,
    ),
}
