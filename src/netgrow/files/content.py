"""From a path to UTF-8 text."""

import io
import math
from pathlib import Path

import charset_normalizer
from xopen import xopen

from netgrow.core.errors import InputError
from netgrow.core.limits import memory_size

_MEMORY_PER_BYTE = 12  # at the peak of reading a table of short numbers
_BLOCK_BYTES = 2**20
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def load(path: Path) -> bytes:
    """Return a file's text, decompressed, as UTF-8 with one kind of line end."""
    readings = charset_normalizer.from_bytes(
        _read_bytes(path), cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    # The library ranks readings as prose, which labels are not: valid UTF-8 could come second.
    decoded = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    if decoded is None or b"\0" in (data := decoded.output())[:4096]:
        raise InputError(
            f"{path} is not plain text; unpack it if it is an archive, or export it as CSV or "
            "text in UTF-8"
        )
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _read_bytes(path: Path) -> bytes:
    if str(path) == "-":
        raise InputError("standard input cannot be read; save it and name that file")
    limit, buffer = memory_size() // _MEMORY_PER_BYTE, io.BytesIO()
    try:
        with xopen(path, "rb", threads=0) as stream:
            # In blocks, because one read allocates all that it is allowed to return.
            while buffer.tell() <= limit and (block := stream.read(_BLOCK_BYTES)):
                buffer.write(block)
    except FileNotFoundError:
        raise InputError(f"{path}: no such file; check the name and the folder") from None
    except IsADirectoryError:
        raise InputError(f"{path} is a folder; name a file inside it") from None
    except MemoryError:
        raise
    except Exception as error:  # each decompressor that xopen may pick has its own class
        raise InputError(
            f"{path} cannot be read ({error}); check that it is whole and that you may read it"
        ) from None
    if buffer.tell() > limit:
        raise InputError(
            f"{path} holds over {limit / 1e9:.1f} GB of text, more than this machine's memory "
            "can read; leave out unused columns, or use a larger machine"
        )
    return buffer.getvalue()
