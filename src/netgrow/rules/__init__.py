"""Rules: how a chooser picks among existing vertices."""

from netgrow.rules.aging import Aging as Aging
from netgrow.rules.attributes import Covariate as Covariate
from netgrow.rules.attributes import LogCovariate as LogCovariate
from netgrow.rules.attributes import Same as Same
from netgrow.rules.base.degree import DegreeRule as DegreeRule
from netgrow.rules.base.factor import AgeRule as AgeRule
from netgrow.rules.base.factor import VertexRule as VertexRule
from netgrow.rules.base.mixture import Mixture as Mixture
from netgrow.rules.base.parsing import parse
from netgrow.rules.base.product import Product as Product
from netgrow.rules.base.rule import Rule as Rule
from netgrow.rules.base.walking import WalkRule as WalkRule
from netgrow.rules.fitness import Fitness as Fitness
from netgrow.rules.kernel import Kernel as Kernel
from netgrow.rules.linear import Linear as Linear
from netgrow.rules.power import Power as Power
from netgrow.rules.recency import Recency as Recency
from netgrow.rules.uniform import Uniform as Uniform
from netgrow.rules.walks import Copying as Copying
from netgrow.rules.walks import Reciprocation as Reciprocation
from netgrow.rules.walks import Reply as Reply
from netgrow.rules.walks import Walk as Walk

_CATALOGUE: list[type[Rule]] = [
    Uniform,
    Linear,
    Power,
    Kernel,
    Aging,
    Fitness,
    Recency,
    Walk,
    Copying,
    Reciprocation,
    Reply,
    Covariate,
    LogCovariate,
    Same,
]
RULES = {rule.name: rule for rule in _CATALOGUE}

RuleLike = str | Rule | type[Rule]


def as_rule(target: RuleLike) -> Rule:
    """Return a rule, given it, its class, or its name, which may join others with * and +."""
    return parse(target, RULES).completed()
