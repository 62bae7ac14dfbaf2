"""The /lift page."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from svmviz.explain.formulas import mathml
from svmviz.explain.numbers import number
from svmviz.explain.status import Status, trouble_status
from svmviz.geometry.levelling import FeatureSpace
from svmviz.geometry.lift import Inputs, Lift, lift, plot_units
from svmviz.geometry.marks import roles_of
from svmviz.geometry.picture import draw
from svmviz.geometry.projection import Projection, project
from svmviz.geometry.sheet import Ellipse
from svmviz.geometry.window import Window
from svmviz.lessons.course import controls_of
from svmviz.scene.changes import SettingChanges
from svmviz.scene.commands import column_names
from svmviz.scene.fit import Fit
from svmviz.scene.fitting import Trouble, fit_key, kernel_of
from svmviz.scene.maps import LIFTINGS, Lifting, fit_lifted, plane_of
from svmviz.scene.scene import Scene
from svmviz.solver.solve import Resumable
from svmviz.views.exhibits.base import Subject
from svmviz.views.fits import cold_fit
from svmviz.views.memo import Memo
from svmviz.views.page import SAMPLE_SIZE, Page, PageView, Query
from svmviz.views.pauses import blocking
from svmviz.views.plot import PlotView
from svmviz.views.spectrum import Spectrum, spectrum_of
from svmviz.views.three_features import three_features

# Below this share of the variance, the level axes of the true view mislead.
_RELIABLE = 0.4
# Rings and spokes of the sheet's mesh. A kernel's sheet can fold far more than a polynomial's.
_SMOOTH_MESH, _FINE_MESH = (18, 64), (24, 80)
# A bowl or a cone takes in enough of the input to rise above the highest point all round.
_UP_TO_THE_RIM = 1.4
# Under a moving hand, the true view finds its level axes from no more points than this.
_HURRIED_POINTS = 300

GENERAL_VIEWS = {
    "surface": "The surface z = f(x)",
    "true": "This kernel's feature space",
    "matrix": "Kernel matrix and eigenvalues",
}
_SOFT: SettingChanges = {"is_hard": False, "C": 100}
CLASSICS: dict[str, tuple[str, SettingChanges]] = {
    "Bowl": ("circles", _SOFT | {"lift": "bowl"}),
    "Cone": ("circles", _SOFT | {"lift": "quadratic"}),
    "Dosage": ("dosage", _SOFT | {"lift": "parabola"}),
    "Five points": ("five_points", {"lift": "textbook"}),
    "Off-centre": ("off_centre", _SOFT | {"lift": "off_centre", "C": 1e5}),
    "Globe": (
        "circles",
        _SOFT | {"lift": "true", "kernel": "rbf", "rbf_gamma": 0.2, "has_sheet": True},
    ),
}


@dataclass
class Lifted:
    name: str
    choices: list[tuple[str, str, str]]
    status: Status
    formulas: list[str] = field(default_factory=list)
    lift: Lift | None = None
    spectrum: Spectrum | None = None
    # The Scene's rows that `lift.points` shows.
    rows: NDArray[np.uint16] | None = None
    roles: NDArray[np.uint8] | None = None
    # For a lesson's text.
    facts: dict[str, float | str] = field(default_factory=dict)


class LiftQuery(Query, frozen=True):
    # Whether a hand is on so many points that the figure must save time to keep up.
    is_hurried: bool = False


class LiftView(PageView, frozen=True):
    lifted: Lifted | None


def chosen_view(scene: Scene) -> str:
    """The user's choice if it applies, else the view that suits the kernel."""
    settings = scene.settings
    if settings.lift in dict(choice[:2] for choice in _choices(scene)):
        return settings.lift
    kernel = kernel_of(settings)
    if kernel.family.feature_space not in ("input", "monomials") or not kernel.is_definite:
        return "surface"
    exactly = {(2, 2, 1, 0): "quadratic", (1, 2, 1, 1): "textbook"}
    shape = settings.dimensions, kernel.degree, kernel.gamma, kernel.coef0
    return exactly.get(shape, "true")  # type: ignore[arg-type]


