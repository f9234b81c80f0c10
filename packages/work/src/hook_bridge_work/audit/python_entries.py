"""Finds the entry points in Python files."""

import ast
import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from hook_bridge_work.audit import python_cover
from hook_bridge_work.audit.modules import (
    External,
    Function,
    Namespace,
    Target,
    calls_in,
    last_name,
    text_of,
)
from hook_bridge_work.audit.project import Cover, FoundEntryPoint, Project, either

_PYTHON = re.compile(rb"(?:\xef\xbb\xbf)?#![^\n]*\b(?:python|uv run)")
_TEST = re.compile(r"(?:^|/)(?:tests?/|test_[^/]*$|[^/]*_test\.py$|conftest\.py$)")
_PRIVATE = re.compile(r"(?:^|/)_(?!_init__)")
_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")
_VERBS = ("get", "post", "put", "patch", "delete", "head", "options")
_ROUTE_DECORATORS = (*_VERBS, "route", "api_route", "websocket")
_ROUTE_CALLS = re.compile(
    r"add_(?:api_route|route|url_rule|get|post|put|patch|delete)|(?:WebSocket)?Route|(?:re_)?path"
)
_METHOD_DECORATORS = ("method", "rpc", "tool", "handler", "register_function", "api_view")
_VIEW = re.compile(r"\w*(?:View|ViewSet|Resource|Handler|Endpoint)")
_TABLE = re.compile(r"(?i)\w*(?:handlers|methods|routes|commands)")
# Only a file with one of these has its calls looked through.
_REGISTERS = re.compile(
    rb"add_(?:parser|\w*route|url_rule|get|post)|Route\(|urlpatterns|register_f"
)


def find(project: Project, declared: Sequence[str]) -> None:
    """A function that is `declared` by its id is an entry point, whatever it looks like."""
    finders = []
    for path in project.paths:
        has_suffix = "." in posixpath.basename(path)
        is_python = path.endswith(".py") if has_suffix else _PYTHON.match(project.read(path, 200))
        if is_python and (not _TEST.search(path) or b"__main__" in project.read(path)):
            module = project.modules.parse(path)
            finders += [_Finder(project, module)] if module else []
    taken: set[Namespace] = set()
    for finder in finders:
        finder.find_main()
        if not _TEST.search(finder.path):
            taken.update(finder.find_registered())
    for finder in finders:
        if not _TEST.search(finder.path):
            finder.find_exported(taken)
    for path, _, name in (each.rpartition(":") for each in declared):
        if path.endswith(".py") and path in project.paths:
            target: Target = project.modules.parse(path)
            for part in name.split("."):
                target = project.modules.member(target, part)
            if (function := _function(target)) and function.path == path:
                _add(project, function, "exported_function", is_sure=False)


def _function(target: Target) -> Namespace | None:
    return target if isinstance(target, Namespace) and isinstance(target.node, Function) else None


def _add(
    project: Project,
    function: Namespace,
    kind: str,
    cover: Callable[[], Cover] | None = None,
    *,
    is_sure: bool = True,
) -> Namespace:
    path, line = function.path, getattr(function.node, "lineno", 1)
    cover = cover or partial(python_cover.of_target, project, function)
    package = project.modules.package_of(path) if kind == "subcommand" else None
    project.add(
        FoundEntryPoint(f"{path}:{function.name}", kind, path, line, cover, is_sure, package)
    )
    return function


