"""Describes one hook in the registry, whichever shape `agnos.json` has."""

import json
from dataclasses import dataclass, field

from hook_bridge_runner.event.matchers import matches_all
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.project import registry
from hook_bridge_runner.project.extending import Pack

BRIDGE = registry.BRIDGE
DEFAULT_PROTOCOL = "claude-code"
OUR_FIELDS = ("protocol", "agents", "onError", "filter", "nativeEvent")


def fingerprint(event: str, matcher: str | None, handler: Json) -> str:
    return json.dumps([event, None if matches_all(matcher) else matcher, handler], sort_keys=True)


@dataclass(eq=False)
class Declaration:
    event: str
    matcher: str | None
    handler: Json
    group: Json = field(default_factory=dict)
    """The other fields of the hook's group. All hooks of one group share this very object."""
    pack: Pack | None = None
    """The pack that declares the hook, unless the registry itself does."""

    @property
    def protocol(self) -> str:
        return str(self.handler.get("protocol") or DEFAULT_PROTOCOL)

    @property
    def command(self) -> str | None:
        command: str | None = self.handler.get("command")
        return command if self.handler["type"] == "command" else None

    @property
    def native_fields(self) -> Json:
        fields = self.handler.items()
        return {key: value for key, value in fields if key not in OUR_FIELDS and value is not None}

    @property
    def identity(self) -> str:
        """A text that is equal for the same hook, whichever harness's file the hook came from."""
        fields = self.native_fields
        if "timeout" in fields:
            fields["timeout"] = float(fields["timeout"])
        return fingerprint(self.event, self.matcher, fields)

    @property
    def files(self) -> list[str]:
        """The words of the hook's command that could be files, as paths from the root."""
        return registry.files_in(self.command or "")

    def goes_to(self, harness: str) -> bool:
        return registry.goes_to(self.handler, harness)

    def as_json(self) -> Json:
        matcher = {} if self.matcher is None else {"matcher": self.matcher}
        return {"event": self.event, **matcher, **self.handler}

    def __str__(self) -> str:
        what = f"`{self.command:.60}`" if self.command else f"the {self.handler['type']} handler"
        owner = f" of the pack {self.pack.pin.name}" if self.pack else ""
        return f"{what}{owner} on {self.event}"
