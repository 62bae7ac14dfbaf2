"""Each claim that a step's words make, checked on its Scene. The numbers are the syllabus's."""

import math
import re

import numpy as np
import pytest
from msgspec.structs import replace
from pytest import approx  # noqa: PT013

from svmviz.lessons import edits
from svmviz.lessons.course import LESSONS, STEPS
from svmviz.lessons.edits import add, choose, move, overlay, sample
from svmviz.scene.saving import from_link, to_link
from svmviz.scene.tuning import Tuning
from svmviz.views.exhibits import EXHIBITS
from tests.app.helpers import fit_of
from tests.app.lesson_helpers import revealed, start, told


class Lab:
    """A step's facts as it starts, and on demand after an edit or the reveal."""

    def __init__(self, slug):
        self.scene = start(slug)
        self.f = told(self.scene)[0]

    def after(self, *changes):
        scene = self.scene
        for change in changes:
            scene = change(scene)
        return told(scene)[0]

    @property
    def answer(self):
        return self.after(revealed)


def place_a_threshold(s):
    lighter = s.scene.X[s.scene.labels == 0].max()
    assert s.f.own_wrong == 0
    assert s.f.own_place - lighter == approx(s.f.own_margin)
    assert s.f.own_score < 0.25
    assert (s.answer.own_class, s.answer.probe_class) == ("obese", "not obese")
    assert "fit" not in s.answer.scene.hidden


def the_midpoint(s):
    facing = s.scene.X[s.scene.labels == 0].max(), s.scene.X[s.scene.labels == 1].min()
    assert (s.f.low_edge, s.f.high_edge) == approx(facing)
    assert (s.f.threshold, s.f.half, s.f.n_support) == approx(
        (np.mean(facing), np.ptp(facing) / 2, 2)
    )


def threshold_as_w_and_b(s):
    assert (s.f.w1, s.f.b, s.f.low_edge, s.f.threshold, s.f.high_edge) == approx(
        (10, -2, 0.1, 0.2, 0.3)
    )
    assert s.after(move(2, 0.2, 0)).w1 > 10


def many_lines(s):
    other = s.after(overlay("line", (-1, 1), (1, -1)))
    assert s.f.own_wrong == other.own_wrong == 0
    assert s.f.own_margin < other.own_margin < s.f.width / 2
    assert s.f.own_score == approx(2 * s.f.own_margin / s.f.width)


def distance(s):
    assert (s.f.w1, s.f.w2, s.f.b, s.f.probe_f) == approx((0.3, 0.2, -2, -1.3))
    assert s.f.probe_distance == approx(3.606, abs=5e-4)


def small_w(s):
    norm = math.hypot(s.f.w1, s.f.w2)
    assert (s.f.half, s.f.width, s.f.half_norm) == approx((1 / norm, 2 / norm, norm**2 / 2))
    assert s.f.n_with_slack == 0


def a_plane(s):
    assert s.f.n == 569
    assert s.f.solid_wrong < s.f.n_wrong / 2


def one_outlier(s):
    assert s.f.n_with_slack == 0
    assert s.answer.width < s.answer.width_before / 2 == s.f.width / 2
    assert (s.answer.scene.labels[0], s.answer.alpha1 > 0) == (0, True)


def soft_margin(s):
    assert (s.f.n_wrong, s.answer.n_wrong) == (0, 1)
    assert fit_of(s.answer.scene).is_wrong[0]
    assert s.answer.fresh_accuracy > s.f.fresh_accuracy + 0.01


def bias_and_variance(s):
    lower = s.after(choose(C=0.3))
    assert lower.disagreement < 0.7 * s.f.disagreement
    assert lower.n_wrong > s.f.n_wrong


def slack(s):
    fit = fit_of(s.scene)
    assert s.f.cost == approx(s.f.C * np.maximum(0, 1 - (2 * fit.labels - 1) * fit.values[0]).sum())
    assert s.f.primal == approx(s.f.dual)
    assert fit.alpha.max() == s.f.C


