"""What tells one strategy of a caller's own from another, so that a folder never mixes the two.

A name will not do: in a notebook, a function is edited and run again under the same one.
"""

import dis
import hashlib
import inspect
import io
import pickle
import sys
import sysconfig
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import TYPE_CHECKING, Any

import crokistats
from crokistats.errors import InputError

if TYPE_CHECKING:
    from crokistats.strategy.strategies import OwnStrategy

_INSTALLED = (
    *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")),
    str(Path(crokistats.__file__).parent),
)


def fingerprint(strategy: "OwnStrategy") -> str:
    """Return a digest of a strategy's code, and of the functions and values that it names.

    A module that it uses counts only by its name.
    """
    content = io.BytesIO()
    try:
        _Describer(content).dump(strategy.function)
    except (pickle.PickleError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise InputError(
            f"A study cannot record the strategy '{strategy}' ({error}). "
            "Let it use only plain values and functions, or use play_rounds or play_shots."
        ) from None
    return hashlib.sha256(content.getvalue()).hexdigest()[:12]


class _Describer(pickle.Pickler):
    """Pickles the caller's code by its content and not its name, alike in every process."""

    def __init__(self, content: io.BytesIO) -> None:
        super().__init__(content, protocol=4)
        self.fast = True  # Otherwise the bytes depend on which equal values are one object.
        self._seen: set[FunctionType | type] = set()

    def persistent_id(self, value: Any) -> object:
        """Return what stands for a value, or None if it can be pickled as it is."""
        if isinstance(value, ModuleType):
            return value.__name__
        if isinstance(value, set | frozenset):
            return sorted(value, key=repr)
        if isinstance(value, CodeType):
            return value.co_code, value.co_consts, value.co_names
        if inspect.ismethod(value):
            return value.__func__, value.__self__
        if inspect.isroutine(value) and not inspect.isfunction(value):
            value = inspect.unwrap(value)  # as from under `functools.cache` or `staticmethod`
        if not isinstance(value, FunctionType | type) or _is_installed(value):
            return None
        if value in self._seen:
            return value.__qualname__
        self._seen.add(value)
        if isinstance(value, type):
            return value.__bases__, _own_attributes(value)
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        named = {name: value.__globals__.get(name) for name in _names_in(value.__code__)}
        return value.__code__, value.__defaults__, value.__kwdefaults__, cells, named


def _is_installed(value: FunctionType | type) -> bool:
    """Return whether a function or a class is of Python itself or of a library."""
    if value.__module__ in sys.builtin_module_names and value.__module__ != "__main__":
        return True
    path = getattr(sys.modules.get(value.__module__), "__file__", None)
    return bool(path) and any(Path(str(path)).is_relative_to(folder) for folder in _INSTALLED)


def _own_attributes(kind: type) -> dict[str, object]:
    """Return a class's methods and its public values."""
    attributes = {}
    for name, value in vars(kind).items():
        if inspect.isfunction(value) or not name.startswith("_"):
            attributes[name] = value.fget if isinstance(value, property) else value
    return attributes


def _names_in(code: CodeType) -> list[str]:
    """Return the global names that some code loads, also in the functions within it."""
    names = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names += _names_in(constant)
    return names
