"""What the Contract says of one verdict. `hook_bridge.VERDICT_RULES` has a rule for each."""

from typing import Literal, NamedTuple


class VerdictRule(NamedTuple):
    """`contract/verdict-rule.schema.json` describes the fields."""

    decides: bool
    merge: Literal["first", "last", "lines", "paragraphs", "none"]
    text_field: str | None
    """The name of the field that holds the verdict's text, such as `reason`."""
    dropped_by: tuple[str, ...]
    effect: str
