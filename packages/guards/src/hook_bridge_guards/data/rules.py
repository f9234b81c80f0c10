"""The rules of the `data` guard."""

from hook_bridge_guards.guard import Rule

_WEIGH = "Check which database this is, and that it has a backup."

DROP = Rule(
    "data.drop", "ask", "Dropping a database, table, column, collection, index or topic", _WEIGH
)
EMPTY = Rule(
    "data.empty",
    "ask",
    "Deleting or overwriting every row, key or message, as `DELETE` with no `WHERE` does",
    "If only some are meant, narrow it with a condition. " + _WEIGH,
)
RESET = Rule(
    "data.reset",
    "ask",
    "Resetting a database, rolling back every migration, or restoring over what is there",
    _WEIGH,
)
FILES = Rule("data.files", "ask", "Removing or emptying a database's files", _WEIGH)
RULES = (DROP, EMPTY, RESET, FILES)
