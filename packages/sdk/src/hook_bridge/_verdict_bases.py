"""What verdicts can do. The generated models hold their fields and inherit these."""

from pydantic import field_validator

from hook_bridge._model import Model


class VerdictBase(Model):
    @field_validator("reason", "text", mode="before", check_fields=False)
    @classmethod
    def _without_lone_surrogates(cls, text: object) -> object:
        # A reason often quotes the agent's command, and pydantic cannot match a pattern on one.
        return text.encode(errors="replace").decode() if isinstance(text, str) else text

    def _is(self, outcome: str) -> bool:
        return bool(self.__dict__["outcome"] == outcome)

    @property
    def is_defer(self) -> bool:
        return self._is("defer")

    @property
    def is_allow(self) -> bool:
        return self._is("allow")

    @property
    def is_deny(self) -> bool:
        return self._is("deny")

    @property
    def is_ask(self) -> bool:
        return self._is("ask")

    @property
    def is_modify(self) -> bool:
        return self._is("modify")

    @property
    def is_add_context(self) -> bool:
        return self._is("add_context")

    @property
    def is_keep_going(self) -> bool:
        return self._is("keep_going")


class ReasonlessBase(VerdictBase):
    @property
    def reason(self) -> None:
        """Only `deny`, `ask` and `keep_going` have one."""
        return None
