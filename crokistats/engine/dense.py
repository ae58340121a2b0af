"""One layer of a network, as vector instructions.

Written as plain loops, the layer is unrolled into single multiplications and takes five times as long.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic


@intrinsic  # type: ignore[untyped-decorator]
def dense(_: Any, inputs: Any, weights: Any, biases: Any, outputs: Any) -> Any:
    """`outputs = inputs @ weights + biases`, for float32 arrays that are fields of records."""
    count, width = weights.shape
    vector = ir.VectorType(ir.FloatType(), width)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        source, matrix, bias, target = (
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip(signature.args, arguments, strict=True)
        )

        def at(data: Any, offset: int) -> Any:
            return builder.gep(data, [ir.IntType(32)(offset)])

        def vector_at(data: Any, offset: int) -> Any:
            return builder.bitcast(at(data, offset), vector.as_pointer())

        totals = [builder.load(vector_at(bias, 0), align=4), *[vector(None)] * 3]  # four, so that no sum waits long
        for row in range(count):
            level = builder.insert_element(vector(None), builder.load(at(source, row)), ir.IntType(32)(0))
            level = builder.shuffle_vector(level, level, ir.VectorType(ir.IntType(32), width)(None))
            product = builder.fmul(level, builder.load(vector_at(matrix, row * width), align=4))
            totals[row % 4] = builder.fadd(totals[row % 4], product)
        total = builder.fadd(builder.fadd(*totals[:2]), builder.fadd(*totals[2:]))
        builder.store(total, vector_at(target, 0), align=4)
        return context.get_dummy_value()

    return types.void(inputs, weights, biases, outputs), generate
