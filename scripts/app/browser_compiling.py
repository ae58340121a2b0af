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

from crokistats.engine.jit.arguments import ArgumentType

F = TypeVar("F", bound=Callable[..., Any])

INTERPRETED = False
LIBRARY = "kernels.wasm"

# How `struct` packs a slot of 8 bytes, by NumPy's letter for the kind of value. A record goes as
# its address.
_SLOT_FORMATS = {"f": "d", "i": "q", "u": "Q", "b": "Q", "V": "Q"}
_RESULT_FORMATS = {None: "", bool: "?", int: "q", float: "d"}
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
            for kind, given in zip(argument_types, arguments, strict=True):
                value = given
                if kind.dimensions and given.dtype == np.intp and kind.dtype == np.int64:
                    # NumPy's own integers, such as those of `arange`, have only 32 bits here.
                    value = given.astype(np.int64, order="C")
                    widened.append((given, value))
                fields += _fields_of(kind, value)
            slots.pack_into(space, 0, *fields)
            if export(space) not in _SUCCESSES:
                raise RuntimeError(f"The compiled {function.__name__} raised an exception.")
            for given, value in widened:
                if given.flags.writeable:
                    given[...] = value
            return next(iter(result.unpack_from(space)), None)

        return cast(F, call)

    return decorate


def _format_of(kind: ArgumentType) -> str:
    """Return how `struct` packs the fields of an argument."""
    return "q" * (5 + 2 * kind.dimensions) if kind.dimensions else _SLOT_FORMATS[kind.dtype.kind]


def _fields_of(kind: ArgumentType, value: Any) -> tuple[Any, ...]:
    """Return an argument as numba's calling convention has it, or raise TypeError as numba does."""
    if not kind.dimensions and kind.dtype.kind != "V":
        return (value,)
    array = np.asarray(value)  # For a record too, this is a view.
    is_in_order = kind.order == "A" or array.flags.c_contiguous
    if array.dtype != kind.dtype or array.ndim != kind.dimensions or not is_in_order:
        raise TypeError(f"Compiled code takes {kind}, and not {array.dtype} of {array.shape}.")
    address = array.ctypes.data
    if not kind.dimensions:
        return (address,)
    # The first two are the array's owners, which only numba's runtime would use.
    return (0, 0, array.size, array.itemsize, address, *array.shape, *array.strides)
