"""Every setting, declared once. Controls and validation are both derived from these types."""

from typing import Annotated, Any, Literal, get_args, get_type_hints

from msgspec import Meta, Struct

from svmviz.data.dataset import MAX_CLASSES, MAX_COLUMNS, MAX_NAME, MAX_POINTS
from svmviz.models.duals import Model
from svmviz.models.multiclass import Strategy
from svmviz.solver.kernels import KernelFamily


def control(label: str, hint: str, *, ge: Any = None, le: Any = None, **look: Any) -> Meta:
    """A setting's range and appearance.

    `look` may hold `log` or `step` for a slider, `options` to name a choice's values, a
    `caption` of one line in plain words, and `when`: lists of the values that other settings must
    have for this one to be shown. With several of those, any one will do.
    """
    return Meta(title=label, description=hint, ge=ge, le=le, extra=look)


_SOFT_MARGIN = [{"model": ["svc"], "is_hard": [False]}]
_REACH = "Higher gives each point a shorter reach"
_REGRESSION = [{"model": ["svr", "nu_svr"]}]
STRATEGY_NAMES = {
    "ovo": "One-vs-one vote",
    "tournament": "Tournament",
    "ova": "One-vs-all",
    "crammer-singer": "Crammer–Singer",
    "weston-watkins": "Weston–Watkins",
}


def setting_for(family: KernelFamily, parameter: str) -> str:
    """The field of `Settings` that holds a kernel's parameter."""
    return parameter if parameter == "degree" else f"{family.name}_{parameter}"


def _gamma(kernel: str, hint: str, caption: str) -> Meta:
    return control(
        "γ",
        hint,
        caption=caption,
        ge=1e-8,
        le=1e8,
        log=True,
        slide=[1e-3, 1e3],
        when=[{"kernel": [kernel]}],
    )


def _coef0(kernel: str, hint: str, caption: str) -> Meta:
    return control(
        "Constant",
        hint,
        caption=caption,
        ge=-1e3,
        le=1e3,
        step=0.1,
        slide=[-5, 5],
        when=[{"kernel": [kernel]}],
    )


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    dimensions: Annotated[
        Literal[1, 2],
        control(
            "Features",
            "In 1D only x₁ counts; x₂ is kept.",
            options={1: "1D", 2: "2D"},
            when=[{"model": ["svc", "nu_svc", "one_class"]}],
        ),
    ] = 2
    model: Annotated[
        Model,
        control(
            "Kind of model",
            "The points stay as they are. Regression predicts x₂ from x₁.",
            is_list=True,
            options={
                "svc": "Classifier",
                "nu_svc": "ν-classifier",
                "svr": "Regression",
                "nu_svr": "ν-regression",
                "one_class": "Novelty detection",
            },
        ),
    ] = "svc"
    kernel: Annotated[
        Literal["linear", "poly", "rbf", "sigmoid", "laplacian"],
        control(
            "Kernel",
            "How alike two points count as being.",
            options={
                "linear": "Linear",
                "poly": "Poly",
                "rbf": "RBF",
                "sigmoid": "Sigmoid",
                "laplacian": "Laplacian",
            },
        ),
    ] = "rbf"
    # Until it is, each example brings the kernel that suits it.
    is_kernel_chosen: bool = True
    C: Annotated[
        float,
        control(
            "C",
            "The price of slack. Small C buys a wide margin; large C gets more points right.",
            caption="Higher fits the points more strictly",
            ge=1e-6,
            le=1e9,
            log=True,
            slide=[1e-3, 1e6],
            when=_SOFT_MARGIN + _REGRESSION,
        ),
    ] = 1.0
    is_hard: Annotated[
        bool, control("Hard margin", "Allow no slack at all: C = ∞.", when=[{"model": ["svc"]}])
    ] = False
    nu: Annotated[
        float,
        control(
            "ν",
            "At most this share of the points has slack; at least this share are support vectors.",
            caption="The largest share that may stray",
            ge=1e-4,
            le=1,
            step=0.01,
            slide=[0.01, 1],
            when=[{"model": ["nu_svc", "nu_svr", "one_class"]}],
        ),
    ] = 0.3
    epsilon: Annotated[
        float,
        control(
            "ε",
            "Errors up to this size are free.",
            caption="How far a point may miss for free",
            ge=0,
            le=1e9,
            log=True,
            slide=[1e-2, 10],
            when=[{"model": ["svr"]}],
        ),
    ] = 0.3
    rbf_gamma: Annotated[float, _gamma("rbf", "Multiplies ‖x − z‖².", _REACH)] = 1.0
    degree: Annotated[
        int,
        control(
            "Degree",
            "The highest power in f.",
            caption="Higher allows more bends",
            ge=1,
            le=10,
            when=[{"kernel": ["poly"]}],
        ),
    ] = 2
    poly_gamma: Annotated[
        float, _gamma("poly", "Multiplies x·z.", "Higher favours the sharper bends")
    ] = 1.0
    poly_coef0: Annotated[
        float,
        _coef0(
            "poly",
            "Added to γ x·z. At 0 only the top degree is left.",
            "Far from 0 favours the gentler bends",
        ),
    ] = 1.0
    sigmoid_gamma: Annotated[
        float,
        _gamma(
            "sigmoid", "Multiplies x·z; also written κ.", "Higher makes the kernel level off sooner"
        ),
    ] = 0.1
    sigmoid_coef0: Annotated[
        float,
        _coef0("sigmoid", "Added to γ x·z; also written θ.", "Shifts where the kernel levels off"),
    ] = 0.0
    laplacian_gamma: Annotated[float, _gamma("laplacian", "Multiplies ‖x − z‖₁.", _REACH)] = 1.0
    loss: Annotated[
        Literal["hinge", "squared_hinge"],
        control(
            "Slack costs",
            "Whether the objective charges C·ξ or C·ξ² for each point.",
            options={"hinge": "C·ξ", "squared_hinge": "C·ξ²"},
            when=_SOFT_MARGIN,
        ),
    ] = "hinge"
    is_balanced: Annotated[
        bool,
        control(
            "Balance the classes",
            "Scale each point's C so that every class weighs the same in total.",
            when=_SOFT_MARGIN,
        ),
    ] = False
    multiclass: Annotated[
        Strategy,
        control(
            "Strategy",
            "How more than two classes are told apart.",
            is_list=True,
            options=STRATEGY_NAMES,
            when=[{"model": ["svc", "nu_svc"]}],
        ),
    ] = "ovo"
    folds: Annotated[
        int, control("Folds", "Each is left out of training in turn.", ge=2, le=10)
    ] = 5
    ridge_penalty: Annotated[
        float,
        control(
            "Ridge's λ",
            "Large λ makes its curve flat.",
            ge=1e-9,
            le=1e9,
            log=True,
            slide=[1e-4, 100],
        ),
    ] = 1.0
    # Which set of fresh samples is overlaid.
    sample_round: Annotated[int, Meta(ge=0, le=999_999)] = 0
    missing_share: Annotated[
        float,
        control("Missing", "The share of points that lose their x₂.", ge=0, le=0.9, step=0.05),
    ] = 0.3
    multiplier: Annotated[
        Literal["α", "λ"],
        control("Multipliers", "The letter for them.", options={"α": "α", "λ": "λ"}),
    ] = "α"
    # The tab that is open on /multiclass and on /tune.
    shows_strategies: Annotated[
        bool,
        control(
            "Panel",
            "One strategy's machines, or all strategies.",
            options={False: "Machines", True: "Strategies side by side"},
        ),
    ] = False
    shows_scores: Annotated[
        bool,
        control(
            "Panel",
            "Search for settings, or score this fit.",
            options={False: "Cross-validation", True: "This fit's scores"},
        ),
    ] = False
    # Of two classes, the one that ROC counts as positive. None takes the one where f > 0.
    positive_class: Annotated[int, Meta(ge=0, lt=MAX_CLASSES)] | None = None
    pair_rule: Annotated[
        Literal["random", "most_violating", "second_order"],
        control(
            "Pair rule",
            "How SMO chooses the two multipliers to improve next.",
            options={
                "random": "Random",
                "most_violating": "Most violating",
                "second_order": "Second order",
            },
        ),
    ] = "second_order"
    # The /lift page's view. "auto" is the one that suits the kernel.
    lift: Literal[
        "auto",
        "surface",
        "true",
        "matrix",
        "quadratic",
        "bowl",
        "off_centre",
        "parabola",
        "textbook",
        "cubic",
        "third",
    ] = "auto"
    # The column of real data that the view "third" adds. None takes the first that is unused.
    third_column: Annotated[int, Meta(ge=0, lt=MAX_COLUMNS)] | None = None
    has_sheet: Annotated[
        bool, control("Input sheet", "Show where the input space goes, near the points.")
    ] = False
    is_overlaid: Annotated[
        bool,
        control("Layout", "Two plots or one.", options={False: "Side by side", True: "Overlaid"}),
    ] = False


