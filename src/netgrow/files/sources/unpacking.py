"""From a path to plain bytes: through compression, archives and standard input."""

import contextlib
import os
import re
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from xopen import xopen

from netgrow.core.errors import InputError
from netgrow.core.limits import require_modest_expansion

_BLOCK_BYTES = 2**20
_PACKED = re.compile(rb"\x1f\x8b|BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd")  # gzip, bzip2, xz, zstd
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "META-INF/manifest.xml"}
_NOT_DATA = re.compile(r"(?i)(^|/)(\.[^/]|__macosx|readme|licen[cs]e|meta\.)|\.(html?|pdf|md)$")


class Content(NamedTuple):
    """A file's bytes, which can be read again. ``part`` is the sheet that its name asks for."""

    name: str
    stream: IO[bytes]
    part: str = ""

    def rewound(self) -> IO[bytes]:
        """Return the stream, at its start."""
        self.stream.seek(0)
        return self.stream

    def start(self, n_bytes: int = 2**16) -> bytes:
        """Return the first bytes."""
        return self.rewound().read(n_bytes)

    def size(self) -> int:
        """Return the number of bytes."""
        return self.stream.seek(0, os.SEEK_END)

    def is_workbook(self) -> bool:
        """Tell whether this is a spreadsheet: Excel's old format, or a zip with a workbook."""
        if (start := self.start(4)) == b"PK\x03\x04":
            return not _WORKBOOK_PARTS.isdisjoint(zipfile.ZipFile(self.stream).namelist())
        return start == b"\xd0\xcf\x11\xe0"


@contextlib.contextmanager
def unpacked(path: str | os.PathLike[str]) -> Iterator[Content]:
    """Open a file, ``-`` for standard input, or ``archive/member``. Only its bytes tell how."""
    name = "standard input" if path == "-" else os.fspath(path)
    with contextlib.ExitStack() as stack:
        try:
            content = _open(name, path, stack)
            n_packed = content.size()
            for _ in range(3):  # as in a .tar.gz of .gz files
                if _PACKED.match(content.start(10)):
                    with xopen(content.rewound(), "rb", threads=0) as inner:
                        content = content._replace(stream=_copy(name, inner, n_packed, stack))
                elif member := _open_member(content):
                    content = Content(name, _copy(name, member, n_packed, stack))
            if content.part and not content.is_workbook():
                raise FileNotFoundError
        except (FileNotFoundError, NotADirectoryError):
            raise InputError(f"{name}: no such file; check the name and the folder") from None
        except (InputError, MemoryError):
            raise
        except Exception as error:  # each decompressor has its own classes
            raise InputError(
                f"{name} cannot be read ({error}); check that it is whole and that you may read it"
            ) from None
        yield content


def choose(content: Content, parts: Sequence[str], likely: Sequence[str], kind: str) -> str:
    """Return the member or sheet that a content's name asks for, or else the one likely."""
    if content.part:
        if content.part in parts:
            return content.part
        ending = f"/{content.part}".casefold()
        likely = [part for part in parts if f"/{part}".casefold().endswith(ending)]
    if len(likely) == 1:
        return likely[0]
    if not parts:
        raise InputError(f"{content.name} is empty; check that it was saved whole")
    whole = content.name.removesuffix(content.part).rstrip("/\\")
    raise InputError(
        f"{whole} has the {kind}s {', '.join(map(repr, parts[:12]))}; "
        f"name the one to read after a slash, as in {whole}/{(likely or parts)[0]}"
    )


def _open(name: str, path: str | os.PathLike[str], stack: contextlib.ExitStack) -> Content:
    if path == "-":
        if sys.stdin is None or sys.stdin.isatty():
            raise InputError("nothing was sent to standard input; pipe a file in, or name one")
        return Content(name, _copy(name, sys.stdin.buffer, None, stack))
    whole = Path(path)
    if whole.is_dir():
        raise InputError(f"{name} is a folder; name a file inside it")
    file = next((parent for parent in whole.parents if parent.is_file()), whole)
    stream: IO[bytes] = stack.enter_context(file.open("rb"))
    if not file.is_file():  # a pipe
        stream = _copy(name, stream, None, stack)
    return Content(name, stream, "" if file == whole else whole.relative_to(file).as_posix())


def _open_member(content: Content) -> IO[bytes] | None:
    """Open the data in a zip or tar archive, if this is one."""

    def data_among(members: list[str]) -> str:
        konect = [member for member in members if PurePosixPath(member).name.startswith("out.")]
        likely = konect or [member for member in members if not _NOT_DATA.search(member)]
        return choose(content, members, likely, "file")

    if (start := content.start(262))[257:] == b"ustar":
        bundle = tarfile.TarFile(fileobj=content.rewound())
        return bundle.extractfile(data_among([entry.name for entry in bundle if entry.isfile()]))
    if start[:4] == b"PK\x03\x04" and not content.is_workbook():
        archive = zipfile.ZipFile(content.stream)
        return archive.open(data_among([m.filename for m in archive.infolist() if not m.is_dir()]))
    return None


def _copy(
    name: str, stream: IO[bytes], n_packed: int | None, stack: contextlib.ExitStack
) -> IO[bytes]:
    """Copy a stream to a temporary file, so that a faulty one is refused in little memory."""
    copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    while block := stream.read(_BLOCK_BYTES):
        copy.write(block)
        require_modest_expansion(name, n_packed or copy.tell(), copy.tell())
    return copy
