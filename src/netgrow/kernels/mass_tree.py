"""Running totals of integer masses, in a wide tree, which has few levels to miss the cache."""

from typing import NamedTuple

import numpy as np

from netgrow.core.arrays import Offsets
from netgrow.kernels.jit import inlined
from netgrow.kernels.primitives import prefetch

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
def descend(tree: MassTree, level: int, node: int, place: int) -> tuple[int, int]:
    """Return the child that holds one of a node's units of mass, and its place in the child."""
    first, child = np.uint64(tree.starts[level] + node * _WIDTH), -1
    for k in range(_WIDTH):
        child += tree.before[first + np.uint64(k)] <= place
    node = node * _WIDTH + child
    for line in range(0, _WIDTH + 1 if level else 0, 8):
        prefetch(tree.before, tree.starts[level - 1] + node * _WIDTH + min(line, _WIDTH - 1))
    return node, place - tree.before[first + np.uint64(child)]
