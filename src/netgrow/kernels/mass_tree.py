"""Running totals of integer masses, in a wide tree: a node is summed in a few vector operations."""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Offsets
from netgrow.kernels.jit import inlined

_BITS = 4
_WIDTH = 1 << _BITS


class MassTree(NamedTuple):
    """Each node holds, for each of its children, the mass of the children before it."""

    before: Offsets  # the nodes of all the levels
    starts: Offsets  # of each level, from the leaves up


def mass_tree(masses: Offsets) -> MassTree:
    """Return the tree of some masses."""
    levels: list[Offsets] = []
    while len(masses) > 1 or not levels:
        nodes = np.pad(masses, (0, -len(masses) % _WIDTH)).reshape(-1, _WIDTH)
        levels.append((np.cumsum(nodes, axis=1) - nodes).ravel())
        masses = nodes.sum(axis=1)
    return MassTree(np.concatenate(levels), np.cumsum([0, *map(len, levels[:-1])]))


@inlined
def add_mass(tree: MassTree, leaf: int, change: int) -> None:
    """Change a leaf's mass."""
    for start in tree.starts:
        child = leaf & (_WIDTH - 1)
        first = np.uint64(start + leaf - child)
        for k in range(_WIDTH):
            tree.before[first + np.uint64(k)] += change if k > child else 0
        leaf >>= _BITS


@inlined
def find_leaf(tree: MassTree, place: int) -> int:
    """Return the leaf that holds a unit of mass, counting units from the first leaf."""
    node = 0
    for level in range(len(tree.starts) - 1, -1, -1):
        first, child = np.uint64(tree.starts[level] + node * _WIDTH), -1
        for k in range(_WIDTH):
            child += tree.before[first + np.uint64(k)] <= place
        node, place = node * _WIDTH + child, place - tree.before[first + np.uint64(child)]
    return node
