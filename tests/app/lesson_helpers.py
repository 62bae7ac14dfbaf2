import numpy as np

from svmviz.lessons.course import Reveal, Visit
from svmviz.lessons.step import Facts
from svmviz.scene.scene import Scene
from svmviz.solver.solve import finish
from svmviz.views import lessons
from svmviz.views.exhibits import exhibit
from svmviz.views.exhibits.base import Subject
from svmviz.views.memo import Memo
from svmviz.views.pages import PAGES
from svmviz.views.plot import Ask
from tests.app.helpers import window_of


def start(slug):
    return Visit(slug).apply(Scene())


def told(scene):
    """The facts of a step's Scene, and its words."""
    memo, ask = Memo(), Ask(window_of(scene), wants_extra=True)
    with np.errstate(all="ignore"):
        fit = finish(PAGES["lessons"].fitted(scene, memo))
        subject = Subject(scene, fit, ask.window, memo)
        lifted = finish(lessons.figure(scene, fit, ask, memo))
        while True:
            made = finish(exhibit(subject, lessons.exhibits(scene, ask), True))
            if not any(each.is_partial for each in made.values()):
                break
        facts = finish(lessons.facts_of(subject, made, lifted))
        return Facts(facts), finish(lessons.narrate(subject, made, lifted))


def revealed(scene):
    return Reveal().apply(scene)