def lifted_fit(scene: Scene, memo: Memo) -> Resumable[Fit | Trouble]:
    """Under an explicit map, the input plot too shows the SVM that was fitted in that space."""
    name = chosen_view(scene)
    if name not in LIFTINGS:
        return (yield from cold_fit(scene, memo))
    return (
        yield from memo.get(
            "fit", (name, fit_key(scene)), lambda: fit_lifted(scene, LIFTINGS[name])
        )
    )


def page_view(subject: Subject, query: LiftQuery, plot: PlotView) -> Resumable[LiftView]:
    scene, fit, memo = subject.scene, subject.outcome, subject.memo
    return LiftView(plot, {}, (yield from lifted(scene, fit, memo, query.is_hurried)))


PAGE = Page(
    "Lift",
    page_view,
    lifted_fit,
    most_points=SAMPLE_SIZE,
    needs_classes="it shows a plane between two classes",
)


def lifted(
    scene: Scene, fit: Fit | Trouble, memo: Memo, is_hurried: bool = False
) -> Resumable[Lifted | None]:
    """The figure and its words. The kernel matrix cannot be hurried, and is then None."""
    name = chosen_view(scene)
    if name == "matrix" and is_hurried:
        return None
    view = Lifted(name, _choices(scene), Status(""))
    if name in LIFTINGS:
        view.formulas = [mathml(f"K(x, z) = φ(x) \\cdot φ(z) = {LIFTINGS[name].kernel}")]
    if name == "matrix" and scene.points:
        rows = fit.model.rows if isinstance(fit, Fit) else np.arange(len(scene.points))
        view.spectrum, view.status = yield from memo.get(
            "spectrum",
            ("spectrum", fit_key(scene), scene.pair),
            lambda: blocking(spectrum_of, kernel_of(scene.settings), scene.X, scene.labels, rows),
        )
        eigenvalues = view.spectrum.eigenvalues.tolist() if view.spectrum else []
        view.facts = {"n_negative": sum(value < 0 for value in eigenvalues)}
    elif not isinstance(fit, Fit):
        view.status = trouble_status(fit, controls_of(scene, name in LIFTINGS))
    else:
        view.rows = fit.model.rows.astype(np.uint16)
        view.roles = roles_of(fit)[view.rows]
        if name == "surface":
            _show_surface(view, scene, fit)
        elif name == "third":
            view.status, view.facts, view.lift, view.rows, view.roles = yield from three_features(
                scene, fit
            )
        elif name == "true":
            _show_feature_space(view, scene, fit, memo, is_hurried)
        else:
            _show_lifting(view, scene, fit, LIFTINGS[name])
    return view


def _choices(scene: Scene) -> list[tuple[str, str, str]]:
    dimensions = scene.settings.dimensions
    source = "x" if dimensions == 1 else "(x₁, x₂)"
    maps = [
        (name, f"{source} → ({', '.join(lifting.features)})", "Explicit maps")
        for name, lifting in LIFTINGS.items()
        if lifting.dimensions == dimensions
    ]
    general = [(name, label, "For the chosen kernel") for name, label in GENERAL_VIEWS.items()]
    has_more_columns = dimensions == 2 and bool(column_names(scene.source))
    return (
        maps
        + general
        + [("third", "A third column, and its plane", "Real data")] * has_more_columns
    )


def _inputs(
    scene: Scene, fit: Fit, mesh_shape: tuple[int, int] | None, enlargement: float = 1.12
) -> Inputs:
    """The machine's points, and its boundary and the margin's edges around them."""
    X = fit.X[fit.model.rows]
    region, dimensions = Ellipse.around(X, enlargement), X.shape[1]
    box = region.box
    (left, bottom), (right, top) = fit.space.outward(box)
    picture = draw(fit, Window(left, right, *((0, 1) if dimensions == 1 else (bottom, top))))
    cuts = []
    for fractions in (picture.regions[0].core, picture.boundaries[0], picture.regions[1].core):
        places = box[0] + fractions[:, :dimensions] * (box[1] - box[0])
        is_inside = region.contains(places)
        if dimensions == 1:
            # A number line's regions are drawn as strips, and only their sides are cuts.
            is_side = (fractions[:, 1] > 0) & (fractions[:, 1] < 1)
            cuts.append(np.unique(places[is_inside & is_side])[:, None])
        else:
            cuts.append(np.where(is_inside[:, None], places, np.nan))
    return Inputs(X, region, cuts, plot_units(scene), mesh_shape)


