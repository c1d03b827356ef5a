"""An observed schedule joined with a rule."""

import numpy as np

from netgrow import kernels
from netgrow.core import progress
from netgrow.core.errors import InputError
from netgrow.core.history import History, Timeline
from netgrow.core.provenance import Provenance
from netgrow.core.seeds import Rng, seeding
from netgrow.files import NetworkLike
from netgrow.kernels import replay as kernel
from netgrow.kernels.jit import uncached
from netgrow.kernels.philox import Stream
from netgrow.kernels.regrown import new_regrown
from netgrow.rules import RuleLike, as_rule
from netgrow.rules.base.events import Events


def replay(history: NetworkLike, rule: RuleLike, *, rng: Rng = None) -> History:
    """Regrow a history on its own schedule, with a rule making every choice.

    It keeps the vertices and their arrivals, the edges that are conditioned on, each set
    event's chooser and size, and each batch's number of pair events. Loops and repeats
    are left out. A set larger than its candidates takes them all.

    Examples
    --------
    >>> import netgrow as ng
    >>> history = ng.BarabasiAlbert(2).grow(100, rng=1)
    >>> ng.replay(history, ng.Uniform(), rng=1)
    <History: 100 vertices, 197 undirected edges>
    """
    rule, events, seeds = as_rule(rule), Events.of(history), seeding(rng)
    history = events.history
    urn, graph = rule.urn(events), new_regrown(events.table)
    draw = kernel.replay if _is_ours(urn) else uncached(kernel.replay)
    stream = Stream(seeds.key, np.zeros(2, np.int64))
    for batches in progress.chunks(len(events.times), 2**12, "Replaying"):
        draw(events.table, urn, stream, graph, batches)
        if graph.is_stuck[0]:
            raise InputError(
                f"{rule} puts so much weight on a few vertices that it keeps drawing the same "
                "ones among edges that share a time; use a less steep rule or finer times"
            )
    times = np.repeat(events.times, np.diff(graph.batch_edges))
    settings = {"rule": rule.name, "params": rule.values()}
    return History(
        graph.edges[: len(times)],
        history.n_nodes,
        history.directed,
        Provenance((f"Replayed under {rule}.",), settings, seeds.seed),
        Timeline(times, history.node_times),
        history.labels,
        history.attributes,
    )


def _is_ours(urn: object) -> bool:
    """Tell whether the disk cache watches the source of an urn and of all that it holds."""
    if not hasattr(urn, "_fields"):
        return True
    return type(urn).__module__.startswith(kernels.__name__) and all(map(_is_ours, urn))  # type: ignore[call-overload]
