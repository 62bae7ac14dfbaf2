"""Which of a Scene's points are its preset's, so that edits can follow them to a new sample."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence

from svmviz.scene.scene import Point


def sample_rows(points: Sequence[Point], sample: Sequence[Point]) -> list[int | None]:
    """Each point's row in `sample`; None for a point that the user added or moved.

    A point is known by its place, whatever its class. Edits keep the points in order, which
    tells apart those that share a place.
    """
    rows_at = defaultdict(list)
    for row, point in enumerate(sample):
        rows_at[point[:2]].append(row)
    n_gone = (Counter(p[:2] for p in sample) - Counter(p[:2] for p in points)).total()
    found: list[int | None] = []
    last = -1
    for position, point in enumerate(points):
        rows = rows_at.get(point[:2], [])
        at = bisect_right(rows, last)
        # Only points that are gone can be skipped. Any further, and this one was dropped there.
        if at < len(rows) and rows[at] <= position + n_gone:
            last = rows[at]
            found.append(last)
        else:
            found.append(None)
    return found
