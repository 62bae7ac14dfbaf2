"""Every setting, declared once. Controls and validation are both derived from these types."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from svmviz.data.dataset import MAX_NAME, MAX_POINTS


def control(label: str, hint: str, *, ge: Any = None, le: Any = None, **look: Any) -> Meta:
    """A setting's range and appearance.

    `look` may hold `log` or `step` for a slider, `options` to name a choice's values, and
    `when`: the values that other settings must have for this one to be shown.
    """
    return Meta(title=label, description=hint, ge=ge, le=le, extra=look)


def _gamma(kernel: str, hint: str) -> Meta:
    return control("γ", hint, ge=1e-8, le=1e8, log=True, slide=[1e-3, 1e3], when={"kernel": kernel})


def _coef0(kernel: str, label: str, hint: str) -> Meta:
    return control(label, hint, ge=-1e3, le=1e3, step=0.1, slide=[-5, 5], when={"kernel": kernel})


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    dimensions: Annotated[
        Literal[1, 2],
        control("Features", "In 1D only x₁ counts; x₂ is kept.", options={1: "1D", 2: "2D"}),
    ] = 2
    kernel: Annotated[
        Literal["linear", "poly", "rbf", "sigmoid"],
        control(
            "Kernel",
            "How alike two points count as being.",
            options={"linear": "Linear", "poly": "Poly", "rbf": "RBF", "sigmoid": "Sigmoid"},
        ),
    ] = "rbf"
    C: Annotated[
        float,
        control(
            "C",
            "The price of slack. Small C buys a wide margin; large C gets more points right.",
            ge=1e-6,
            le=1e9,
            log=True,
            slide=[1e-3, 1e6],
            when={"is_hard": False},
        ),
    ] = 1.0
    is_hard: Annotated[bool, control("Hard margin", "Allow no slack at all: C = ∞.")] = False
    rbf_gamma: Annotated[float, _gamma("rbf", "Large γ makes each point's reach short.")] = 1.0
    degree: Annotated[
        int, control("Degree", "The highest power in f.", ge=1, le=10, when={"kernel": "poly"})
    ] = 2
    poly_gamma: Annotated[float, _gamma("poly", "Multiplies x·z.")] = 1.0
    poly_coef0: Annotated[
        float, _coef0("poly", "Constant", "Added to γ x·z. At 0 only the top degree is left.")
    ] = 1.0
    sigmoid_gamma: Annotated[float, _gamma("sigmoid", "Multiplies x·z; also written κ.")] = 0.1
    sigmoid_coef0: Annotated[
        float, _coef0("sigmoid", "Constant", "Added to γ x·z; also written θ.")
    ] = 0.0
    loss: Annotated[
        Literal["hinge", "squared_hinge"],
        control(
            "Slack costs",
            "Whether the objective charges C·ξ or C·ξ² for each point.",
            options={"hinge": "C·ξ", "squared_hinge": "C·ξ²"},
            when={"is_hard": False},
        ),
    ] = "hinge"
    is_balanced: Annotated[
        bool,
        control(
            "Balance the classes",
            "Scale each point's C so that every class weighs the same in total.",
            when={"is_hard": False},
        ),
    ] = False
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
    ] = "auto"
    has_sheet: Annotated[
        bool, control("Input sheet", "Show where the input space goes, near the points.")
    ] = False
    is_overlaid: Annotated[
        bool,
        control("Layout", "Two plots or one.", options={False: "Side by side", True: "Overlaid"}),
    ] = False


class Source(Struct, frozen=True, forbid_unknown_fields=True):
    """The preset that the points began as, if any."""

    preset: str = ""
    size: Annotated[
        int,
        control(
            "Points", "Points that you added stay.", ge=4, le=MAX_POINTS, log=True, slide=[4, 2000]
        ),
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