class _Finder:
    def __init__(self, project: Project, module: Namespace) -> None:
        self.project, self.module, self.path = project, module, module.path
        self.resolve = project.modules.resolve

    def find_main(self) -> None:
        body = self.module.node.body
        guards = [e for e in body if isinstance(e, ast.If) and _is_guard(e.test)]
        name = posixpath.basename(self.path)
        if guards:
            if name in ("noxfile.py", "setup.py") or self._has_hooks():
                return
            line, block = guards[0].lineno, [each for guard in guards for each in guard.body]
        elif name == "__main__.py" or _PYTHON.match(self.project.read(self.path, 200)):
            line, block = 1, body
        else:
            return
        cover = partial(python_cover.of_block, self.project, block, self.module)
        is_sure = bool(guards) or name == "__main__.py" or "." not in name
        self.project.add(FoundEntryPoint(self.path, "main", self.path, line, cover, is_sure))

    def _has_hooks(self) -> bool:
        return b"hook_bridge" in self.project.read(self.path) and any(
            last_name(each) == "hook"
            for statement in self.module.statements
            for each in getattr(statement, "decorator_list", ())
        )

    def _external(self, node: ast.expr, space: Namespace) -> str:
        target = self.resolve(node, space)
        return target.name if isinstance(target, External) else ""

    def find_registered(self) -> Iterator[Namespace]:
        """Add the entry points that decorators and calls register, and yield their functions."""
        registers = _REGISTERS.search(self.project.read(self.path))
        for space in self.module.all_inside():
            yield from self._decorated(space)
            yield from self._methods(space)
            if registers:
                yield from self._by_calls(space)
        for name, table in self.module.names.items():
            if isinstance(table, ast.Dict) and _TABLE.fullmatch(name):
                for value in table.values:
                    if function := _function(self.resolve(value, self.module)):
                        yield _add(self.project, function, "method_handler", is_sure=False)

    def _decorated(self, space: Namespace) -> Iterator[Namespace]:
        if not isinstance(space.node, Function) or not space.outer:
            return
        for position, decorator in enumerate(space.node.decorator_list):
            if found := self._kind_given_by(decorator, space.outer):
                cover = partial(python_cover.of_registered, self.project, space, position)
                yield _add(self.project, space, found[0], cover, is_sure=found[1])
            elif last_name(decorator) in ("group", "callback"):
                yield space

    def _kind_given_by(self, decorator: ast.expr, space: Namespace) -> tuple[str, bool] | None:
        """The kind of entry point that a decorator makes, and whether that is certain."""
        external, name = self._external(decorator, space).removesuffix("()"), last_name(decorator)
        head = decorator.func if isinstance(decorator, ast.Call) else decorator
        is_method = isinstance(head, ast.Attribute)
        if external in ("nox.session", "nox_poetry.session", "nox_uv.session"):
            return "nox_session", True
        if external.endswith("click.command") or (name == "command" and is_method):
            return "subcommand", True
        if name in _ROUTE_DECORATORS and isinstance(decorator, ast.Call):
            named = (each.value for each in decorator.keywords if each.arg in ("path", "rule"))
            first = next(iter([*decorator.args, *named]), None)
            if (route := text_of(first)) is not None and route[:1] in ("", "/"):
                return "route", True
            if route is None and is_method and name != "patch":
                return "route", False
        return ("method_handler", False) if name in _METHOD_DECORATORS else None

    def _methods(self, space: Namespace) -> Iterator[Namespace]:
        if not isinstance(space.node, ast.ClassDef):
            return
        bases = [last_name(each) for each in space.node.bases]
        is_view = any(_VIEW.fullmatch(each) for each in bases)
        is_servicer = any(each.endswith("Servicer") for each in bases)
        for method in (each for each in space.node.body if isinstance(each, Function)):
            name = method.name
            is_sure = name[3:].lower() in _VERBS and name.startswith("do_") and name[3:].isupper()
            is_sure = is_sure or (is_servicer and name[0].isupper())
            if is_sure or (is_view and name.removeprefix("on_") in _VERBS):
                yield _add(self.project, space.inner(method), "method_handler", is_sure=is_sure)

    def _by_calls(self, space: Namespace) -> Iterator[Namespace]:
        parsers: dict[object, tuple[str, int]] = {}
        handlers: dict[tuple[str, int], Namespace] = {}
        for statement in space.statements:
            for call in reversed(list(calls_in(statement))):
                name, values = last_name(call), [*call.args, *(e.value for e in call.keywords)]
                if name == "add_parser" and values and (word := text_of(values[0])):
                    parsers[call] = (word, call.lineno)
                    if isinstance(statement, ast.Assign):
                        parsers[ast.unparse(statement.targets[0])] = parsers[call]
                elif name == "set_defaults" and isinstance(call.func, ast.Attribute):
                    owner = call.func.value
                    if parser := parsers.get(owner) or parsers.get(ast.unparse(owner)):
                        for handler in self._handler(values, space):
                            handlers[parser] = handler
                elif _ROUTE_CALLS.fullmatch(name) or name == "register_function":
                    kind = "method_handler" if name == "register_function" else "route"
                    yield from (_add(self.project, e, kind) for e in self._handler(values, space))
        package = self.project.modules.package_of(self.path)
        for word, line in dict.fromkeys(parsers.values()):
            cover = partial(self._of_branch, word)
            if function := handlers.get((word, line)):
                cover = partial(python_cover.of_target, self.project, function)
                yield function
            identity = f"{self.path}:{word}"
            if identity in self.project.entries:  # as with `user add` and `group add`
                identity += f"@{line}"
            self.project.add(
                FoundEntryPoint(identity, "subcommand", self.path, line, cover, True, package)
            )

    def _handler(self, values: list[ast.expr], space: Namespace) -> list[Namespace]:
        named = (each for each in values if not isinstance(each, ast.Call))
        return [found for each in named if (found := _function(self.resolve(each, space)))][:1]

    def _of_branch(self, word: str) -> Cover:
        """The cover of the branch that runs an argparse subcommand, found by its name."""
        covers = []
        for space in self.module.all_inside():
            for each in space.statements:
                blocks = []
                if isinstance(each, ast.If) and _names(each.test, word):
                    blocks = [each.body]
                elif isinstance(each, ast.Match):
                    blocks = [case.body for case in each.cases if _names(case.pattern, word)]
                covers += [python_cover.of_block(self.project, e, space) for e in blocks]
            for table in (each for each in space.names.values() if isinstance(each, ast.Dict)):
                values = [
                    v for k, v in zip(table.keys, table.values, strict=True) if text_of(k) == word
                ]
                covers += [
                    python_cover.of_target(self.project, e) for e in self._handler(values, space)
                ]
        return either(covers) if covers else Cover(doubt="the code that handles it was not found")

    def find_exported(self, taken: set[Namespace]) -> None:
        """Add what `__all__` or a package offers, and other public functions that change things."""
        if _PRIVATE.search(self.path) or self.path in self.project.entries:
            return
        listed = self.module.names.get("__all__")
        if is_listed := isinstance(listed, ast.List | ast.Tuple):
            names = [name for each in getattr(listed, "elts", ()) if (name := text_of(each))]
        else:
            names = [name for name in self.module.names if name[0] != "_"]
        for name in names:
            function = _function(self.project.modules.member(self.module, name))
            if (
                not function
                or function in taken
                or isinstance(self.module.names.get(name), ast.Call)
            ):
                continue
            is_offered = is_listed or self.path.endswith("__init__.py")
            if is_offered or (
                function.path == self.path
                and python_cover.of_target(self.project, function).outside
            ):
                _add(self.project, function, "exported_function", is_sure=False)


def _is_guard(test: ast.expr) -> bool:
    if isinstance(test, ast.BoolOp):
        return any(map(_is_guard, test.values))
    return isinstance(test, ast.Compare) and ast.unparse(test) in _GUARDS


def _names(test: ast.AST, word: str) -> bool:
    nodes = list(ast.walk(test))
    is_negated = any(isinstance(each, ast.NotEq | ast.NotIn) for each in nodes)
    return not is_negated and any(isinstance(e, ast.Constant) and e.value == word for e in nodes)
