"""The vectors of `vectors.py` as LLVM's vector instructions, for compiled code.

The compiler finds such instructions by itself only in long, plain loops, and the engine has none.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing import signature
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

_INT = ir.IntType(32)
_LONG = ir.IntType(64)

# Emits the code of a binary operation, from LLVM's builder and the two vectors.
_Instruction = Callable[[Any, Any, Any], Any]


class _VectorType(types.Type):  # type: ignore[misc]
    """The numba type of a SIMD vector of `width` elements."""

    def __init__(self, element: Any, width: int) -> None:
        self.element = element
        self.width = width
        super().__init__(f"{width} elements of {element}")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    """The data model that tells numba to hold a `_VectorType` as an LLVM vector."""

    def __init__(self, manager: Any, kind: _VectorType) -> None:
        element = manager.lookup(kind.element).get_value_type()
        super().__init__(manager, kind, ir.VectorType(element, kind.width))


def _repeated(builder: Any, number: Any, vector_type: Any) -> Any:
    """Emit a vector of an LLVM type that has the same number in every element."""
    first = builder.insert_element(vector_type(None), number, _INT(0))
    all_zeros = ir.VectorType(_INT, vector_type.count)(None)
    return builder.shuffle_vector(first, first, all_zeros)


def _broadcast(context: Any, builder: Any, value: Any, given: Any, kind: _VectorType) -> Any:
    """Return a vector as it is, and a plain number of the `given` type as a vector of `kind`."""
    if isinstance(given, _VectorType):
        return value
    number = context.cast(builder, value, given, kind.element)
    return _repeated(builder, number, context.get_value_type(kind))


def _address(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    """Emit a pointer to one element of an array whose numba type is `kind`."""
    return builder.gep(context.make_array(kind)(context, builder, array).data, [index])


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    """Emit a call to the LLVM intrinsic `name`, for the vector type of the first argument."""
    vector = arguments[0].type
    shape = ir.FunctionType(result, [argument.type for argument in arguments])
    full_name = f"llvm.{name}.v{vector.count}{vector.element.intrinsic_name}"
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, full_name), arguments)


def _define(function: Any, instruction: _Instruction, gives_truths: bool = False) -> None:
    """Overload a binary function or operator for two vectors, or for a vector and a plain number.

    `instruction(builder, one, other)` emits its code. If it `gives_truths`, the result is a vector
    of booleans.
    """

    def vector_among(kinds: Any) -> Any:
        return next((kind for kind in kinds if isinstance(kind, _VectorType)), None)

    def result(one: Any, other: Any) -> Any:
        kind = vector_among((one, other))
        return _VectorType(types.boolean, kind.width) if kind and gives_truths else kind

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pairs = zip(arguments, signature.args, strict=True)
        kind = vector_among(signature.args)
        return instruction(builder, *(_broadcast(context, builder, *pair, kind) for pair in pairs))

    type_callable(function)(lambda _: result)
    for kinds in (
        (_VectorType, _VectorType),
        (_VectorType, types.Number),
        (types.Number, _VectorType),
    ):
        lower_builtin(function, *kinds)(generate)


def _compare(sign: str) -> _Instruction:
    """Return the instruction that compares by a `sign` such as "<". NaN compares as false."""
    return lambda builder, one, other: builder.fcmp_ordered(sign, one, other)


def _pick(sign: str) -> _Instruction:
    """Return the instruction that takes `one` where it compares so with `other`, else `other`."""

    def instruction(builder: Any, one: Any, other: Any) -> Any:
        return builder.select(builder.fcmp_ordered(sign, one, other), one, other)

    return instruction


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)
_define(operator.and_, ir.IRBuilder.and_)
_define(operator.or_, ir.IRBuilder.or_)
_define(operator.lt, _compare("<"), gives_truths=True)
_define(operator.le, _compare("<="), gives_truths=True)
_define(operator.gt, _compare(">"), gives_truths=True)
_define(operator.ne, _compare("!="), gives_truths=True)
_define(min, _pick("<"))
_define(max, _pick(">"))
minimum: Any = min
maximum: Any = max


def _loader(width: int) -> Any:
    """Return a function that gives `width` elements of an array, from index `first` on.

    The array must be that long. A table counts as its rows end to end, and must be in C order.
    """

    @intrinsic  # type: ignore[untyped-decorator]
    def load(_: Any, array: Any, first: Any) -> Any:
        kind = _VectorType(array.dtype, width)

        def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            start = _address(context, builder, array, *arguments)
            pointer = builder.bitcast(start, context.get_value_type(kind).as_pointer())
            return builder.load(pointer, align=4)

        return signature(kind, array, types.intp), generate

    return load


load_8 = _loader(8)
load_16 = _loader(16)


@intrinsic  # type: ignore[untyped-decorator]
def store(_: Any, array: Any, first: Any, vector: Any) -> Any:
    """Write a vector into an array of its own precision, from index `first` on."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        table, index, values = arguments
        start = _address(context, builder, array, table, index)
        builder.store(values, builder.bitcast(start, values.type.as_pointer()), align=4)
        return context.get_dummy_value()

    return signature(types.void, array, types.intp, vector), generate


@intrinsic  # type: ignore[untyped-decorator]
def where(_: Any, truths: Any, if_true: Any, if_false: Any) -> Any:
    """Return `if_true` where `truths` holds and `if_false` elsewhere.

    Only `if_true` may be a plain number.
    """

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        chosen, one, other = arguments
        return builder.select(chosen, _broadcast(context, builder, one, if_true, if_false), other)

    return signature(if_false, truths, if_true, if_false), generate


