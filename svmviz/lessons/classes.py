"""Lesson 8."""

from svmviz.lessons.edits import columns, example, hide, hold_out, order, overlay, sample
from svmviz.lessons.step import Challenge, Lesson, Question, Step

_PLAIN = hide("margin", "slack", "support")

LESSON = Lesson(
    "More than two classes",
    (
        Step(
            "one-vs-all",
            "One against all",
            (example("in_a_row"), _PLAIN, hide("fit")),
            "Train a machine for each class against the rest, and let the highest score win.",
            (r"\text{class}(x) = \text{argmax}_k\ f_k(x)",),
            beside=("machines",),
            question=Question(
                "No line parts the middle class from the rest, so its machine fails. Is that "
                "class lost?",
                "Its machine gets $worst_machine points wrong. Yet it may still score highest "
                "where the others are very low: together they get $n_wrong wrong.",
                (_PLAIN,),
            ),
        ),
        Step(
            "no-shared-scale",
            "Scores share no scale",
            (
                example("iris", multiclass="ova", kernel="linear"),
                columns(0, 1),
                _PLAIN,
                overlay("ballot", (6.0, 3.2)),
            ),
            "Each machine scales its score to its own margin, here from $narrowest to $broadest "
            "wide. So comparing them is a convention. It decides the places that no machine "
            "claims, and those that several do. Drag z.",
            (r"\text{lead at } z = $lead",),
            below=("ballot",),
            uses=("doubts", "machines"),
        ),
        Step(
            "one-vs-one",
            "One against one",
            (example("pinwheel"), _PLAIN),
            "One-vs-one, or all-vs-all, trains a machine for each pair, on those two classes' "
            "points alone. Each casts a vote. In the hatched area the votes tie, and confidence "
            "must settle it.",
            (r"\frac{K(K - 1)}{2} = $n_machines \text{ machines}",),
            beside=("machines",),
            uses=("doubts",),
        ),
        Step(
            "tournament",
            "A tournament",
            (example("pinwheel", multiclass="tournament"), _PLAIN, overlay("ballot", (0, 0))),
            "The same machines can play a knockout instead, which asks fewer of them. At z, the "
            "winner is $winner.",
            (r"K - 1 \text{ games, with } K = $n_classes",),
            controls=("order",),
            beside=("ballot",),
            uses=("doubts",),
            question=Question(
                "Can the order of play change the winner?",
                "Yes, where each class beats one other. With $winner playing last, the whole "
                "triangle is $winner's.",
                (order(1, 2, 0),),
            ),
        ),
        Step(
            "small-pairs",
            "Small pairs can overfit",
            (
                example("ten_classes", kernel="rbf", C=1000, rbf_gamma=3),
                sample(size=60, noise=0.8),
                hold_out(0.5),
                _PLAIN,
            ),
            "Each of these $n_machines machines sees only $fewest_points points. Together they "
            "get $accuracy of the training points right, but $test_accuracy of the hollow ones, "
            "which were held out. And like one-vs-all, no one objective is being optimised.",
            (r"$n_training \text{ training points in } $n_classes \text{ classes}",),
            controls=("size", "rbf_gamma"),
            uses=("machines",),
        ),
        Step(
            "one-machine",
            "One machine for all",
            (
                example("in_a_row", multiclass="crammer-singer", C=10),
                hide("slack"),
                overlay("ballot", (0.6, 1)),
            ),
            "Give each class a weight vector, and find them together, with the least total norm. "
            "Each point's own class must lead the runner-up by 1. That lead is the multiclass "
            "margin, and the dashed edges are where it is 1.",
            (r"\text{minimise } \frac{1}{2} \sum ‖w_k‖^2", r"\text{lead at } z = $lead"),
            controls=("C",),
            below=("ballot",),
        ),
        Step(
            "two-kinds-of-slack",
            "Two ways to charge slack",
            (example("ten_classes", multiclass="crammer-singer", C=0.1), sample(size=60), _PLAIN),
            "Crammer and Singer give each point one slack, for its worst rival. Constraint "
            "classification, in Weston and Watkins's form, gives it one for each wrong class, so "
            "its objective is never the lower. Click a strategy to see it large.",
            (
                r"\text{Crammer–Singer: } $objective_crammer_singer",
                r"\text{Weston–Watkins: } $objective_weston_watkins",
            ),
            controls=("C",),
            beside=("strategies",),
        ),
        Step(
            "challenge-tie",
            "Find a tie",
            (example("windmill", multiclass="ovo"), _PLAIN, overlay("ballot", (2.5, 2))),
            "The hatching is off. Drag z to a place where two or more classes tie for the most "
            "votes.",
            below=("ballot",),
            challenge=Challenge(
                lambda f: f.n_tied > 1,
                "$winner wins outright here, with $most_votes votes.",
                "$n_tied classes tie here, with $most_votes votes each.",
            ),
        ),
    ),
)
