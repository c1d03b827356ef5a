"""Networks, texts and values: from files and other libraries' objects, and back to files."""

from typing import Any

from netgrow.core.history import History

NetworkLike = Any  # a History, or whatever `netgrow.read` takes


def as_history(network: NetworkLike, *, model: Any = None) -> History:
    """Return a history as it is, and read anything else: for a model, if one is given."""
    if isinstance(network, History):
        return network
    from netgrow.files.reading import read_for  # Polars is slow to import

    return read_for(model, network)
