"""From bytes to text."""

import contextlib
import io
from collections.abc import Iterator
from typing import NamedTuple

import chardet

from netgrow.core.errors import InputError
from netgrow.files.sources.unpacking import Content

LONGEST_LINE = 2**22  # characters; also the size of a block
_LONGEST_FIELD = 1000  # lines, before an open quote is taken for a stray one
# With more to choose from, one Western list of names in ten is taken for another script.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


class Text(NamedTuple):
    """A file's text, which can be read again."""

    content: Content
    encoding: str

    @classmethod
    def of(cls, content: Content, encoding: str | None) -> "Text":
        """Return a content's text, detecting the encoding unless it is given."""
        if encoding is None:
            stream = content.rewound()
            blocks = iter(lambda: stream.read(LONGEST_LINE) + stream.readline(LONGEST_LINE), b"")
            sample = next((block for block in blocks if not block.isascii() or 0 in block), b"")
            encoding = chardet.detect(
                sample, max_bytes=2 * LONGEST_LINE, include_encodings=_ENCODINGS, compat_names=False
            )["encoding"]
        if encoding is None:
            raise InputError(
                f"{content.name} is neither text nor a binary format that netgrow reads; "
                "export it as CSV"
            )
        return cls(content, encoding)

    def describe(self) -> str:
        """Name the encoding, where it was a guess that could be wrong."""
        guess = "; taken as Windows-1252, so pass --encoding if its labels look wrong"
        return guess if self.encoding == "cp1252" else ""

    def read(self, n_characters: int = -1) -> str:
        """Return the text or its start, with one kind of line end."""
        with self._opened() as stream:
            return stream.read(n_characters).removeprefix("\ufeff")

    def blocks(self, n_skipped: int) -> Iterator[bytes]:
        """Yield the lines after the first few as UTF-8, in blocks that end outside quotes."""
        with self._opened() as stream:
            for _ in range(n_skipped):
                self._line(stream)
            while block := stream.read(LONGEST_LINE):
                parts = [block.removeprefix("\ufeff"), self._line(stream)]
                n_quotes = sum(part.count('"') for part in parts if '"' in part)
                while n_quotes % 2 and len(parts) < _LONGEST_FIELD:
                    parts.append(self._line(stream))
                    n_quotes += parts[-1].count('"')
                yield "".join(parts).encode()

    def _line(self, stream: io.TextIOBase) -> str:
        if len(line := stream.readline(LONGEST_LINE + 1)) > LONGEST_LINE:
            raise InputError(
                f"{self.content.name} has a line of over {LONGEST_LINE:,} characters, which is "
                "the limit; put each row on a line of its own"
            )
        return line

    @contextlib.contextmanager
    def _opened(self) -> Iterator[io.TextIOBase]:
        try:
            stream = io.TextIOWrapper(self.content.rewound(), self.encoding)
        except LookupError:
            raise InputError(
                f"there is no encoding {self.encoding!r}; give one such as cp1250 or shift-jis"
            ) from None
        try:
            yield stream
        except UnicodeError:
            raise InputError(
                f"{self.content.name} is not all {self.encoding} text; pass --encoding with its "
                "own, such as cp1250, mac-roman or shift-jis, or save it as UTF-8"
            ) from None
        finally:
            if not stream.closed:
                stream.detach()  # or it would close the content