def _show_lifting(view: Lifted, scene: Scene, fit: Fit, lifting: Lifting) -> None:
    if lifting.dimensions == 1:
        inputs = _inputs(scene, fit, _SMOOTH_MESH)
    elif len(lifting.features) == 3:
        inputs = _inputs(scene, fit, _SMOOTH_MESH, _UP_TO_THE_RIM)
    else:
        # A plane folded onto a plane would only hide the points.
        inputs = _inputs(scene, fit, None)
    plane = plane_of(fit.model.machine.f, lifting)
    is_power = lifting.powers.max(axis=1) > 1
    space = FeatureSpace(list(lifting.features), *plane, up=is_power @ lifting.mixing)
    view.lift = lift(lifting, space, inputs, scene.camera)
    view.facts = {"n_cuts": len(inputs.cuts[1])} if lifting.dimensions == 1 else {}
    if plane[0][0]:
        view.facts |= {
            "plane_ratio": float(plane[0][1] / plane[0][0]),
            "plane_level": float(-plane[1] / plane[0][0]),
        }
    flat = "plane" if len(lifting.features) == 3 else "straight line"
    sentence = (
        f"A linear SVM is fitted to the lifted points. Its {flat}, carried "
        "back, is the boundary in the input. The space is turned so that it lies level."
    )
    if view.name == "textbook":
        sentence += " The −1 changes no α, since Σαy = 0."
    if not view.lift.edge:
        sentence = f"Here w = 0, so there is no {flat} to show. Try another map or a larger C."
    view.status = Status(sentence)


def _show_surface(view: Lifted, scene: Scene, fit: Fit) -> None:
    inputs, f = _inputs(scene, fit, _FINE_MESH), fit.model.machine.f
    axes = ["x", "f(x)"] if inputs.X.shape[1] == 1 else ["x₁", "x₂", "f(x)"]
    units = np.append(np.ptp(inputs.region.box, axis=0), 1)
    space = FeatureSpace(axes, np.eye(len(axes))[-1], 0.0, units=units, is_graph=True)
    view.lift = lift(lambda X: np.column_stack([X, f(X)]), space, inputs, scene.camera)
    view.status = Status(
        "This is the graph of z = f(x), not a feature space. "
        "The boundary is where it crosses z = 0, and the margin lies between z = −1 and z = +1."
    )


def _show_feature_space(view: Lifted, scene: Scene, fit: Fit, memo: Memo, is_hurried: bool) -> None:
    machine = fit.model.machine
    width = machine.certificate.margin_width
    if width is None:
        why = (
            (
                "Here w = 0, so there is no hyperplane to measure from. "
                "Try another kernel or a larger C."
            )
            if fit.recipe.kernel.is_definite
            else (
                "This kernel is indefinite, so it has no feature space to show. "
                "See its eigenvalues, or the surface."
            )
        )
        view.status = Status(why, "warning")
        return
    inputs = _inputs(scene, fit, _FINE_MESH if scene.settings.has_sheet else None)
    X = inputs.X[:: -(-len(inputs.X) // _HURRIED_POINTS)].copy() if is_hurried else inputs.X
    before: Projection | None = memo.last_seen.get(f"projection in {X.shape[1]}D")
    guide = np.pad(X, ((0, 0), (0, 2 - X.shape[1]))) if before is None else before(X)[:, :2]
    projection = project(machine.f, 2 / width, X).turned_towards(
        X, np.nan_to_num(guide).clip(-1e99, 1e99)
    )
    memo.last_seen[f"projection in {X.shape[1]}D"] = projection
    space = FeatureSpace(["", "", "f(x) / ‖w‖"], np.array([0, 0, 2 / width]), 0.0, units=np.ones(3))
    view.lift = lift(projection, space, inputs, scene.camera)
    kept = projection.variance_kept
    share = f"{int(100 * kept + 1e-6)}%"
    sentence = (
        f"Height shows the true distance to the hyperplane, and the margin is {number(width)} "
        f"wide. This view keeps {f'about {share}' if is_hurried else share} of the variance in "
        "feature space"
    )
    view.status = Status(
        sentence + (", so only the heights are reliable." if kept < _RELIABLE else ".")
    )
