"""Models: schemes that grow a network, and give the probability of having grown it."""

from netgrow.models.aging import Aging
from netgrow.models.barabasi_albert import BarabasiAlbert
from netgrow.models.base.model import Model as Model
from netgrow.models.bloem_reddy_orbanz import BloemReddyOrbanz
from netgrow.models.copying import Copying
from netgrow.models.directed_scale_free import DirectedScaleFree
from netgrow.models.duplication import ConnectedDuplication, Duplication
from netgrow.models.erdos_renyi import ErdosRenyi
from netgrow.models.fitness import Fitness
from netgrow.models.multiplicative_growth import MultiplicativeGrowth
from netgrow.models.nonlinear_attachment import NonlinearAttachment
from netgrow.models.price import Price
from netgrow.models.random_walk import RandomWalk
from netgrow.models.simon import Simon

_CATALOGUE: list[type[Model]] = [
    ErdosRenyi,
    BarabasiAlbert,
    NonlinearAttachment,
    Fitness,
    Aging,
    Price,
    Copying,
    Duplication,
    ConnectedDuplication,
    DirectedScaleFree,
    RandomWalk,
    BloemReddyOrbanz,
    Simon,
    MultiplicativeGrowth,
]
MODELS = {model.name: model for model in _CATALOGUE}
