"""Which of the package's files the app ships: those that the device's back end can import."""

import ast
import functools
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from scripts.app.tools import HERE, ROOT, BuildError

# The back end, and the folder from which it imports by name.
_MAINS = ("crokistats.web.device", "crokistats.web.answers.")
_LIBRARIES = {"numpy", "lazy_loader", "chardet", *sys.stdlib_module_names}
# The modules that know numba, and the file that takes the place of each.
_TWINS = {
    "crokistats.engine.jit.compiling": HERE / "browser_compiling.py",
    "crokistats.engine.jit.simd": ROOT / "crokistats" / "engine" / "jit" / "plain.py",
}
_READS_DATA = re.compile(rb"resources\.files|__file__")
_NOT_DATA = {".py", ".pyc"}


class _Import(NamedTuple):
    module: str
    is_late: bool  # It is within a function.


class Package:
    """The package's modules as the app would have them, and what each imports."""

    def __init__(self) -> None:
        paths = sorted(path.relative_to(ROOT) for path in (ROOT / "crokistats").rglob("*.py"))
        self._paths = {_module_at(path): path for path in paths}
        self.source = functools.cache(self._source)
        self._imports = functools.cache(self._find_imports)

    def shipped(self) -> list[str]:
        """Return the modules that the back end may import, less those that could not load."""
        wanted = [name for name in self._paths if name.startswith(_MAINS)]
        for name in wanted:
            if lack := self.lacks(name):
                raise BuildError(f"The app lacks the library that ends these imports: {lack}")
        found = set()
        while wanted:
            name = wanted.pop()
            if name in self._paths and name not in found and not self.lacks(name):
                found.add(name)
                wanted += [each.module for each in self._imports(name)]
                wanted += self._words_for(name)
        return sorted(found)

    def files_of(self, modules: list[str]) -> dict[str, bytes]:
        """Return the modules' sources, and the data that they name from the package's folders."""
        files = {self._paths[name].as_posix(): self.source(name) for name in modules}
        readers = b"".join(source for source in files.values() if _READS_DATA.search(source))
        for folder in {self._paths[name].parent for name in modules}:
            for path in (ROOT / folder).iterdir():
                is_data = path.is_file() and path.suffix not in _NOT_DATA
                if is_data and path.name.encode() in readers:
                    files[(folder / path.name).as_posix()] = path.read_bytes()
        return dict(sorted(files.items()))

    def _source(self, name: str) -> bytes:
        return _TWINS.get(name, ROOT / self._paths[name]).read_bytes()

    def _find_imports(self, name: str) -> list[_Import]:
        """Return what a module imports, which includes the folder that it is in."""
        named = list(_imports_in(ast.parse(self.source(name)), is_late=False))
        if "." in name:
            named.append(_Import(name.rpartition(".")[0], is_late=False))
        return [each for each in named if each.module in self._paths or "." not in each.module]

    def lacks(self, name: str) -> str | None:
        """Return the way from a module to a library that the app lacks, if it needs one to load."""
        ways = {name: name}
        queue = [name]
        for importer in queue:
            for module, is_late in self._imports(importer):
                if is_late or module in _LIBRARIES or module in ways:
                    continue
                ways[module] = f"{ways[importer]} > {module}"
                if module not in self._paths:
                    return ways[module]
                queue.append(module)
        return None

    def _words_for(self, name: str) -> list[str]:
        """Return the modules that `presentation.describe` imports for the results of a module."""
        layer = name.split(".")[1:2]
        words = ["crokistats", "words", *layer]
        return [each for each in self._paths if layer and each.split(".")[:3] == words]


def _module_at(path: Path) -> str:
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")


def _imports_in(node: ast.AST, is_late: bool) -> Iterator[_Import]:
    """Yield each name that may be an imported module, apart from those only for type checking."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import):
            names = [alias.name for alias in child.names]
        elif isinstance(child, ast.ImportFrom):
            names = [str(child.module), *(f"{child.module}.{alias.name}" for alias in child.names)]
        else:
            names = []
        for name in names:
            yield _Import(name, is_late)
            yield _Import(name.partition(".")[0], is_late)
        is_for_types = isinstance(child, ast.If) and ast.unparse(child.test) == "TYPE_CHECKING"
        if not is_for_types and not isinstance(child, ast.expr):
            is_function = isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef)
            yield from _imports_in(child, is_late or is_function)
