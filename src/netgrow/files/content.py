"""From a path to UTF-8 text."""

import lzma
import zlib
from pathlib import Path

import charset_normalizer
from xopen import xopen

from netgrow.core.errors import InputError
from netgrow.core.limits import memory_size

_MEMORY_PER_BYTE = 12  # at the peak of reading a table of short numbers
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def load(path: Path) -> bytes:
    """Return a file's text, decompressed, as UTF-8 with one kind of line end."""
    limit = memory_size() // _MEMORY_PER_BYTE
    try:
        with xopen(path, "rb", threads=0) as stream:
            data = stream.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: no such file; check the name and the folder") from None
    except IsADirectoryError:
        raise InputError(f"{path} is a folder; name the edge list inside it") from None
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise InputError(
            f"{path} cannot be read ({error}); check that it is whole and that you may read it"
        ) from None
    if len(data) > limit:
        raise InputError(
            f"{path} holds over {limit / 1e9:.1f} GB of text, more than this machine's memory "
            "can read; leave out unused columns, or use a larger machine"
        )
    decoded = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=0.9).best()
    if decoded is None or b"\0\0" in (data := decoded.output())[:4096]:
        raise InputError(f"{path} is not a text table; export it as CSV in UTF-8")
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
