"""Integer and vector operations that the kernels need and Numba lacks."""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

WORD = 64

# Numba turns a mix of signed and unsigned integers into floats, and `int` converts neither.
signed = cast(Callable[[Any], int], np.int64)


@intrinsic  # type: ignore[untyped-decorator]
def flags_as_bits(_: Any, flags: Any, start: Any) -> Any:
    """`flags[start : start + 64]` as the bits of one word: a single vector comparison."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        vector = ir.VectorType(ir.IntType(8), WORD)
        address = builder.gep(array.data, [arguments[1]])
        loaded = builder.load(builder.bitcast(address, vector.as_pointer()), align=1, typ=vector)
        is_set = builder.icmp_unsigned("!=", loaded, ir.Constant(vector, None))
        return builder.bitcast(is_set, ir.IntType(WORD))

    return numba.uint64(flags, start), build
