"""What contexts can do. The generated models hold their fields and inherit these."""

from typing import Self

from pydantic import model_validator

from hook_bridge._model import Model


class ContextBase(Model):
    @model_validator(mode="after")
    def _fill_in_from_cwd(self) -> Self:
        fields = self.__dict__  # the model is frozen to everyone else
        fields["project_dir"] = fields["project_dir"] or fields["cwd"]
        if "tool" in fields:
            fields["tool"] = fields["tool"].within(fields["cwd"])
        return self
