"""Parses a script's outline with tree-sitter, into the steps that the walk follows."""

import time
from enum import IntEnum
from functools import lru_cache

import tree_sitter_bash
from tree_sitter import Language, Node, Parser


class Move(IntEnum):
    ITEM = 0
    SUBSHELL = 1
    """Up to its END, a change of folder does not last."""
    BRANCH = 2
    """Up to its END, items may be skipped."""
    LOOP = 3
    FUNCTION = 4
    OTHERWISE = 5
    """What follows may run in the place of what came since the BRANCH."""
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
_ALTERNATIVES = frozenset({"||", "elif", "else", ";;"})
_CHUNK = 512
_MAX_SECONDS = 0.5


def plan(outline: list[str]) -> tuple[Move, ...] | None:
    """The moves of an outline, or None if it is not valid bash."""
    source = " ".join(outline)
    return _short_plan(source) if len(source) <= _CHUNK else _plan(source)


def _plan(outline: str) -> tuple[Move, ...] | None:
    source, deadline = outline.encode() + b"\n", time.process_time() + _MAX_SECONDS

    def read(offset: int, _point: object) -> bytes:
        # Recovering from many errors takes quadratic time. Valid input never gets this far.
        return source[offset : offset + _CHUNK] if time.process_time() < deadline else b""

    root = Parser(_BASH).parse(source if len(source) <= _CHUNK else read).root_node
    if root.has_error or root.end_byte < len(outline):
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


_short_plan = lru_cache(maxsize=256)(_plan)


def _parts(node: Node) -> list[Node | Move]:
    children = node.children
    if node.type == "list":
        later: list[Node] = []
        while children[0].type == "list":
            later += reversed(children[1:])
            children = children[0].children
        return [children[0], Move.BRANCH, *children[1:], *reversed(later), Move.END]
    parts: list[Node | Move] = []
    for child, after in zip(children, [*children[1:], node], strict=True):
        is_apart = child.is_named and (node.type == "pipeline" or after.type == "&")
        parts += (Move.SUBSHELL, child, Move.END) if is_apart else (child,)
    return [_SCOPES[node.type], *parts, Move.END] if node.type in _SCOPES else parts
