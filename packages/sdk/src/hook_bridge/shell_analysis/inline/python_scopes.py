"""Finds the loops and functions around each call in Python code, which give names their values."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

_MAX_DEPTH = 6


class Loop(NamedTuple):
    target: ast.expr
    items: ast.expr
    is_filtered: bool
    """Whether a test may keep some of the items from the call."""


Scopes = tuple[Loop | ast.FunctionDef, ...]
"""Outermost first."""


def calls_in(tree: ast.AST) -> list[tuple[ast.Call, Scopes]]:
    """Each call, in the order of the text."""
    found = []
    waiting: list[tuple[ast.AST, Scopes]] = [(tree, ())]
    while waiting:
        node, scopes = waiting.pop()
        if isinstance(node, ast.Call):
            found.append((node, scopes))
        waiting += _children(node, scopes[-_MAX_DEPTH:])
    return sorted(found, key=lambda each: (each[0].lineno, each[0].col_offset))


def _children(node: ast.AST, outer: Scopes) -> Iterator[tuple[ast.AST, Scopes]]:
    inner = outer
    if isinstance(node, ast.FunctionDef):
        inner += (node,)
    elif isinstance(node, ast.For):
        skips = any(isinstance(each, ast.If) and _leaves(each) for each in node.body)
        inner += (Loop(node.target, node.iter, skips),)
    elif isinstance(node, ast.ListComp | ast.SetComp | ast.GeneratorExp):
        inner += tuple(Loop(each.target, each.iter, bool(each.ifs)) for each in node.generators)
    elif isinstance(node, ast.If | ast.IfExp | ast.BoolOp):
        inner = tuple(e._replace(is_filtered=True) if isinstance(e, Loop) else e for e in outer)
    for child in ast.iter_child_nodes(node):
        is_head = isinstance(node, ast.For) and child is node.iter
        yield child, outer if is_head or isinstance(child, ast.comprehension) else inner


def _leaves(branch: ast.If) -> bool:
    return isinstance(branch.body[-1], ast.Continue | ast.Break | ast.Return)


def arguments_of(function: ast.FunctionDef, call: ast.Call) -> dict[str, ast.expr]:
    """What the call gives each parameter."""
    names = [each.arg for each in (*function.args.posonlyargs, *function.args.args)]
    given = dict(zip(names, call.args, strict=False))
    if function.args.vararg:
        given[function.args.vararg.arg] = ast.List(call.args[len(names) :], ast.Load())
    return given | {each.arg: each.value for each in call.keywords if each.arg}
