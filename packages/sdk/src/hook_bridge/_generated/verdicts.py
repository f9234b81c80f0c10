# Generated from contract/ by `nox -s generate`. Do not edit.

from hook_bridge._verdict_rule import VerdictRule

VERDICT_RULES: dict[str, VerdictRule] = {
    "deny": VerdictRule(
        decides=True, merge="lines", text_field="reason", dropped_by=(), effect="it is blocked"
    ),
    "ask": VerdictRule(
        decides=True,
        merge="lines",
        text_field="reason",
        dropped_by=(),
        effect="it waits for the user's approval",
    ),
    "keep_going": VerdictRule(
        decides=True, merge="lines", text_field="reason", dropped_by=(), effect="the agent goes on"
    ),
    "allow": VerdictRule(
        decides=True,
        merge="first",
        text_field=None,
        dropped_by=(),
        effect="it goes ahead with no prompt",
    ),
    "modify": VerdictRule(
        decides=False, merge="last", text_field=None, dropped_by=("deny",), effect="it is rewritten"
    ),
    "replace_output": VerdictRule(
        decides=False,
        merge="last",
        text_field="text",
        dropped_by=(),
        effect="the model gets other output",
    ),
    "add_context": VerdictRule(
        decides=False,
        merge="paragraphs",
        text_field="text",
        dropped_by=(),
        effect="the model is told",
    ),
    "defer": VerdictRule(
        decides=False,
        merge="none",
        text_field=None,
        dropped_by=(),
        effect="no opinion: the harness decides",
    ),
}


class VerdictFlags:
    __slots__ = ()

    @property
    def is_defer(self) -> bool:
        return bool(self.__dict__["outcome"] == "defer")

    @property
    def is_allow(self) -> bool:
        return bool(self.__dict__["outcome"] == "allow")

    @property
    def is_deny(self) -> bool:
        return bool(self.__dict__["outcome"] == "deny")

    @property
    def is_ask(self) -> bool:
        return bool(self.__dict__["outcome"] == "ask")

    @property
    def is_modify(self) -> bool:
        return bool(self.__dict__["outcome"] == "modify")

    @property
    def is_replace_output(self) -> bool:
        return bool(self.__dict__["outcome"] == "replace_output")

    @property
    def is_add_context(self) -> bool:
        return bool(self.__dict__["outcome"] == "add_context")

    @property
    def is_keep_going(self) -> bool:
        return bool(self.__dict__["outcome"] == "keep_going")
