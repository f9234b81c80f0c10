"""Parses Python files, and follows a name to what it stands for."""

import ast
import posixpath
import sys
import warnings
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef

_NEVER_OWN = {*sys.stdlib_module_names, "hook_bridge_work", "click", "nox", "pytest", "typer"}
_MOST_HOPS = 24


class Import(NamedTuple):
    level: int
    module: str
    name: str | None


class Namespace:
    """A module, a class or a function, with the names that it binds."""

    def __init__(
        self, path: str, node: ast.Module | Definition, outer: "Namespace | None" = None
    ) -> None:
        self.path, self.node, self.outer = path, node, outer
        self.stars: list[Import] = []
        self._inner: dict[Definition, Namespace] = {}

    @property
    def name(self) -> str:
        own = getattr(self.node, "name", "")
        return f"{self.outer.name}.{own}" if self.outer and self.outer.name else own

    def inner(self, node: Definition) -> "Namespace":
        if node not in self._inner:
            self._inner[node] = Namespace(self.path, node, self)
        return self._inner[node]

    def all_inside(self) -> Iterator["Namespace"]:
        yield self
        for each in self.statements:
            if isinstance(each, Definition):
                yield from self.inner(each).all_inside()

    @cached_property
    def statements(self) -> list[ast.stmt]:
        """The namespace's own statements, at any depth.

        Those in an `except` come first, so that the others rebind their names.
        """
        found: list[ast.stmt] = []
        todo: list[ast.AST] = [*reversed(self.node.body)]
        while todo:
            if isinstance(each := todo.pop(), ast.stmt):
                found.append(each)
            if not isinstance(each, Definition):
                for field in ("finalbody", "orelse", "body", "cases", "handlers"):
                    todo += reversed(getattr(each, field, ()))
        return found

    @cached_property
    def names(self) -> dict[str, "Import | ast.expr | Namespace | None"]:
        found: dict[str, Import | ast.expr | Namespace | None] = {}
        if isinstance(self.node, Function):
            given = self.node.args
            positional = [each.arg for each in (*given.posonlyargs, *given.args)]
            found = dict.fromkeys([*positional, *(each.arg for each in given.kwonlyargs)])
            if self.outer and isinstance(self.outer.node, ast.ClassDef):
                found |= {name: self.outer for name in positional[:1] if name in ("self", "cls")}
        for each in self.statements:
            if isinstance(each, Definition):
                found[each.name] = self.inner(each)
            elif isinstance(each, ast.Import):
                for alias in each.names:
                    module = alias.name if alias.asname else alias.name.partition(".")[0]
                    found[alias.asname or module] = Import(0, module, None)
            elif isinstance(each, ast.ImportFrom):
                for alias in each.names:
                    source = Import(each.level, each.module or "", alias.name)
                    found[alias.asname or alias.name] = source
                    self.stars += [source] * (alias.name == "*")
            elif isinstance(each, ast.Assign | ast.AnnAssign) and each.value:
                targets = each.targets if isinstance(each, ast.Assign) else [each.target]
                found |= {e.id: each.value for e in targets if isinstance(e, ast.Name)}
        return found


class External(NamedTuple):
    """Something from outside the project, such as `typer.Typer().command`."""

    name: str
    path: str
    """The project's file that has the import."""


Target = Namespace | External | None


