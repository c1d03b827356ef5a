"""What numba lacks: prefetching, and calls to the methods of urns, processes and sinks."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload, overload_method

from netgrow.kernels import primitives

_METHODS = "advance", "draw", "withhold", "release", "update", "set_weight", "total"
_INLINED = {"forceinline": True}


@intrinsic
def _prefetch(_: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        word = cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, word(0), word(3), word(1)])  # read, keep, data
        return context.get_dummy_value()

    return types.void(array, types.int64), generate


@overload(primitives.prefetch, jit_options=_INLINED)
def _overload_prefetch(array, index):  # type: ignore[no-untyped-def]
    return lambda array, index: _prefetch(array, index)


def _method(name: str) -> Any:
    def resolve(urn, *arguments):  # type: ignore[no-untyped-def]
        kernel = getattr(urn.instance_class, name)
        if any(hasattr(getattr(part, "instance_class", None), name) for part in urn.types):
            kernel = kernel.twin()  # numba takes an urn within its own kind for recursion
        return lambda urn, *arguments: kernel(urn, *arguments)

    return resolve


for _name in _METHODS:
    overload_method(types.BaseNamedTuple, _name, jit_options=_INLINED)(_method(_name))
