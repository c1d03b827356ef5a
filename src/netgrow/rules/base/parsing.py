"""Rules by name, such as ``kernel*fitness + same(field) + walk``."""

import dataclasses
import functools
import operator
import re
from collections.abc import Mapping
from typing import Any

from netgrow.core.errors import InputError
from netgrow.core.parameters import Parameterized, look_up
from netgrow.rules.base.mixture import Mixture
from netgrow.rules.base.rule import Rule


def parse(target: Any, catalogue: Mapping[str, type[Rule]]) -> Rule:
    """Return the rule that a name, a class or an instance stands for."""
    if not isinstance(target, str):
        return _single(target, None, catalogue)
    terms = []
    for term in _split(target, "+"):
        factors = []
        for factor in _split(term, "*×"):  # noqa: RUF001
            found = re.fullmatch(r"(.*?)\s*\((.*)\)", factor.strip(), re.DOTALL)
            name, attribute = found.groups() if found else (factor.strip(), None)
            factors.append(_single(name, attribute, catalogue))
        terms.append(functools.reduce(operator.mul, factors))
    return Mixture(tuple(terms)) if len(terms) > 1 else terms[0]


def _split(written: str, signs: str) -> list[str]:
    """Split at the signs outside brackets, since an attribute's name may hold any of them."""
    pieces, depth = [""], 0
    for character in written:
        depth = max(depth + (character == "(") - (character == ")"), 0)
        if character in signs and not depth:
            pieces.append("")
        else:
            pieces[-1] += character
    return pieces


def _single(target: Any, attribute: str | None, catalogue: Mapping[str, type[Rule]]) -> Rule:
    kind = target if isinstance(target, type) else type(target)
    if issubclass(kind, Parameterized) and not issubclass(kind, Rule):
        example = f', such as "{kind.name}"' if kind.name in catalogue else ""
        raise InputError(f"{kind.__name__} is a model, and a rule is needed{example}")
    found = look_up(target, catalogue, (Rule,))
    if isinstance(found, Rule):
        return found
    needs_attribute = "attribute" in {field.name for field in dataclasses.fields(found)}
    if needs_attribute != bool(attribute):
        form = f"{found.name}(ATTRIBUTE)" if needs_attribute else f"{found.name}, with no brackets"
        raise InputError(f"write that rule as {form}")
    rule: Rule = found(attribute.strip()) if attribute else found()
    return rule
