"""Works out what covers a Python function or block, following calls within the project."""

import ast
import posixpath
import re
import shlex
from collections.abc import Iterator, Sequence

from hook_bridge_work.audit.modules import (
    Definition,
    External,
    Function,
    Namespace,
    Target,
    calls_in,
    last_name,
    text_of,
)
from hook_bridge_work.audit.project import PREFLIGHT, WRAPPER, Cover, Project, either, in_turn
from hook_bridge_work.audit.shell_cover import of_command_line

_SCOPE = re.compile(
    r"hook_bridge_work\.(?:entry_points\.scopes\.)?(session|step|preflight)(?:\(\))*"
)
_START = re.compile(r"hook_bridge_work\.(?:entry_points\.starting\.)?start_(?:session|step)")
_APP = re.compile(r"(?:typer\.Typer|(?:rich_)?click\.(?:Group|CommandCollection))\(\)(?:\.main)?")
_PROCESS = re.compile(r"subprocess\.(?:run|call|check_call|check_output|Popen)|os\.system")
_CHANGE = re.compile(
    r"shutil\.(?:copy\w*|move|rmtree)|os\.(?:remove|unlink|rename|replace|rmdir|exec\w+|kill)"
)
_CHANGING_METHODS = ("write_text", "write_bytes", "unlink", "rmdir")
_ENTERING_METHODS = ("enter_context", "enter_async_context", "with_resource")
_CALLING = ("typer.run", "anyio.run", "trio.run", "fire.Fire", "absl.app.run")
_LEAVING = ("exit", "error", "print", "print_help", "print_usage")


def of_target(project: Project, target: Target) -> Cover:
    """The cover of a call of `target`."""
    if isinstance(target, External) and _APP.fullmatch(target.name):
        return Cover(dispatches=frozenset([project.modules.package_of(target.path)]))
    if not isinstance(target, Namespace) or not isinstance(target.node, Function):
        return Cover()
    if any(last_name(each) == "group" for each in target.node.decorator_list):
        dispatches = frozenset([project.modules.package_of(target.path)])
        kept = (e for e in _calls(target) if last_name(e) == "with_resource" and e.args)
        return Cover(_contracts(project, [e.args[0] for e in kept], target), dispatches=dispatches)
    return of_function(project, target, target.node.decorator_list)


def of_function(project: Project, function: Namespace, decorators: Sequence[ast.expr]) -> Cover:
    """The cover of a function, counting only the given decorators."""
    body = project.once(function, lambda: of_block(project, function.node.body, function))
    return _under(_contracts(project, decorators, function.outer or function), body)


def of_registered(project: Project, function: Namespace, position: int) -> Cover:
    """The cover of a function as one of its decorators gets it, without those above that one."""
    decorators = getattr(function.node, "decorator_list", [])
    cover = of_function(project, function, decorators[position + 1 :])
    if _contracts(project, decorators[:position], function.outer or function):
        return cover._replace(
            remark=f"its decorator must go below @{last_name(decorators[position])}"
        )
    return cover


def of_block(project: Project, block: Sequence[ast.stmt], space: Namespace) -> Cover:
    return in_turn([_of_statement(project, each, space) for each in block])


def _of_statement(project: Project, statement: ast.stmt, space: Namespace) -> Cover:
    if isinstance(statement, Definition):
        return Cover()
    parts = [_of_call(project, each, space) for each in calls_in(statement)]
    if isinstance(statement, ast.With | ast.AsyncWith):
        contracts = _contracts(project, [each.context_expr for each in statement.items], space)
        body = of_block(project, statement.body, space)
        if contracts:
            return _under(contracts, body)
        parts.append(body)
    elif isinstance(statement, ast.Try | ast.TryStar):
        block = [*statement.body, *statement.orelse, *statement.finalbody]
        parts.append(of_block(project, block, space))
    elif isinstance(statement, ast.For | ast.AsyncFor | ast.While):
        parts.append(of_block(project, statement.body, space))
    elif isinstance(statement, ast.If | ast.Match):
        blocks = [each for each in _branches(statement) if not _only_leaves(each)]
        parts.append(either([of_block(project, each, space) for each in blocks]))
    elif isinstance(statement, ast.Expr) and _is_scope(project, statement.value, space):
        name = last_name(statement.value)
        parts.append(Cover(remark=f"{name}() does nothing outside a `with` or a decorator"))
    return in_turn(parts)


def _branches(statement: ast.If | ast.Match) -> list[list[ast.stmt]]:
    if isinstance(statement, ast.Match):
        return [each.body for each in statement.cases]
    return [statement.body, statement.orelse]


def _only_leaves(block: list[ast.stmt]) -> bool:
    """Whether a branch only prints and exits, as the one for wrong usage does."""
    calls = (last_name(call) for each in block for call in calls_in(each))
    is_plain = all(isinstance(each, ast.Expr | ast.Raise | ast.Return) for each in block)
    return bool(block) and is_plain and all(e in _LEAVING or e[:1].isupper() for e in calls)


