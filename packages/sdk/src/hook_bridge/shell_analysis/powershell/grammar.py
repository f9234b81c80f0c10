"""Parses a PowerShell script's outline with tree-sitter, into the steps that the walk follows."""

import tree_sitter_powershell
from tree_sitter import Language, Node

from hook_bridge.shell_analysis.grammar import Move, parse

_POWERSHELL = Language(tree_sitter_powershell.language())
_SCOPES = {
    "if_statement": Move.BRANCH,
    "try_statement": Move.BRANCH,
    "while_statement": Move.LOOP,
    "do_statement": Move.LOOP,
    "foreach_statement": Move.LOOP,
    "function_statement": Move.FUNCTION,
}
_ALTERNATIVES = frozenset({"elseif_clause", "else_clause", "catch_clause", "finally_clause"})


def plan(outline: list[str]) -> tuple[Move, ...] | None:
    """The moves of an outline, or None if it is not valid PowerShell."""
    if outline in ([], ["c"]):
        return (Move.ITEM,) * len(outline)
    # The grammar takes all up to a line's end for a command, so each ends its line.
    source = " ".join(outline).replace(";", "\n").encode() + b"\n"
    if (root := parse(_POWERSHELL, source)) is None:
        return None
    moves = []
    todo: list[Node | Move] = [root]
    while todo:
        node = todo.pop()
        if isinstance(node, Move):
            moves.append(node)
        elif node.type != "command":
            todo += reversed(_parts(node, source))
        elif source[node.start_byte : node.end_byte].strip() == b"c":
            moves.append(Move.ITEM)
        else:
            return None
    return tuple(moves)


def _parts(node: Node, source: bytes) -> list[Node | Move]:
    parts: list[Node | Move] = []
    is_chain = False
    for child in node.named_children:
        if child.type == "pipeline_chain_tail":
            parts += [Move.BRANCH] * (not is_chain)
            parts += [Move.OTHERWISE] * source.startswith(b"||", child.start_byte)
            is_chain = True
        parts += [Move.OTHERWISE, child] if child.type in _ALTERNATIVES else [child]
    if node.type in _SCOPES:
        return [_SCOPES[node.type], *parts, Move.END]
    return [*parts, Move.END] if is_chain else parts
