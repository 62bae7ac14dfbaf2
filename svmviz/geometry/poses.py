"""The three poses between which the lift's morph moves, each framed to a radius of 1."""

from dataclasses import dataclass

import numpy as np

from svmviz.geometry.levelling import Levelling, standing
from svmviz.geometry.window import Drawn
from svmviz.solver.compiled import Floats

# The plane's radius against that of all else, and its least depth against its width.
_OVERHANG, _SHALLOWEST = 1.1, 0.45


@dataclass(frozen=True)
class Morph:
    """The same vertices in three poses, as rows of (across, away, up). NaN breaks a line.

    `flat` is the input, `risen` is the new space on its own axes, and `level` is that space turned.
    """

    flat: Drawn
    risen: Drawn
    level: Drawn


@dataclass(frozen=True)
class Extent:
    """The room that a pose takes: how far it reaches from the vertical axis, and its heights."""

    across: float
    away: float
    low: float
    high: float

    @classmethod
    def of(cls, places: Drawn) -> "Extent":
        across, away, _ = np.abs(places).max(axis=0).tolist()
        return cls(across, away, float(places[:, 2].min()), float(places[:, 2].max()))


@dataclass(frozen=True)
class Framing:
    """A shift and one common scale."""

    middle: Floats
    radius: float

    @classmethod
    def around(cls, places: Floats, floor: float = 0) -> "Framing":
        """What brings the places to a radius of 1 about the vertical axis, and `floor` to 0."""
        middle = (places.min(axis=0) + places.max(axis=0))[:2] / 2
        radius = np.linalg.norm(places[:, :2] - middle, axis=1).max()
        height = np.ptp(places[:, 2])
        return cls(
            np.append(middle, floor), float(radius if radius > 1e-6 * height else height or 1)
        )

    def __call__(self, places: Floats) -> Drawn:
        return ((places - self.middle) / self.radius).astype(np.float32)


class Poses:
    """`box` holds the inputs, and `units` are the flat plot's.

    The plane reaches under all of `lifted`. The axes' tips, which differ by pose, may stick out.
    """

    def __init__(
        self,
        box: Floats,
        units: Floats,
        turn: Levelling,
        lifted: Floats,
        risen_tips: Floats,
        level_tips: Floats,
    ) -> None:
        self.box, self._units, self._turn = box, units, turn
        corners, upright = self._laid(box), turn.upright(np.vstack([lifted, risen_tips]))
        self._flat = Framing.around(corners)
        self._risen = Framing.around(upright, floor=upright[:, 2].min())
        self._level = Framing.around(turn(lifted))
        # The height at which f = +1, in the level pose.
        self.edge = turn.edge / self._level.radius

        across, away, _ = np.abs(self._level(turn(lifted))).T
        depth = np.max(away / np.sqrt(_OVERHANG**2 - across**2)) * _OVERHANG
        depth = np.clip(_OVERHANG * depth, _SHALLOWEST, _OVERHANG) if lifted.shape[1] == 3 else 0
        heights = np.append(
            self._level(turn(np.vstack([lifted, level_tips])))[:, 2], [-self.edge, self.edge]
        )
        self.extents = (
            Extent.of(self._flat(corners)),
            Extent.of(self._risen(upright)),
            Extent(_OVERHANG, float(depth), float(heights.min()), float(heights.max())),
        )

    def flat(self, inputs: Floats) -> Drawn:
        return self._flat(self._laid(inputs))

    def morph(self, vertices: Floats) -> Morph:
        """Each vertex is a row of its input and then its lifted place."""
        inputs, lifted = np.hsplit(vertices, [len(self._units)])
        risen, level = self._risen(self._turn.upright(lifted)), self._level(self._turn(lifted))
        return Morph(self.flat(inputs), risen, level)

    def segment(self, start: Floats, risen_tip: Floats, level_tip: Floats) -> Morph:
        """A segment of the new space, which shrinks to nothing in the input."""
        risen = self._risen(self._turn.upright(np.array([start, risen_tip])))
        return Morph(0 * risen, risen, self._level(self._turn(np.array([start, level_tip]))))

    def _laid(self, inputs: Floats) -> Floats:
        scaled = (inputs - self.box.mean(axis=0)) / self._units
        return standing(np.pad(scaled, ((0, 0), (0, len(self._turn.units) - scaled.shape[1]))))
