"""The Scene as a link and as a file. docs/formats.md specifies both.

Both write every field out, so neither depends on today's defaults. What is here for version 1
must never change: links sit in slides for years. A field added later must default to the
behaviour from before it existed.
"""

import base64
import binascii
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from svmviz.data.dataset import MAX_POINTS, RefusedError
from svmviz.data.sampling import held_out_rows
from svmviz.scene.commands import preset_points
from svmviz.scene.scene import Point, Scene

VERSION = 1
# Proxies commonly refuse addresses of more than 8,000 characters.
MAX_LINK = 7000
_MAX_UNPACKED = 2**20
_LISTED = -1
FILE_FORMAT = "svmviz scene"

# Text that the compressor may refer to as if it had just seen it.
_DICTIONARY_1 = (
    b'"linear""poly""sigmoid""squared_hinge""tournament""probe""line"true"scaling":{"shift":'
    b'[,"scale":[]},{"scene":{"points":[],"settings":{"dimensions":2,"model":"svc","kernel":'
    b'"rbf","C":1.0,"is_hard":false,"nu":0.3,"epsilon":0.3,"rbf_gamma":1.0,"degree":2,'
    b'"poly_gamma":1.0,"poly_coef0":1.0,"sigmoid_gamma":0.1,"sigmoid_coef0":0.0,"loss":'
    b'"hinge","is_balanced":false,"multiclass":"ovo","folds":5,"ridge_penalty":1.0,'
    b'"sample_round":0,"missing_share":0.3,"multiplier":"\xce\xb1","shows_strategies":false,'
    b'"shows_scores":false,"pair_rule":"second_order","lift":"auto","third_column":null,'
    b'"has_sheet":false,"is_overlaid":false},"source":{"preset":"moons","size":100,"noise":'
    b'0.3,"seed":1,"columns":[0,1],"note":"","is_private":false},"classes":["A","B"],"axes":'
    b'["",""],"scaling":null,"view":{"centre":[0.0,0.0],"reach":[3.0,3.0],"aspect":1.0},'
    b'"pair":null,"hidden":[],"camera":null,"is_projected":false,"split":{"share":0.0,"seed":'
    b'0,"rows":[],"is_fixed":false},"order":[],"overlays":{},"title":"","note":"","step":"",'
    b'"is_revealed":false,"pinned":null},"points":{"runs":[[0,100]],"axes":[[0,0,[]],[0,0,'
    b'[]]],"labels":"","swapped":[]},"pinned":null}'
)

Count = Annotated[int, Meta(ge=0, le=MAX_POINTS)]
Whole = Annotated[int, Meta(ge=-(2**62), le=2**62)]


class Axis(Struct, array_like=True):
    """An integer n stands for (base + n) × 10^exponent. A float stands for itself."""

    exponent: Annotated[int, Meta(ge=-400, le=400)]
    base: Whole
    values: list[int | float]


class Packed(Struct, forbid_unknown_fields=True):
    """A run is [start, length] among points that the reader has; from −1, among those listed."""

    runs: list[tuple[Annotated[int, Meta(ge=_LISTED)], Count]]
    axes: tuple[Axis, Axis]
    labels: str
    # The rows that are held out, or are not, against what the share and seed would deal.
    swapped: list[Count] = []


class Payload(Struct, forbid_unknown_fields=True):
    scene: Scene
    points: Packed
    pinned: Packed | None


def to_link(scene: Scene) -> str | None:
    """The value of the address's `s`; None if it would be too long."""
    scene = published(scene)
    points = _pack(scene, preset_points(scene.source))
    pinned = _pack(scene.pinned, _known_to_pin(scene, scene.pinned)) if scene.pinned else None
    if points is None or (scene.pinned and pinned is None):
        return None
    bare = replace(_bare(scene), pinned=scene.pinned and _bare(scene.pinned))
    packer = zlib.compressobj(9, strategy=zlib.Z_FILTERED, zdict=_DICTIONARY_1)
    packed = packer.compress(msgspec.json.encode(Payload(bare, points, pinned))) + packer.flush()
    link = f"{VERSION}.{_text(packed)}"
    return link if len(link) <= MAX_LINK else None


def from_link(link: str) -> Scene:
    version, _, text = link.partition(".")
    if version.isdecimal() and len(version) < 4 and int(version) > VERSION:
        raise RefusedError("This link was made by a newer svmviz than this one.")
    try:
        if version != "1" or len(link) > MAX_LINK:
            raise ValueError("no such version, or too long")
        packed = base64.urlsafe_b64decode(text + "==")
        unpacker = zlib.decompressobj(zdict=_DICTIONARY_1)
        unpacked = unpacker.decompress(packed, _MAX_UNPACKED)
        if not unpacker.eof or unpacker.unused_data or _text(packed) != text:
            raise ValueError("cut short or added to")
        payload = msgspec.json.decode(unpacked, type=Payload)
        scene = _with_points(payload.scene, payload.points, preset_points(payload.scene.source))
        if scene.pinned and payload.pinned:
            known = _known_to_pin(scene, scene.pinned)
            scene = replace(scene, pinned=_with_points(scene.pinned, payload.pinned, known))
    except (ValueError, RecursionError, binascii.Error, zlib.error, msgspec.MsgspecError) as error:
        raise RefusedError("This link is cut short or altered, so it cannot be opened.") from error
    return scene


