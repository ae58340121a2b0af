"""The engine's entry points, compiled from their one source to a WebAssembly library.

numba gives LLVM's intermediate code, which is then optimised for WebAssembly. The library is a
side module: Pyodide loads it into its own memory, so no array is copied, and lends it `exp` and
the like. Each entry point is exported as `int name(slots)`, which `browser_compiling.py` calls.
"""

import importlib
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any
from unittest import mock

import llvmlite
import numba
from llvmlite import binding, ir

from crokistats.engine.jit import compiling
from crokistats.engine.jit.arguments import ArgumentType
from crokistats.engine.jit.linking import linked, optimise
from scripts.app import browser_compiling
from scripts.app.tools import cached, run

_TRIPLE = "wasm32-unknown-emscripten"
# Of these, browsers were last to have SIMD: Safari from 16.4.
_FEATURES = "+simd128,+nontrapping-fptoint,+bulk-memory,+sign-ext,+mutable-globals"
_AS_SIDE_MODULE = ("--shared", "--experimental-pic", "--allow-undefined", "--export-dynamic")
_SLOT = ir.IntType(64)
_STATUS = ir.IntType(32)


def library_of(modules: Sequence[str]) -> bytes:
    """Return the library of the entry points that these modules declare or import."""
    sources = [Path(file).read_bytes() for file in (__file__, browser_compiling.__file__)]
    versions = [compiling.compile_key(), numba.__version__, llvmlite.__version__, *modules]

    def fill(folder: Path) -> None:
        code = folder / "kernels.o"
        # Code that numba has optimised may rely on this machine's size of pointer.
        run(sys.executable, "-m", __name__, code, *modules, NUMBA_OPT="0", NUMBA_DISABLE_JIT="0")
        run("wasm-ld", *_AS_SIDE_MODULE, code, "-o", folder / "kernels.wasm")

    folder = cached("kernels", [*sources, " ".join(versions).encode()], fill)
    return (folder / "kernels.wasm").read_bytes()


def _entry_points(modules: Sequence[str]) -> dict[str, Any]:
    """Return what numba makes of each entry point of some modules, by its exported name.

    The modules must not have been imported yet. Their entry points are compiled as mere helpers,
    which go no further than intermediate code.
    """
    declared = []

    def entry_point(*argument_types: ArgumentType) -> Callable[[Any], Any]:
        def decorate(function: Any) -> Any:
            helper = compiling.compiled(function)
            declared.append((helper, tuple(map(compiling.numba_type, argument_types))))
            return helper

        return decorate

    with mock.patch.object(compiling, "entry_point", entry_point):
        for name in modules:
            importlib.import_module(name)
    results = {}
    for helper, types in declared:
        helper.compile(types)
        helper.disable_compile()
        results[browser_compiling.export_name(helper.py_func)] = helper.overloads[types]
    return results


def _object_code(entry_points: Mapping[str, Any]) -> bytes:
    """Return the entry points as a WebAssembly object file."""
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    target = binding.Target.from_triple(_TRIPLE)
    machine = target.create_target_machine(
        "mvp", _FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    exports = ir.Module()
    for name, compiled in entry_points.items():
        _export(exports, compiled, name)
    module = linked(
        binding.parse_assembly(str(exports)), [each.library for each in entry_points.values()]
    )

    module.triple = _TRIPLE
    module.data_layout = str(machine.target_data)
    for variable in module.global_variables:
        variable.linkage = "internal"
    optimise(module, machine, unrolls_loops=False)  # A browser would run out of registers.
    return bytes(machine.emit_object(module))


def _export(module: Any, compiled: Any, name: str) -> None:
    """Add a function `name` that calls a compiled one, with its arguments in slots.

    The first slot takes the result. Each other holds one argument of numba's calling convention.
    """
    callee = compiled.target_context.declare_function(module, compiled.fndesc)
    function = ir.Function(module, ir.FunctionType(_STATUS, [_SLOT.as_pointer()]), name)
    builder = ir.IRBuilder(function.append_basic_block())

    def slot(index: int, pointer: Any) -> Any:
        return builder.bitcast(builder.gep(function.args[0], [_STATUS(index)]), pointer)

    result, exception, *arguments = callee.function_type.args
    values = [
        builder.load(slot(index, kind.as_pointer())) for index, kind in enumerate(arguments, 1)
    ]
    unread = builder.bitcast(builder.alloca(_SLOT), exception)
    builder.ret(builder.call(callee, [slot(0, result), unread, *values]))


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(_object_code(_entry_points(sys.argv[2:])))
