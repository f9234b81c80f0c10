"""Parses a script's outline with tree-sitter, into the steps that the walk follows."""

import time
from enum import IntEnum

import tree_sitter_bash
from tree_sitter import Language, Node, Parser


class Move(IntEnum):
    ITEM = 0
    SUBSHELL = 1
    """Starts a subshell. A change of folder lasts only until the matching END."""
    BRANCH = 2
    """Starts a branch. The items before the matching END may be skipped."""
    LOOP = 3
    FUNCTION = 4
    OTHERWISE = 5
    """The items that follow may run instead of the items since the BRANCH."""
    END = 6


_BASH = Language(tree_sitter_bash.language())
_SCOPES = {
    "subshell": Move.SUBSHELL,
    "if_statement": Move.BRANCH,
    "case_statement": Move.BRANCH,
    "for_statement": Move.LOOP,
    "while_statement": Move.LOOP,
    "function_definition": Move.FUNCTION,
}
_ALTERNATIVES = frozenset({"elif", "else", ";;"})
_CHAINS = ("list", "pipeline")
_CHUNK = 512
_MAX_SECONDS = 0.5


def parse(language: Language, source: bytes) -> Node | None:
    """The tree of an outline, or None if it has an error."""
    deadline = time.process_time() + _MAX_SECONDS

    def read(offset: int, _point: object) -> bytes:
        # Recovering from many errors takes quadratic time. Valid input never gets this far.
        return source[offset : offset + _CHUNK] if time.process_time() < deadline else b""

    root = Parser(language).parse(source if len(source) <= _CHUNK else read).root_node
    return None if root.has_error or root.end_byte < len(source) - 1 else root


def plan(outline: list[str]) -> tuple[Move, ...] | None:
    """The moves of an outline, or None if it is not valid bash."""
    if outline == ["c"]:  # the usual line, which needs no parser
        return (Move.ITEM,)
    source = " ".join(outline).encode() + b"\n"
    if (root := parse(_BASH, source)) is None:
        return None
    moves = []
    todo: list[Node | Move] = [root]
    while todo:
        node = todo.pop()
        if isinstance(node, Move):
            moves.append(node)
        elif node.type == "command" or not node.child_count:
            if source[node.start_byte : node.end_byte] == b"c":
                moves.append(Move.ITEM)
            elif node.type == "command":
                return None
            elif node.type in _ALTERNATIVES:
                moves.append(Move.OTHERWISE)
        else:
            todo += reversed(_parts(node))
    return tuple(moves)


def _parts(node: Node) -> list[Node | Move]:
    if node.type in _CHAINS:
        return _chain(node)
    children = node.children
    parts: list[Node | Move] = []
    for child, after in zip(children, [*children[1:], node], strict=True):
        parts += (Move.SUBSHELL, child, Move.END) if after.type == "&" else (child,)
    return [_SCOPES[node.type], *parts, Move.END] if node.type in _SCOPES else parts


def _chain(node: Node) -> list[Node | Move]:
    """Regroup commands that are joined by `|`, `&&` and `||`, as bash groups them.

    tree-sitter-bash 0.25.1 reads `a | b | c && d` as `a | (b | c && d)`.
    """
    pipelines: list[tuple[str, list[Node]]] = [("", [])]
    todo = [node]
    while todo:
        each = todo.pop()
        if each.type in _CHAINS:
            todo += reversed(each.children)
        elif each.is_named:
            pipelines[-1][1].append(each)
        elif each.type in ("&&", "||"):
            pipelines.append((each.type, []))
    parts: list[Node | Move] = []
    for number, (operator, commands) in enumerate(pipelines):
        parts += [Move.BRANCH] * (number == 1) + [Move.OTHERWISE] * (operator == "||")
        for command in commands:
            parts += (Move.SUBSHELL, command, Move.END) if len(commands) > 1 else (command,)
    return [*parts, Move.END] if len(pipelines) > 1 else parts
