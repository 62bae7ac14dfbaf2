"""Filling computed facts into sentences and formulas, where `$name` stands for one."""

from collections.abc import Mapping
from numbers import Integral
from string import Template
from typing import Any

from svmviz.explain.numbers import NOISE, percent, rounded, tex_number, without_noise


class Share(float):
    """Written as a percentage."""


class Tex(str):
    """Our own TeX. No other string enters a formula, so a user's words never do."""


def in_words(template: str, facts: Mapping[str, Any]) -> str:
    """A fact that does not exist for this Scene is a dash."""
    text = Template(template)
    return text.substitute({name: _word(facts.get(name)) for name in text.get_identifiers()})


def in_tex(template: str, facts: Mapping[str, Any]) -> str | None:
    """None if a fact that it needs does not exist for this Scene."""
    text = Template(template)
    found = {name: facts.get(name) for name in text.get_identifiers()}
    if not all(isinstance(fact, Tex | float | Integral) for fact in found.values()):
        return None
    return text.substitute({name: _symbols(fact) for name, fact in found.items()})


def _word(fact: Any) -> str:
    if fact is None or isinstance(fact, str):
        return "–" if fact is None else fact
    if isinstance(fact, Share):
        return percent(fact)
    return f"{fact:,}" if isinstance(fact, Integral) else rounded(fact)


def _symbols(fact: Any) -> str:
    if isinstance(fact, float):
        return tex_number(float(without_noise(fact, NOISE)))
    return fact if isinstance(fact, Tex) else f"{fact:,}".replace(",", r"\,")