def squared_slack(s):
    assert s.f.n_with_slack == s.f.n_support
    assert fit_of(s.scene).alpha.max() > s.f.C
    assert (s.f.primal, s.f.penalty) == approx((s.f.dual, 1 / (2 * s.f.C)))


def loss_and_complexity(s):
    for f in (s.f, s.after(choose(C=0.2))):
        assert (
            f.regularised == approx(f.loss + f.penalty * f.norm_squared) == approx(f.primal / f.C)
        )


def three_kinds(s):
    assert s.f.zero_low >= 1 == s.f.free_low == s.f.free_high >= s.f.bound_high
    assert s.f.bound_low < 0 < s.f.bound_high


def choosing_c(s):
    curve = s.f.scores[Tuning(s.scene).rows.values.index(1)]
    assert s.f.n_folds == 5
    assert curve.max() > max(curve[0], curve[-1]) + 0.02
    assert s.after(choose(C=1000)).accuracy > s.f.accuracy


def lagrange(s):
    assert (s.f.n_active, s.f.arrows_miss) == approx((2, 0), abs=1e-9)


def lagrangian(s):
    assert (s.f.largest_product, s.f.n_support, s.f.n) == (0, 2, 8)


def the_dual(s):
    fit = fit_of(s.scene)
    beta = fit.single.machine.beta
    assert (*(beta @ fit.X), beta.sum()) == approx((s.f.w1, s.f.w2, 0))
    assert fit.alpha.sum() - beta @ fit.X @ fit.X.T @ beta / 2 == approx(s.f.dual)


def three_points(s):
    assert (s.f.alpha1, s.f.alpha2, s.f.alpha3) == approx((0, 0.4, 0.4))
    assert (s.f.w1, s.f.w2, s.f.b, s.f.width, s.f.dual) == approx((-0.8, 0.4, 1, 5**0.5, 0.4))


def primal_meets_dual(s):
    assert s.f.never_cross is True
    assert s.f.last_primal == approx(s.f.last_dual, rel=1e-4) == approx(s.f.dual, rel=1e-4)


def eight_points(s):
    assert (s.f.alpha1, s.f.alpha2, s.f.n_support) == approx((65.5502, 65.5502, 2), abs=5e-5)
    assert (s.f.w1, s.f.w2, s.f.b) == approx((-6.6402, -9.3278, 7.9337), abs=5e-5)


def b_from_a_range(s):
    assert s.f.n_at_bound == s.f.n_support == 4
    assert s.f.b == approx((-1 - s.f.w1 * 1 + 1 - s.f.w1 * 6) / 2)
    assert s.after(choose(C=1)).n_at_bound < s.after(choose(C=1)).n_support


def squared_slack_and_b(s):
    assert (s.f.largest_miss, s.f.n_with_slack) == (0, s.f.n_support)
    assert s.after(choose(C=1e6)).b == approx(1, abs=1e-5)


def five_points(s):
    assert [getattr(s.f, f"alpha{k}") for k in range(1, 6)] == approx([0, 2.5, 0, 22 / 3, 29 / 6])
    assert s.f.f == r"0.6667\,x^{2} - 5.3333\,x + 9"
    assert s.after(choose(**edits.HARD)).is_inseparable is True


def xor(s):
    assert [getattr(s.f, f"alpha{k}") for k in range(1, 5)] == approx([0.125] * 4)
    assert s.f.f == "x_1 x_2"
    assert s.after(choose(kernel="linear")).is_inseparable is True


def delete_the_rest(s):
    assert s.answer.n == s.answer.n_support == s.f.n_support < s.f.n / 3
    assert s.answer.moved == 0


def add_a_point(s):
    assert s.f.moved == 0
    before = fit_of(s.scene).single.machine.f(s.answer.scene.X[-2:])
    assert before[0] > 1 > before[1] > 0
    assert fit_of(s.answer.scene).alpha[-1] > 0
    assert s.answer.width < s.answer.width_before


