import numpy as np

from svmviz.lessons.course import Reveal, Visit
from svmviz.lessons.step import Facts
from svmviz.scene.scene import Scene
from svmviz.solver.solve import finish
from svmviz.views import lessons
from svmviz.views.exhibits import make_exhibits
from svmviz.views.exhibits.base import Subject
from svmviz.views.memo import Memo
from svmviz.views.pages import PAGES
from tests.app.helpers import window_of


def start(slug):
    return Visit(slug).apply(Scene())


def told(scene):
    """The facts of a step's Scene, and its words."""
    memo = Memo()
    with np.errstate(all="ignore"):
        fit = finish(PAGES["lessons"].fit_for(scene, memo))
        subject = Subject(scene, fit, window_of(scene), memo)
        lifted = finish(lessons.figure_of(subject))
        made = finish(make_exhibits(subject, lessons.exhibits_of(scene), True))
        facts = finish(lessons.facts_of(subject, made, lifted))
        return Facts(facts), finish(lessons.narrate(subject, made, lifted))


def revealed(scene):
    return Reveal().apply(scene)
