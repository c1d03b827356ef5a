"""Rules: how a chooser picks among existing vertices."""

from netgrow.core.parameters import look_up
from netgrow.rules.base import Rule as Rule
from netgrow.rules.linear import Linear
from netgrow.rules.power import Power
from netgrow.rules.uniform import Uniform

RULES: dict[str, type[Rule]] = {rule.name: rule for rule in (Uniform, Linear, Power)}

RuleLike = str | Rule | type[Rule]


def as_rule(target: RuleLike) -> Rule:
    """Return a rule, given it, its class or its name."""
    found = look_up(target, RULES, (Rule,))
    rule: Rule = found() if isinstance(found, type) else found
    return rule