def to_file(scene: Scene) -> bytes:
    return msgspec.json.encode({"format": FILE_FORMAT, "version": VERSION, "scene": scene}) + b"\n"


def from_file(text: str) -> Scene:
    class Saved(Struct):
        format: str
        version: int
        scene: msgspec.Raw

    try:
        saved = msgspec.json.decode(text, type=Saved)
        if saved.format != FILE_FORMAT:
            raise msgspec.ValidationError("its format is another")
        if saved.version != VERSION:
            raise RefusedError(
                f"This Scene file is of version {saved.version}; this "
                f"svmviz reads version {VERSION}."
            )
        return msgspec.json.decode(saved.scene, type=Scene)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise RefusedError(f"This JSON file is not a whole svmviz Scene: {error}.") from error


def published(scene: Scene) -> Scene:
    """Whoever opens a link has its points in their address already."""
    pinned = scene.pinned and published(scene.pinned)
    return replace(scene, source=replace(scene.source, is_private=False), pinned=pinned)


def _text(packed: bytes) -> str:
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def _known_to_pin(scene: Scene, pinned: Scene) -> tuple[Point, ...]:
    return scene.points if pinned.source == scene.source else preset_points(pinned.source)


def _bare(scene: Scene) -> Scene:
    return replace(scene, points=(), split=replace(scene.split, rows=()))


def _swapped(scene: Scene, rows: Iterable[int]) -> list[int]:
    return sorted(set(rows) ^ set(held_out_rows(scene.labels, scene.split.share, scene.split.seed)))


def _pack(scene: Scene, known: Sequence[Point]) -> Packed | None:
    places = {point: place for place, point in reversed(list(enumerate(known)))}
    runs: list[tuple[int, int]] = []
    listed = []
    for point in scene.points:
        start, length = runs[-1] if runs else (len(known), 0)
        place = places.get(point, _LISTED)
        if place == _LISTED:
            listed.append(point)
        is_next = (
            place == _LISTED
            if start == _LISTED
            else point in known[start + length : start + length + 1]
        )
        if is_next:
            runs[-1] = start, length + 1
        else:
            runs.append((place, 1))
    if len(listed) > MAX_LINK:
        return None
    axes = _pack_axis([x for x, _, _ in listed]), _pack_axis([y for _, y, _ in listed])
    labels = "".join(str(label) for _, _, label in listed)
    return Packed(runs, axes, labels, _swapped(scene, scene.split.rows))


def _pack_axis(values: list[float]) -> Axis:
    """Drawn points lie on a decimal grid, so they pack as small integers. Others stay as typed."""
    decimals = [Decimal(repr(value)).normalize() for value in values]
    exponents = [int(decimal.as_tuple().exponent) for decimal in decimals]

    def on_grid(exponent: int) -> Axis:
        steps = [
            int(decimal.scaleb(-exponent))
            if own >= exponent and decimal.adjusted() - exponent < 15
            else None
            for decimal, own in zip(decimals, exponents, strict=True)
        ]
        found = sorted(step for step in steps if step is not None)
        base = found[len(found) // 50] if found else 0
        return Axis(
            exponent,
            base,
            [v if step is None else step - base for v, step in zip(values, steps, strict=True)],
        )

    options = [on_grid(exponent) for exponent, _ in Counter(exponents).most_common(3)] or [
        Axis(0, 0, [])
    ]
    return min(options, key=lambda axis: len(msgspec.json.encode(axis)))


def _with_points(scene: Scene, packed: Packed, known: Sequence[Point]) -> Scene:
    xs, ys = (
        [
            float(f"{axis.base + n}e{axis.exponent}") if isinstance(n, int) else n
            for n in axis.values
        ]
        for axis in packed.axes
    )
    listed = list(zip(xs, ys, map(int, packed.labels), strict=True))
    points: list[Point] = []
    n_used = 0
    for first, length in packed.runs:
        source, start = (listed, n_used) if first == _LISTED else (known, first)
        if start + length > len(source) or len(points) + length > MAX_POINTS:
            raise ValueError("a run is out of range")
        points += source[start : start + length]
        n_used += length * (source is listed)
    scene = msgspec.convert(asdict(scene) | {"points": points}, Scene)
    split = replace(scene.split, rows=tuple(_swapped(scene, packed.swapped)))
    return msgspec.convert(asdict(scene) | {"split": split}, Scene)
