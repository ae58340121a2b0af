"""A quicker way to compile an entry point and its helpers.

numba optimises every function together with all that it calls, and makes machine code of it, so a
deep helper is compiled once for each level above it. Here a helper goes only as far as LLVM's
intermediate code, and an entry point is optimised once, with all of its helpers. One entry point
calls another by its symbol alone, so each can be compiled without the others.
"""

# ruff: noqa: SLF001

import functools
from collections.abc import Callable
from typing import Any

import numba
from llvmlite import binding
from numba.core import cgutils
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, DefaultPassBuilder
from numba.core.registry import CPUDispatcher
from numba.extending import lower_builtin, type_callable

# numba's passes for what the engine does not use: closures, and arithmetic on whole arrays.
_NEEDLESS_PASSES = {"inline_closure_likes", "nopython_rewrites", "inline_overloads"}


class _Library(JITCodeLibrary):  # type: ignore[misc]
    """A helper's intermediate code, which is neither optimised nor linked with what it calls."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        return linked(self._final_module.clone(), self._linking_libraries)


def linked(module: Any, libraries: list[Any]) -> Any:
    """Return an LLVM module, now with the code of the libraries that it calls, and of theirs."""
    own = {function.name for function in module.functions if not function.is_declaration}
    libraries = list(dict.fromkeys(libraries))
    for library in libraries:
        called = dict.fromkeys(library._linking_libraries)
        libraries += [each for each in called if each not in libraries]
    for library in libraries:
        if isinstance(library, _Library):
            module.link_in(library._final_module, preserve=True)
    # numba's own libraries go last, because they give only what is called by then.
    for library in libraries:
        if not isinstance(library, _Library):
            module.link_in(library._get_module_for_linking(), preserve=True)

    for function in module.functions:
        if not function.is_declaration and function.name not in own:
            function.linkage = "internal"
    return module


def optimise(module: Any, machine: Any, unrolls_loops: bool = True) -> None:
    """Optimise an LLVM module for a target machine, as numba's last and fullest step does."""
    tuning = binding.create_pipeline_tuning_options(3)
    tuning.loop_vectorization = True
    tuning.slp_vectorization = False
    tuning.loop_unrolling = unrolls_loops
    passes = binding.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)


class _EntryLibrary(_Library):
    """An entry point's machine code."""

    _final_module: Any

    def finalize(self) -> None:
        self._codegen._check_llvm_bugs()
        self._final_module = linked(self._final_module, self._linking_libraries)
        optimise(self._final_module, self._codegen._tm)
        self._finalize_final_module()

    # What is cached is then the optimised code as it stands.
    _get_module_for_linking = JITCodeLibrary._get_module_for_linking


class _Compiler(Compiler):  # type: ignore[misc]
    """numba's compiler, without the needless passes."""

    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes[:] = [
            each for each in pipeline.passes if each[0].name() not in _NEEDLESS_PASSES
        ]
        return [pipeline]


class HelperCompiler(_Compiler):
    """A `pipeline_class` that compiles a function only far enough to link it into its callers."""

    def compile_extra(self, function: Any) -> Any:
        context = self.state.targetctx
        library = self.state.library = _Library(context.codegen(), function.__qualname__)
        self.state.flags.no_compile = True
        result = super().compile_extra(function)
        # numba knows a helper by a built-in function that wraps its machine code. There is no such
        # code, so it gets a new one that raises if Python should ever call it.
        key = dict[Any, Any]().__getitem__
        context.insert_user_function(key, result.fndesc, [library])
        return result._replace(entry_point=key)


class EntryCompiler(_Compiler):
    """A `pipeline_class` that makes machine code of a function and its helpers."""

    def compile_extra(self, function: Any) -> Any:
        self.state.library = _EntryLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


def without_specialising(dispatcher: Any) -> Any:
    """Return a helper's dispatcher, which no longer compiles it again for each constant given."""

    def call_template(arguments: Any, keywords: Any) -> Any:
        plain = [numba.types.unliteral(kind) for kind in arguments]
        named = {name: numba.types.unliteral(kind) for name, kind in dict(keywords).items()}
        return CPUDispatcher.get_call_template(dispatcher, plain, named)

    dispatcher.get_call_template = call_template
    return dispatcher


def call_by_symbol(function: Callable[..., Any], symbol: str, signature: Any) -> None:
    """Have compiled code take a call of `function` as one of the machine code at `symbol`."""

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        types = signature.return_type, signature.args
        shape = context.call_conv.get_function_type(*types)
        callee = cgutils.get_or_insert_function(builder.module, shape, symbol)
        status, result = context.call_conv.call_function(builder, callee, *types, arguments)
        with cgutils.if_unlikely(builder, status.is_error):
            context.call_conv.return_status_propagate(builder, status)
        return result

    @functools.wraps(function)  # numba reads the parameters from this.
    def typer(*_: Any) -> Any:
        return signature

    type_callable(function)(lambda _: typer)
    lower_builtin(function, *signature.args)(generate)


def address_of(entry: Any) -> int:
    """Return the address of a compiled entry point's machine code."""
    (result,) = entry.overloads.values()
    return int(result.library.get_pointer_to_function(result.fndesc.mangled_name))