class Modules:
    def __init__(
        self, paths: list[str], read: Callable[[str], bytes], unreadable: dict[str, str]
    ) -> None:
        self._read, self._unreadable = read, unreadable
        self._parsed: dict[str, Namespace | None] = {}
        self._paths = {each for each in paths if each.endswith(".py")}
        self._by_name: dict[str, list[str]] = {}
        for path in sorted(self._paths):
            parts = path.removesuffix(".py").removesuffix("/__init__").split("/")
            for start in range(len(parts)):
                if not start or "/".join([*parts[:start], "__init__.py"]) not in self._paths:
                    self._by_name.setdefault(".".join(parts[start:]), []).append(path)

    def parse(self, path: str) -> Namespace | None:
        if path not in self._parsed:
            self._parsed[path] = None
            try:
                with warnings.catch_warnings(action="ignore"):
                    self._parsed[path] = Namespace(path, ast.parse(self._read(path)))
            except SyntaxError as error:
                self._unreadable[path] = f"{error.msg}, line {error.lineno or 1}"
            except (ValueError, RecursionError, MemoryError) as error:
                self._unreadable[path] = str(error) or "it is nested too deeply"
        return self._parsed[path]

    def package_of(self, path: str) -> str:
        """The outermost package that holds a file, or else the file itself."""
        while (folder := posixpath.dirname(path)) and f"{folder}/__init__.py" in self._paths:
            path = folder
        return path

    def find(self, name: str, near: str, level: int = 0) -> str | None:
        """Find a module's file, as an import in the file `near` would."""
        if level:
            stem = posixpath.normpath(posixpath.join(near, *[".."] * level, *name.split(".")))
            files = (posixpath.normpath(f"{stem}/__init__.py"), f"{stem}.py")
            return next((each for each in files if each in self._paths), None)
        found = [] if name.partition(".")[0] in _NEVER_OWN else self._by_name.get(name, [])
        return max(found, key=lambda e: len(posixpath.commonpath([e, near])), default=None)

    def resolve(self, node: ast.expr, space: Namespace, hops: int = _MOST_HOPS) -> Target:
        """A call of the project's own function or class counts as that function or class."""
        if hops < 0:
            return None
        if isinstance(node, ast.Attribute):
            return self.member(self.resolve(node.value, space, hops - 1), node.attr, hops - 1)
        if isinstance(node, ast.Call):
            called = self.resolve(node.func, space, hops - 1)
            if not isinstance(called, External):
                return called
            if called.name == "functools.partial" and node.args:
                return self.resolve(node.args[0], space, hops - 1)
            return External(f"{called.name}()", space.path)
        if not isinstance(node, ast.Name):
            return None
        while node.id not in space.names and space.outer:
            space = space.outer
            while isinstance(space.node, ast.ClassDef) and space.outer:
                space = space.outer
        return self._bound(space, node.id, hops - 1)

    def member(self, holder: Target, name: str, hops: int = _MOST_HOPS) -> Target:
        if isinstance(holder, External):
            if path := self.find(f"{holder.name}.{name}", holder.path):  # in a namespace package
                return self.parse(path)
            return holder._replace(name=f"{holder.name}.{name}")
        if holder is None or isinstance(holder.node, Function) or hops < 0:
            return None
        found = self._bound(holder, name, hops - 1)
        if isinstance(holder.node, ast.ClassDef) and holder.outer:
            for base in holder.node.bases:
                found = found or self.member(
                    self.resolve(base, holder.outer, hops - 4), name, hops - 4
                )
        elif not found and holder.path.endswith("__init__.py"):
            return self._load(name, holder.path, 1)
        return found

    def _bound(self, space: Namespace, name: str, hops: int) -> Target:
        if name not in space.names:
            for star in space.stars:
                source = self._load(star.module, space.path, star.level)
                is_known = isinstance(source, Namespace) or star.module == "hook_bridge_work"
                if is_known and (found := self.member(source, name, hops // 2 - 1)):
                    return found
            return None
        bound = space.names[name]
        if isinstance(bound, ast.expr):
            return self.resolve(bound, space, hops)
        if not isinstance(bound, Import):
            return bound
        module = self._load(bound.module, space.path, bound.level)
        if bound.name is None:
            return module
        found = None if module is space else self.member(module, bound.name, hops)
        return found or self._load(
            f"{bound.module}.{bound.name}", space.path, bound.level, own=True
        )

    def _load(self, name: str, near: str, level: int, *, own: bool = False) -> Target:
        if path := self.find(name, near, level):
            return self.parse(path)
        return None if level or own else External(name, near)


def last_name(node: ast.expr) -> str:
    """The last part of a dotted name: `c` for `a.b.c` or `a.b.c(...)`."""
    node = node.func if isinstance(node, ast.Call) else node
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def text_of(node: ast.expr | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def calls_in(statement: ast.AST) -> Iterator[ast.Call]:
    """The calls in a statement's own expressions, without those in its blocks or in a lambda."""
    todo = [statement]
    while todo:
        if isinstance(each := todo.pop(), ast.Call):
            yield each
        todo += (e for e in ast.iter_child_nodes(each) if not isinstance(e, ast.stmt | ast.Lambda))
