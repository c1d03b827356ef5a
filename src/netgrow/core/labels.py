"""Vertex labels: all integers, or all strings."""

import re
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from netgrow.core.arrays import Array
from netgrow.core.errors import InputError

_NUMERAL = re.compile(r"0|[1-9][0-9]{0,99}")


def as_pairs(edges: ArrayLike) -> Array:
    """Return edges as an (E, 2) array, their labels unchanged."""
    if hasattr(edges, "__array__"):
        pairs = np.asarray(edges)
    else:
        pairs = np.array(list(edges), dtype=object)  # type: ignore[arg-type]
    if pairs.size and pairs.shape[1:] != (2,):
        raise InputError(
            f"edges must be pairs of labels, got shape {pairs.shape}; pass any times separately"
        )
    return pairs.reshape(-1, 2)


def index(*groups: ArrayLike) -> tuple[Array, list[Array]]:
    """Return the distinct labels in order, and each group as positions among them."""
    arrays = [_as_labels(group) for group in groups]
    if any(array.dtype == object for array in arrays):
        arrays = [np.array([str(label) for label in array], dtype=object) for array in arrays]
    values = np.concatenate(arrays)
    if values.dtype == object:
        labels = np.array(sorted(set(values)), dtype=object)
        position = {label: code for code, label in enumerate(labels)}
        codes = np.fromiter(map(position.__getitem__, values), np.int64, len(values))
    elif values.size and values.min() >= 0 and values.max() < 4 * values.size:
        present = np.zeros(values.max() + 1, np.bool_)  # a table is far quicker than a sort
        present[values] = True
        labels, codes = np.flatnonzero(present), (np.cumsum(present, dtype=np.int32) - 1)[values]
    else:
        labels, codes = np.unique(values, return_inverse=True)
    return labels, np.split(codes, np.cumsum([len(array) for array in arrays])[:-1])


def _as_labels(values: ArrayLike) -> Array:
    """Return 64-bit integers where they hold the labels exactly, and objects otherwise."""
    array = values if isinstance(values, np.ndarray) else np.array(values, dtype=object)
    if array.dtype.kind == "i":
        return array.astype(np.int64, copy=False)
    labels = [_as_label(value) for value in array.tolist()]
    fits = all(isinstance(label, int) and abs(label) < 2**63 for label in labels)
    return np.array(labels, dtype=np.int64 if fits else object)


def _as_label(value: Any) -> int | str:
    if isinstance(value, str):
        return value
    if isinstance(value, int | np.integer) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    raise InputError(f"a vertex label must be an integer or a string, got {value!r}")


def extend(labels: Array, n_nodes: int) -> Array:
    """Label new vertices with the numbers after the largest in use, else with their own."""
    n_new = n_nodes - len(labels)
    if labels.dtype != object and (first := int(labels.max(initial=-1)) + 1) + n_new < 2**63:
        return np.concatenate([labels, np.arange(first, first + n_new)])
    texts = [str(label) for label in labels]
    numbers = (int(text) + 1 for text in texts if _NUMERAL.fullmatch(text))
    first = max(numbers, default=len(labels))
    return np.array(texts + [str(number) for number in range(first, first + n_new)], dtype=object)