_CONDITIONS: dict[str, list[dict[str, list[object]]]] = {
    name: meta.extra["when"]
    for name, hint in get_type_hints(Settings, include_extras=True).items()
    for meta in get_args(hint)
    if isinstance(meta, Meta) and meta.extra and "when" in meta.extra
}


def is_in_effect(settings: Settings, name: str) -> bool:
    """Whether the other settings let this control be shown."""
    return any(
        all(getattr(settings, other) in values for other, values in condition.items())
        for condition in _CONDITIONS.get(name, [{}])
    )


class Source(Struct, frozen=True, forbid_unknown_fields=True):
    """The preset that the points began as, if any."""

    preset: str = ""
    size: Annotated[
        int,
        control("Points", "Your own edits stay.", ge=4, le=MAX_POINTS, log=True, slide=[4, 2000]),
    ] = 100
    noise: Annotated[
        float, control("Noise", "How far points stray from the shape.", ge=0, le=1, step=0.01)
    ] = 0.3
    seed: Annotated[
        int, control("Seed", "Each seed is another sample.", ge=0, le=999_999, slide=[0, 50])
    ] = 1
    columns: tuple[Annotated[int, Meta(ge=0)], Annotated[int, Meta(ge=0)]] = (0, 1)
    # Where points that are no preset's came from.
    note: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    # Points from the user's own file stay out of the address bar.
    is_private: bool = False


class Split(Struct, frozen=True, forbid_unknown_fields=True):
    """The points that are held out for testing. Edits never move a point across."""

    share: Annotated[
        float,
        control("Held out", "The share of each class that no fit sees.", ge=0, le=0.5, step=0.05),
    ] = 0.0
    seed: Annotated[int, Meta(ge=0, le=999_999)] = 0
    rows: Annotated[tuple[Annotated[int, Meta(ge=0)], ...], Meta(max_length=MAX_POINTS)] = ()
    # Principal components were fitted to the training part, so it cannot be dealt again.
    is_fixed: bool = False
