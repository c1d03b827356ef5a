"""Column names that say what a column holds."""

import re

ENDS = [
    ("source", "target"),
    ("source", "destination"),
    ("source", "dest"),
    ("src", "dst"),
    ("src", "dest"),
    ("src", "tgt"),
    ("src", "trg"),
    ("from", "to"),
    ("origin", "destination"),
    ("sender", "receiver"),
    ("sender", "recipient"),
    ("citing", "cited"),
    ("follower", "followee"),
    ("parent", "child"),
    ("ego", "alter"),
    ("node1", "node2"),
    ("u", "v"),
    ("start", "end"),
]
VERTICES = ["id", "node", "vertex", "label", "name"]
INTERVALS = {"timeset", "timeinterval", "interval"}  # Gephi's
TIMES = {
    *("time", "timestamp", "date", "datetime", "year", "t", "ts", "step", "timestep", "when"),
    *("unixtime", "unixtimestamp", "epoch", "created", "createdat", "start", "onset", *INTERVALS),
}
ENDINGS = {"end", "stop", "terminus", "enddate", "endtime"}  # nothing is ever deleted
FITNESS, SIZE = "fitness", "size"
WEIGHTS = {"weight", "rating", "value", "count", "amount", "score", "sign", "type", FITNESS}


def key(name: str) -> str:
    """Reduce a name to what matters: ``FromNodeId``, ``from_id`` and ``From (id)`` are alike."""
    letters = re.sub(r"(?<=.)[(\[].*|[\W_]", "", name.casefold())
    return re.sub(r"(?<=.)(node)?(id)?$", "", letters, count=1)


# What Cytoscape, Gephi, Pajek and networkx add to each edge.
_BOOKKEEPING = "SUID", "shared name", "Edge Id", "Edge Label", "edgewidth", "arrowsize", "key"
_MULTIGRAPH_KEYS = "networkx_key", "_nx_multiedge_key"
NOT_TIMES = {*WEIGHTS, *VERTICES, *ENDINGS, *map(key, _BOOKKEEPING + _MULTIGRAPH_KEYS)}
KNOWN = {name for pair in ENDS for name in pair} | {*VERTICES, *TIMES, *WEIGHTS}


def are_ends(source: str, target: str) -> bool:
    """Tell whether two keys differ by a familiar pair, as ``fromuser`` and ``touser`` do."""
    return any(
        len(a) > 1
        and a in source
        and source.replace(a, b, 1) == target
        and source.replace(a, "", 1) not in TIMES
        for a, b in ENDS
    )
