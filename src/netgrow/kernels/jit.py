"""The one place that talks to numba: options, the disk cache and loading on first use."""

import functools
import hashlib
import os
import threading
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import platformdirs

from netgrow.core import progress
from netgrow.core.errors import InputError

F = TypeVar("F", bound=Callable[..., Any])

_loading = threading.RLock()


class Kernel:
    """A function that numba compiles when Python, or another kernel, first calls it."""

    def __init__(self, function: Callable[..., Any], *, inline: bool, cache: bool) -> None:
        self.function, self.inline, self.cache = function, inline, cache
        self.__doc__ = function.__doc__

    def __call__(self, *arguments: Any) -> Any:
        """Run the compiled function."""
        return self._dispatcher(*arguments)

    def twin(self) -> "Kernel":
        """Return the same code as another function, which the disk cache does not keep."""
        function = types.FunctionType(self.function.__code__, self.function.__globals__)
        return Kernel(function, inline=self.inline, cache=False)

    @property
    def _numba_type_(self) -> Any:  # how numba types an object that it does not know
        return self._dispatcher._numba_type_

    @functools.cached_property
    def _dispatcher(self) -> Any:
        with _loading:
            numba, folder = _load_numba()
            # numba reads the folder as it decorates; other libraries keep their own.
            theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder
            try:
                return numba.njit(
                    self.function,
                    cache=self.cache and bool(folder),
                    nogil=True,
                    error_model="numpy",
                    forceinline=self.inline,
                    no_cfunc_wrapper=True,
                    # Kernels never allocate, so they can skip the atomic reference
                    # count that passing an array would cost.
                    _nrt=False,
                )
            finally:
                numba.config.CACHE_DIR = theirs


def jit(function: F) -> F:
    """Mark a function as a kernel.

    One that Python calls must not return a named tuple: numba builds that by calling Python,
    and crashes if Ctrl-C is waiting.
    """
    return cast(F, Kernel(function, inline=False, cache=True))


def inlined(function: F) -> F:
    """Mark a function as a part of the kernels that call it."""
    return cast(F, Kernel(function, inline=True, cache=False))


@functools.cache
def uncached(kernel: F) -> F:
    """Return a kernel's twin for argument types whose source the disk cache does not watch."""
    return cast(F, cast(Kernel, kernel).twin())


def elementwise(function: Callable[[float, float], float]) -> Callable[[Any, Any], Any]:
    """Compile a user's function of two numbers, so that it takes arrays."""
    numba, _ = _load_numba()
    progress.report("Compiling")
    try:
        return cast(Callable[[Any, Any], Any], numba.vectorize(["f8(f8, f8)"])(function))
    except (numba.core.errors.NumbaError, TypeError) as error:
        raise InputError(
            "the function must take two NumPy arrays, or two numbers in code that numba can compile"
        ) from error


@functools.cache
def _load_numba() -> tuple[Any, str]:
    import numba
    from numba.core import event

    from netgrow.kernels import extensions  # noqa: F401

    class Announcer(event.Listener):
        def on_start(self, started: Any) -> None:
            if started.data["dispatcher"].py_func.__module__.startswith(__package__):
                progress.report("Compiling (on first use only)")

        def on_end(self, ended: Any) -> None:
            pass

    event.register("numba:compile", Announcer())
    return numba, _cache_folder(bounds_checked=bool(numba.config.BOUNDSCHECK))


def _cache_folder(*, bounds_checked: bool) -> str:
    """Return a folder named after all kernels' source, or "" if none can be written.

    numba alone would miss an edit to a function that a kernel calls in another file.
    """
    digest = hashlib.sha256(bytes(bounds_checked))
    for path in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(path.read_bytes())
    root = os.environ.get("NETGROW_CACHE_DIR") or platformdirs.user_cache_dir("netgrow")
    folder = Path(root, digest.hexdigest()[:16])
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return ""
    return str(folder) if os.access(folder, os.W_OK) else ""