@intrinsic  # type: ignore[untyped-decorator]
def root(_: Any, vector: Any) -> Any:
    """Return the square root of each element."""

    def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return _call(builder, "sqrt", arguments[0].type, *arguments)

    return signature(vector, vector), generate


@intrinsic  # type: ignore[untyped-decorator]
def least(_: Any, vector: Any) -> Any:
    """Return the least element, as a plain number."""

    def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return _call(builder, "vector.reduce.fmin", arguments[0].type.element, *arguments)

    return signature(vector.element, vector), generate


@intrinsic  # type: ignore[untyped-decorator]
def as_bits(_: Any, truths: Any) -> Any:
    """Return a vector of booleans as a mask, with the first element in the lowest bit."""

    def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return builder.zext(builder.bitcast(arguments[0], ir.IntType(truths.width)), _LONG)

    return signature(types.int64, truths), generate


@intrinsic  # type: ignore[untyped-decorator]
def from_bits(_: Any, bits: Any) -> Any:
    """Return the lowest 8 bits of a mask as a vector of booleans, the reverse of `as_bits`."""

    def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        lowest_byte = builder.trunc(arguments[0], ir.IntType(8))
        return builder.bitcast(lowest_byte, ir.VectorType(ir.IntType(1), 8))

    return signature(_VectorType(types.boolean, 8), types.int64), generate


class _BitsType(types.SimpleIteratorType):  # type: ignore[misc]
    """The numba type of what `each_bit` returns."""

    def __init__(self) -> None:
        super().__init__("the set bits of a mask", types.int64)


@register_model(_BitsType)
class _BitsModel(models.PrimitiveModel):  # type: ignore[misc]
    """Tells numba to hold a `_BitsType` as a pointer to the bits that are still to come."""

    def __init__(self, manager: Any, kind: _BitsType) -> None:
        super().__init__(manager, kind, _LONG.as_pointer())


@intrinsic  # type: ignore[untyped-decorator]
def each_bit(_: Any, mask: Any) -> Any:
    """Return an iterator over the indexes of a mask's set bits, which copies the mask."""

    def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        return cgutils.alloca_once_value(builder, arguments[0])

    return signature(_BitsType(), types.int64), generate


@lower_builtin("iternext", _BitsType)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next_bit(_: Any, builder: Any, __: Any, arguments: Any, result: Any) -> None:
    """Emit one step of that iterator, which yields the lowest set bit's index and clears it."""
    left = builder.load(arguments[0])
    is_any_left = builder.icmp_signed("!=", left, left.type(0))
    result.set_valid(is_any_left)
    with builder.if_then(is_any_left):
        result.yield_(builder.cttz(left, cgutils.true_bit))
        builder.store(builder.and_(left, builder.sub(left, left.type(1))), arguments[0])


@intrinsic  # type: ignore[untyped-decorator]
def bits_between(_: Any, low: Any, high: Any) -> Any:
    """Return a vector of 32-bit masks, each with the bits of `range(low, high)` set.

    The elements of both are from 0 to 32, and are rounded down.
    """
    whole = ir.VectorType(_INT, low.width)

    def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        def ones_from(end: Any) -> Any:
            shift = builder.fptosi(end, whole)
            # A shift by 32 is undefined in LLVM, and should leave no bits.
            is_defined = builder.icmp_unsigned("<", shift, whole(32))
            return builder.select(is_defined, builder.shl(whole(-1), shift), whole(0))

        from_low, from_high = map(ones_from, arguments)
        return builder.and_(from_low, builder.xor(from_high, whole(-1)))

    return signature(_VectorType(types.uint32, low.width), low, high), generate


@intrinsic  # type: ignore[untyped-decorator]
def count_bits(_: Any, vector: Any) -> Any:
    """Return the number of set bits in all the elements together (their population count)."""

    def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        counts = _call(builder, "ctpop", arguments[0].type, *arguments)
        return builder.zext(_call(builder, "vector.reduce.add", _INT, counts), _LONG)

    return signature(types.int64, vector), generate


@intrinsic  # type: ignore[untyped-decorator]
def dense(_: Any, inputs: Any, weights: Any, biases: Any, outputs: Any) -> Any:
    """Set `outputs` to `inputs @ weights + biases`, for float32. `weights` is a field of a record.

    Written as plain loops, a layer is unrolled into single multiplications and takes five times as
    long.
    """
    count, width = weights.shape
    vector = ir.VectorType(ir.FloatType(), width)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        source, matrix, bias, target = (
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip(signature.args, arguments, strict=True)
        )

        def pointer(data: Any) -> Any:
            return builder.bitcast(data, vector.as_pointer())

        # The rows go in turn to four running sums, so that no addition waits for the last one. Each
        # sum has a loop to itself, so that it fits in the registers of any processor.
        totals = []
        for first in range(4):
            start = vector(None) if first else builder.load(pointer(bias), align=4)
            total = cgutils.alloca_once_value(builder, start)
            with cgutils.for_range_slice(builder, _INT(first), _INT(count), _INT(4)) as (row, _):
                level = _repeated(builder, builder.load(builder.gep(source, [row])), vector)
                row_start = builder.gep(matrix, [builder.mul(row, _INT(width))])
                product = builder.fmul(level, builder.load(pointer(row_start), align=4))
                builder.store(builder.fadd(builder.load(total), product), total)
            totals.append(builder.load(total))
        result = builder.fadd(builder.fadd(*totals[:2]), builder.fadd(*totals[2:]))
        builder.store(result, pointer(target), align=4)
        return context.get_dummy_value()

    return types.void(inputs, weights, biases, outputs), generate
