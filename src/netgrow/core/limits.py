"""Sizes past which work is refused before it starts."""

import psutil

from netgrow.core.errors import InputError

MAX_NODES = 2**31 - 1  # vertices are numbered with 32-bit integers


def memory_size() -> int:
    """Return this machine's memory in bytes."""
    return int(psutil.virtual_memory().total)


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
