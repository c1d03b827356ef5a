"""Times: 64-bit integers, floats or ``datetime64``, masked where they are missing."""

import contextlib
import datetime
import numbers
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from netgrow.core.arrays import Array
from netgrow.core.errors import InputError

Times = np.ma.MaskedArray[Any, Any]


def as_times(values: ArrayLike) -> Times:
    """Return numbers or dates as one array, masked where missing. Durations become seconds."""
    if np.ma.is_masked(values):
        return np.ma.masked_where(np.ma.getmask(values), as_times(np.ma.getdata(values)))
    array = np.asarray(values)
    if array.dtype.kind == "f" and not hasattr(values, "dtype") and (abs(array) > 2**53).any():
        array = np.array(values, dtype=object)  # one NaN would round long integers
    if array.dtype.kind == "m":
        array = array / np.timedelta64(1, "s")
    if array.dtype.kind in "OUT":
        items = [_as_number_or_date(item) for item in array.ravel().tolist()]
        missing = [item is None for item in items]
        kinds = {isinstance(item, numbers.Real) for item in items if item is not None}
        if kinds != {False}:
            if False in kinds:
                raise InputError("times must be all numbers or all ISO dates, not some of each")
            filled = np.array([0 if item is None else item for item in items])
            if filled.dtype != object:
                return np.ma.masked_where(missing, as_times(filled))
        try:
            array = np.array(items, dtype="datetime64")
        except (TypeError, ValueError) as error:
            raise InputError(f"times must be all numbers or all ISO dates: {error}") from None
    if array.dtype.kind == "M":
        return np.ma.MaskedArray(array, np.isnat(array))
    if array.dtype.kind in "iu":
        return np.ma.MaskedArray(array.astype(np.int64))
    if array.dtype.kind != "f" or np.isinf(array).any():
        raise InputError(f"times must be finite numbers or dates, got {array!r}")
    return np.ma.MaskedArray(array.astype(np.float64), np.isnan(array))


def _as_number_or_date(item: Any) -> Any:
    """Return None for a missing time, and a numeral as its number: NumPy would see a year."""
    for number in (int, float) if isinstance(item, str) else ():
        with contextlib.suppress(ValueError):
            return _as_number_or_date(number(item))
    if item is None or str(item) in ("", "nan", "NaT", "<NA>"):
        return None
    if isinstance(item, datetime.datetime) and item.tzinfo:
        return item.astimezone(datetime.UTC).replace(tzinfo=None)
    return item.total_seconds() if isinstance(item, datetime.timedelta) else item


def as_time(value: Any, *, like: Array) -> Any:
    """Return one time that can be compared with the times ``like``."""
    with contextlib.suppress(InputError):
        time = as_times([value])
        if not np.ma.is_masked(time) and (time.dtype.kind == "M") == (like.dtype.kind == "M"):
            return time.data[0]
    kind = "a date" if like.dtype.kind == "M" else "a number"
    raise InputError(f"the time must be {kind}, like this history's; got {value!r}")


def distinct_times(edge_times: Array, node_times: Array) -> Array:
    """Return the times of a timeline once each, in order."""

    def distinct(ordered: Array) -> Array:
        return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])

    return distinct(np.sort(np.concatenate([distinct(edge_times), node_times]), kind="stable"))


def following(node_times: Array, edge_times: Array, n_steps: int) -> Array:
    """Return the times of steps after all those given: whole units, one apart."""
    ends = np.concatenate([node_times[-1:], edge_times[-1:]])
    last = ends.max() if len(ends) else np.zeros((), node_times.dtype)
    if last.dtype.kind == "f":
        last = np.floor(last)  # so that two legs round like one
    steps = np.arange(1, n_steps + 1)
    return last + (
        steps.astype(f"m8[{np.datetime_data(last.dtype)[0]}]") if last.dtype.kind == "M" else steps
    )
