"""What the app ships in place of `engine/jit/compiling.py`: the same names, with no numba.

An entry point is bound to its export from the library that `kernels.py` has built.
"""

import ctypes
import functools
import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from crokistats.engine.jit.arguments import ArgumentType

F = TypeVar("F", bound=Callable[..., Any])

INTERPRETED = False
LIBRARY = "kernels.wasm"

# How `struct` packs a slot of 8 bytes, by NumPy's letter for the kind of value. A record goes as
# its address.
_SLOT_FORMATS = {"f": "d", "i": "q", "u": "Q", "b": "Q", "V": "Q"}
_RESULT_FORMATS = {None: "", bool: "?", int: "q", float: "d"}
# NumPy's own integers, such as those of `arange`, have only 32 bits here.
_NARROW_FOR_WIDE = (np.dtype(np.intp), np.dtype(np.int64))
_SUCCESSES = (0, -2)  # numba's statuses for a function that returned a value, or None


def compiled(function: F) -> F:
    """Leave a helper as it is. Its code is within the entry points."""
    return function


inlined = compiled


def compile_engine() -> None:
    """Do nothing, since the library is compiled already."""


def thread_count() -> int:
    """Return 1. Threads would need headers that plain web hosts do not send."""
    return 1


def export_name(function: Callable[..., Any]) -> str:
    """Return the name by which the library exports an entry point."""
    return f"{function.__module__}.{function.__name__}".replace(".", "_")


@functools.cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(Path(__file__).with_name(LIBRARY)))


def entry_point(*argument_types: ArgumentType) -> Callable[[F], F]:
    """Replace a function by a call of its export, which takes these types."""
    slots = struct.Struct("<8x" + "".join(map(_format_of, argument_types)))
    space = ctypes.create_string_buffer(slots.size)

    def decorate(function: F) -> F:
        export = _library()[export_name(function)]
        result = struct.Struct(_RESULT_FORMATS[function.__annotations__["return"]])

        def call(*arguments: Any) -> Any:
            fields: list[Any] = []
            widened = []
            for (dtype, dimensions, order), given in zip(argument_types, arguments, strict=True):
                if not dimensions and dtype.kind != "V":
                    fields.append(given)
                    continue
                array = np.asarray(given)  # For a record too, this is a view.
                if array.dtype != dtype and (array.dtype, dtype) == _NARROW_FOR_WIDE:
                    array = array.astype(dtype, order="C")
                    widened.append((given, array))
                is_in_order = order == "A" or array.flags.c_contiguous
                if array.dtype != dtype or array.ndim != dimensions or not is_in_order:
                    raise TypeError(f"{function.__name__} takes no such array: {array!r}")
                fields += _fields_of(array)
            slots.pack_into(space, 0, *fields)
            if export(space) not in _SUCCESSES:
                raise RuntimeError(f"The compiled {function.__name__} raised an exception.")
            for given, array in widened:
                if given.flags.writeable:
                    given[...] = array
            return next(iter(result.unpack_from(space)), None)

        return cast(F, call)

    return decorate


def _format_of(kind: ArgumentType) -> str:
    """Return how `struct` packs the fields of an argument."""
    return f"{5 + 2 * kind.dimensions}q" if kind.dimensions else _SLOT_FORMATS[kind.dtype.kind]


def _fields_of(array: NDArray[Any]) -> tuple[int, ...]:
    """Return a record or an array as numba's calling convention has it."""
    # This is NumPy's `PyArray_DATA`, which is far quicker than `array.ctypes.data`.
    address = ctypes.c_size_t.from_address(id(array) + object.__basicsize__).value
    if not array.ndim:
        return (address,)
    # The first two are the array's owners, which only numba's runtime would use.
    return (0, 0, array.size, array.itemsize, address, *array.shape, *array.strides)