def few_to_store(s):
    assert max(s.after(sample(size=size)).n_support for size in (10, 400, 2000)) <= 3


def overlap_keeps_a_share(s):
    assert s.f.n_support >= s.f.n_with_slack > 0
    assert s.after(sample(size=2000)).support_share == approx(s.f.support_share, abs=0.08)


def no_threshold(s):
    assert min(s.after(overlay("line", (x, 0), (x, 0))).own_wrong for x in np.arange(0, 6, 0.2)) > 0


def parabola(s):
    assert (s.f.n_wrong, s.f.n_cuts, s.f.probe_class) == (0, 2, "cured")


def cubic(s):
    assert (s.f.n_wrong, s.f.n_cuts) == (0, 3)
    assert s.after(choose(lift="parabola")).n_wrong > 0


def cone(s):
    assert np.array_equal(np.hypot(*s.scene.X.T) < 1, s.scene.labels)
    assert s.f.n_wrong == 0
    assert s.f.dual == approx(
        fit_of(choose(kernel="poly", poly_coef0=0)(s.scene)).single.machine.certificate.objective
    )


def off_centre(s):
    assert (s.f.plane_ratio, s.f.plane_level, s.f.n_wrong) == approx((1, -0.46, 0))


def the_cross_term(s):
    (a, b), (c, d) = s.scene.overlays["pair"]
    assert s.f.pair_K - s.f.pair_without_cross == approx(2 * a * b * c * d)


def general_position(s):
    assert (s.f.n_possible, s.f.n_splits, s.answer.n_possible) == (3, 3, 2)


def both_labels(s):
    assert (s.f.n_with_slack, s.f.n) == (0, s.f.n_places)
    assert (s.answer.is_inseparable, s.answer.scene.points[-2:]) == (True, ((1, 1, 1), (1, 1, 0)))


def the_long_way(s):
    assert (s.f.pair_size, s.f.pair_dot, s.f.pair_K) == approx((6, 16, 16))
    higher = s.after(choose(degree=7))
    assert higher.pair_dot == approx(higher.pair_K)


def billions(s):
    assert s.f.phi_size_100 == 103 * 102 * 101 // 6
    assert s.after(choose(degree=6)).phi_size_100 > 1e9


def choosing_the_degree(s):
    by_degree = s.f.scores.max(axis=1)
    assert by_degree[0] + 0.05 < by_degree.max() == by_degree[s.f.best_row - 1] >= by_degree[-1]


def rbf(s):
    assert s.f.pair_K == approx(math.exp(-0.5 / (2 * s.f.sigma**2))) == approx(s.f.pair_dot)
    assert s.after(overlay("pair", (1, 1), (1, 1))).pair_K == 1


def weighted_neighbours(s):
    assert s.f.pull_total == approx(s.f.probe_f)
    assert s.f.nearest_likeness == s.f.largest_likeness


def mercer(s):
    assert (s.f.n_negative, s.answer.n_negative > 0) == (0, True)
    assert fit_of(s.answer.scene).model.status == "stationary"


def ridge(s):
    assert s.f.ridge_terms == s.f.n
    assert (
        s.after(choose(ridge_penalty=0.01)).ridge_error
        < s.f.ridge_error
        < s.after(choose(kernel="linear")).ridge_error
    )


def one_vs_all(s):
    assert s.f.worst_machine == s.f.n / 3
    assert s.f.n_wrong < s.f.worst_machine / 4


def no_shared_scale(s):
    assert s.f.broadest > 2 * s.f.narrowest
    assert min(s.f.unclaimed, s.f.contested) > 0


def one_vs_one(s):
    assert (s.f.n_machines, s.f.fewest_points) == (3, 2 * s.f.n / 3)
    assert s.f.tied > 0


def tournament(s):
    assert (s.f.n_tied, s.f.winner, s.answer.winner) == (3, "C", "A")
    assert s.answer.scene.order[-1] == 0


def small_pairs(s):
    assert (s.f.n_machines, s.f.fewest_points, s.f.accuracy) == (45, 6, 1)
    assert s.f.test_accuracy < 0.7