def _of_call(project: Project, call: ast.Call, space: Namespace) -> Cover:
    target, method = project.modules.resolve(call.func, space), last_name(call)
    name = target.name if isinstance(target, External) else ""
    if isinstance(call.func, ast.Call) and call.args and _is_scope(project, call.func, space):
        return Cover(_contracts(project, [call.func], space))  # step("name")(function)
    if method in _ENTERING_METHODS:
        return Cover(_contracts(project, call.args, space))
    if _START.fullmatch(name):
        return Cover(frozenset([WRAPPER]))
    if name in _CALLING and call.args:
        return of_target(project, project.modules.resolve(call.args[0], space))
    is_nox = method in ("run", "run_always") and space.path.endswith("noxfile.py") and not target
    if _PROCESS.fullmatch(name) or name == "pytest.main" or is_nox:
        return _of_process(project, call, space, name)
    if _CHANGE.fullmatch(name) or (method in _CHANGING_METHODS and not target) or _writes(call):
        return Cover(outside=name or method)
    has_subcommands = method.startswith("parse_") and _has_subparsers(project, space.path)
    if method == "add_subparsers" or (has_subcommands and not isinstance(target, Namespace)):
        return Cover(dispatches=frozenset([project.modules.package_of(space.path)]))
    if method == "main" and isinstance(call.func, ast.Attribute) and not target:
        target = project.modules.resolve(call.func.value, space)  # click's `command.main()`
    return of_target(project, target)._replace(remark=None)


def _has_subparsers(project: Project, path: str) -> bool:
    return b"add_subparsers(" in project.read(path)


def _writes(call: ast.Call) -> bool:
    modes = [*call.args[:2], *(each.value for each in call.keywords if each.arg == "mode")]
    return last_name(call) == "open" and any(
        re.fullmatch(r"[wax][bt+]*", text_of(each) or "") for each in modes
    )


def _of_process(project: Project, call: ast.Call, space: Namespace, name: str) -> Cover:
    given = call.args
    if given and isinstance(given[0], ast.List | ast.Tuple):
        given = given[0].elts
    elif name and given and (line := text_of(given[0])):
        return of_command_line(project, line, "")
    words = ["pytest"] if name == "pytest.main" else []
    for each in given:
        is_python = last_name(each) == "executable"
        words.append("python" if is_python else shlex.quote(text_of(each) or "$unknown"))
    folder = posixpath.dirname(space.path) if not name else ""
    cover = of_command_line(project, " ".join(words), folder)
    if cover.sure or cover.only_reads:
        return cover
    return cover._replace(outside=cover.outside or name or "session.run")


def _under(contracts: frozenset[str], inner: Cover) -> Cover:
    if not contracts:
        return inner
    # An inner preflight is one for the whole, unless there is work beside it.
    held = frozenset() if inner.outside else inner.sure
    return Cover(contracts | held, inner.partly | inner.sure - held, dispatches=inner.dispatches)


def _is_scope(project: Project, node: ast.expr, space: Namespace) -> bool:
    target = project.modules.resolve(node, space)
    return isinstance(target, External) and bool(_SCOPE.fullmatch(target.name))


def _contracts(project: Project, nodes: Sequence[ast.expr], space: Namespace) -> frozenset[str]:
    """The contracts that these decorators or context managers give."""
    found: set[str] = set()
    for target in (project.modules.resolve(each, space) for each in nodes):
        if isinstance(target, External) and (scope := _SCOPE.fullmatch(target.name)):
            found.add(PREFLIGHT if scope[1] == "preflight" else WRAPPER)
        elif isinstance(target, Namespace) and isinstance(target.node, Function):
            found |= _given_by(project, target)
    return frozenset(found)


def _given_by(project: Project, helper: Namespace) -> frozenset[str]:
    """The contracts that a decorator or a context manager of the project's own gives."""

    def work_out() -> Cover:
        parts = []
        for space in helper.all_inside():
            nodes: list[ast.expr] = []
            for each in space.statements:
                if isinstance(each, ast.Return) and each.value:
                    nodes.append(each.value)
                elif isinstance(each, Function):
                    nodes += each.decorator_list
                elif isinstance(each, ast.With | ast.AsyncWith) and (
                    space is not helper or any(isinstance(e, ast.Yield) for e in ast.walk(each))
                ):
                    nodes += (item.context_expr for item in each.items)
            parts.append(Cover(_contracts(project, nodes, space)))
        return in_turn(parts)

    return project.once((helper, "gives"), work_out).sure


def _calls(space: Namespace) -> Iterator[ast.Call]:
    return (call for each in space.statements for call in calls_in(each))
