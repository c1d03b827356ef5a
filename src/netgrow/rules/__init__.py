"""Rules: how a chooser picks among existing vertices."""

from netgrow.rules.base import Rule
from netgrow.rules.linear import Linear
from netgrow.rules.power import Power
from netgrow.rules.uniform import Uniform

RULES: dict[str, type[Rule]] = {rule.name: rule for rule in (Uniform, Linear, Power)}
