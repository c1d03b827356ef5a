"""What a stored start tells `simulate`: the model that grew it, its parameters and its seed."""

from collections.abc import Sequence

from netgrow.core.provenance import Provenance


def stored_run(arguments: Sequence[str]) -> Provenance:
    """Return what the ``--start`` among some arguments records, which may be nothing."""
    words = [word for argument in arguments for word in _parted(argument)]
    if "--start" not in words[:-1]:
        return Provenance()
    from netgrow.files import parquet

    return parquet.stored_provenance(words[words.index("--start") + 1])


def _parted(argument: str) -> list[str]:
    return argument.split("=", 1) if argument.startswith("--start=") else [argument]
