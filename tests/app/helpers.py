from typing import get_args

import numpy as np
from msgspec.structs import replace

from svmviz.geometry.window import Window
from svmviz.scene.commands import Load, Resample, with_settings
from svmviz.scene.fitting import fit_scene
from svmviz.scene.scene import Scene
from svmviz.solver.solve import finish
from svmviz.views.memo import Memo
from svmviz.views.pages import PAGES, AnyQuery


def changed(scene, **settings):
    return replace(scene, settings=with_settings(scene.settings, **settings))


def preset(name, **settings):
    return changed(Load(name).apply(Scene()), **settings)


def drawn(X, y, **settings):
    points = tuple((float(row[0]), float(row[-1]), int(k)) for row, k in zip(X, y, strict=True))
    return changed(Scene(points, classes=tuple("ABCDEFGHIJ")), **settings)


def fit_of(scene):
    return finish(fit_scene(scene))


def window_of(scene):
    (x, y), (across, up) = scene.view.centre, scene.view.reach
    return Window(x - across, x + across, y - up, y + up)


def view_of(scene, window=None):
    return page_view("playground", scene, window=window).plot


def in_sight(fractions, window):
    """The vertices that lie in the window, in the data's units."""
    inside = fractions[((fractions > 0) & (fractions < 1)).all(axis=1)].astype(float)
    size = (window.right - window.left, window.top - window.bottom)
    return inside * size + (window.left, window.bottom)


def contains(rings, places):
    """The even-odd rule, as the canvas fills."""
    (x1, y1), (x2, y2) = rings[:-1].T, rings[1:].T
    x, y = places[:, :1], places[:, 1:]
    with np.errstate(all="ignore"):
        crosses = ((y1 > y) != (y2 > y)) & (x < x1 + (y - y1) * (x2 - x1) / (y2 - y1))
    return crosses.sum(axis=1) % 2 == 1


QUERIES = {query.__struct_config__.tag: query for query in get_args(AnyQuery)}


def page_view(page, scene, memo=None, window=None, **wishes):
    query = QUERIES[page](window or window_of(scene), **wishes)
    with np.errstate(all="ignore"):
        return finish(PAGES[page].show(scene, query, memo or Memo()))


def resized(scene, size):
    return Resample(replace(scene.source, size=size)).apply(scene)
