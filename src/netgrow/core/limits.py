"""Sizes past which work is refused before it starts."""

import sys

import psutil

from netgrow.core.errors import InputError

MAX_NODES = 2**31 - 1  # vertices are numbered with 32-bit integers
_MOST_EXPANSION, _SMALL_BYTES = 200, 2**26  # real edge lists unpack to 3 to 30 times their size
_MOST_UNLISTED = 10**6  # vertices that a file only counts


def memory_size() -> int:
    """Return this machine's memory in bytes, or less where the process is capped."""
    total = int(psutil.virtual_memory().total)
    # Past a cap, Polars aborts instead of raising an error.
    cap = psutil.Process().rlimit(psutil.RLIMIT_AS)[0] if sys.platform == "linux" else -1
    return cap if 0 < cap < total else total


def require_room(n_nodes: int, n_bytes: int) -> None:
    """Refuse work with too many vertices to number, or too large to hold."""
    if n_nodes > MAX_NODES:
        raise InputError(f"a network holds at most {MAX_NODES:,} vertices, got {n_nodes:,}")
    # Asking the system takes longer than growing a small network.
    if n_bytes > 2**27 and n_bytes > memory_size():
        raise InputError(
            f"this needs about {n_bytes / 1e9:,.3g} GB of memory and the machine has "
            f"{memory_size() / 1e9:,.3g} GB; ask for a smaller size, or settings that grow less"
        )


def require_modest_expansion(name: str, n_packed: int, n_bytes: int) -> None:
    """Refuse a file that unpacks to far more than data do, or to more than memory holds."""
    if n_bytes <= _SMALL_BYTES:
        return
    if n_bytes > _MOST_EXPANSION * n_packed:
        raise InputError(
            f"{name} unpacks to over {_MOST_EXPANSION} times its size, which is the limit; "
            "if it really is data, unpack it first"
        )
    require_room_to_read(name, n_bytes)


def require_room_to_read(name: str, n_bytes: int) -> None:
    """Refuse a file whose reading takes more memory than there is."""
    if n_bytes > memory_size():
        raise InputError(
            f"{name} is too large to read in this machine's {memory_size() / 1e9:,.3g} GB of "
            "memory; leave out unused columns, or use a larger machine"
        )


def require_plausible_count(name: str, n_nodes: int, n_bytes: int) -> None:
    """Refuse a file that declares far more vertices than its size leaves room to mention."""
    if n_nodes > (most := min(_MOST_UNLISTED + n_bytes, MAX_NODES)):
        raise InputError(
            f"{name} declares {n_nodes:,} vertices, and the limit for a file of its size is "
            f"{most:,}; check the count in its first lines"
        )
