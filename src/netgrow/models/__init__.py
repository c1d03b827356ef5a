"""Models: schemes that grow a network, and give the probability of having grown it."""

from netgrow.models.barabasi_albert import BarabasiAlbert
from netgrow.models.base import Model
from netgrow.models.nonlinear_attachment import NonlinearAttachment

MODELS: dict[str, type[Model]] = {
    model.name: model for model in (BarabasiAlbert, NonlinearAttachment)
}