def one_machine(s):
    fit = fit_of(choose(is_hard=True)(s.scene))
    assert fit.model.leads(fit.values)[fit.labels, np.arange(s.f.n)].min() == approx(1)
    assert len(fit.model.machines) == 1


def two_kinds_of_slack(s):
    assert s.f.objective_weston_watkins > 1.2 * s.f.objective_crammer_singer


def scale_the_features(s):
    alcohol, proline = np.ptp(s.scene.X, axis=0)
    assert (alcohol < 5, proline > 1000) == (True, True)
    assert s.answer.test_accuracy > s.f.test_accuracy + 0.2
    assert s.answer.scene.settings == s.scene.settings


def unbalanced(s):
    assert np.bincount(s.scene.labels).tolist() == [180, 20]
    assert (s.f.accuracy >= 0.9, s.f.rare_found < 0.3) == (True, True)
    assert s.after(choose(is_balanced=True)).rare_found > 0.7


def noise(s):
    assert 1 > s.f.accuracy > s.f.test_accuracy + 0.15
    assert s.after(choose(C=1)).test_accuracy > s.f.test_accuracy
    assert s.after(sample(noise=0.2)).test_accuracy > 0.95


def missing_values(s):
    assert s.f.n_lost == s.f.n / 2
    assert max(s.f.dropped, s.f.filled) < s.f.accuracy


def large_gamma(s):
    assert s.answer.gamma == 100 * s.f.gamma
    assert s.answer.accuracy > s.f.accuracy
    assert s.answer.test_accuracy < s.f.test_accuracy - 0.15


def training_time(s):
    assert s.f.size_ratio == 32
    assert s.f.support_ratio > 10


def best_line(scene):
    f = fit_of(scene).single.machine.f
    w = np.pad(f.weights, (0, 2 - len(f.weights)))
    foot = -f.intercept * w / (w @ w)
    return overlay("line", tuple(foot.tolist()), tuple((foot + w[::-1] * (1, -1)).tolist()))(scene)


SOLUTIONS = {
    "challenge-threshold": best_line,
    "challenge-street": best_line,
    "challenge-c": choose(C=0.3),
    "challenge-dual": move(0, 1, 0),
    "challenge-support": edits.keep_support,
    "challenge-lift": add((5.9, 0, 1)),
    "challenge-mercer": overlay("pair", (1, 0), (2, 0)),
    "challenge-tie": overlay("ballot", (0, 0)),
    "challenge-spirals": choose(C=100, rbf_gamma=1),
}


@pytest.mark.parametrize("slug", [slug for slug in STEPS if slug not in SOLUTIONS])
def test_a_steps_claims_hold(slug):
    globals()[slug.replace("-", "_")](Lab(slug))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)
def test_a_lesson_ends_with_a_challenge_that_is_open_and_can_be_met(lesson):
    slug = lesson.steps[-1].slug
    assert not told(start(slug))[1].is_met
    assert told(SOLUTIONS[slug](start(slug)))[1].is_met


@pytest.mark.parametrize("slug", STEPS)
def test_a_step_has_every_figure_and_survives_a_link_and_an_empty_plot(slug):
    step, scene = STEPS[slug], start(slug)
    assert {*step.beside, *step.below, *step.uses} <= set(EXHIBITS)
    for each in (scene, revealed(scene)):
        story = told(each)[1]
        assert len(story.maths) == len(step.maths)
        assert not re.search(r"(^|\s)–|\$", story.text + story.answer + story.progress)
        assert from_link(to_link(each)) == each
    emptied = scene.only(np.arange(0))
    assert told(revealed(emptied))[1].text
    assert told(emptied)[1].is_met is False


def test_a_class_name_never_enters_a_formula():
    scene = replace(revealed(start("place-a-threshold")), classes=("$n <b>", r"\frac"))
    story = told(scene)[1]
    assert "“$n <b>”" in story.answer
    assert "<b>" not in "".join(story.maths)
