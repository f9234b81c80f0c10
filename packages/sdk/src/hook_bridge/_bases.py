"""The methods of tools, contexts and verdicts. The generated models inherit these classes."""

import posixpath
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, field_validator, model_validator

from hook_bridge._access import DELETES, NAMES, READS, WRITES, Files, Named, sort_files
from hook_bridge._generated.shell import Redirection
from hook_bridge._generated.verdicts import VerdictFlags
from hook_bridge._paths import absolute_path, local_file, paths_in, spelled
from hook_bridge._tool_verbs import guess_access
from hook_bridge._windows_paths import is_windows
from hook_bridge.shell_analysis import analyse, dialect_of
from hook_bridge.shell_analysis.command import Command

if TYPE_CHECKING:
    from hook_bridge.shell_analysis.analysis import Analysis

_DIALECTS = ("posix", "powershell", "cmd")


class Model(BaseModel):
    # One event needs few of the models, so each model builds its validator on first use.
    model_config = ConfigDict(frozen=True, defer_build=True)


class ToolBase(Model):
    if TYPE_CHECKING:
        cwd: str = ""

    derived: ClassVar[tuple[str, ...]] = Files._fields
    """The computed properties that are also sent, as JSON, to hooks in other languages."""

    @property
    def paths(self) -> list[str]:
        """The absolute paths that the call names. Symlinks are not resolved."""
        return list(self._files().paths)

    @property
    def reads(self) -> list[str]:
        """The part of `paths` whose contents the call reads, or may read."""
        return list(self._files().reads)

    @property
    def writes(self) -> list[str]:
        """The part of `paths` that the call makes or changes."""
        return list(self._files().writes)

    @property
    def deletes(self) -> list[str]:
        """The part of `paths` that the call removes or moves away."""
        return list(self._files().deletes)

    def touches(self, *globs: str, among: Iterable[str] | None = None) -> bool:
        """Whether one of `paths` matches, by gitignore's rules from the project's root.

        `among` gives other paths to test, such as `writes`.
        """
        from hook_bridge.globs import any_match  # slow to import, and not every hook needs it

        root = self.__dict__.get("_project_dir") or absolute_path("", self.cwd)
        return any_match(globs, self.paths if among is None else among, root)

    def within(self, cwd: str) -> Self:
        """Return a copy whose folder and paths are absolute, for a call made from `cwd`."""
        outer, cwd = cwd, absolute_path(self.cwd, cwd)
        if is_windows(cwd) and not is_windows(outer):
            cwd = f"/.{cwd}"  # an agent that names the folder `/c:` must not get Windows' rules
        return self.model_copy(update={"cwd": cwd, **self._located(cwd)})

    def _files(self) -> Files:
        return sort_files((absolute_path(path, self.cwd), use) for path, use in self._named_paths())

    def _named_paths(self) -> Iterable[Named]:
        return ()

    def _located(self, cwd: str) -> dict[str, Any]:
        return {}


class ShellBase(ToolBase):
    if TYPE_CHECKING:
        command: str
        name: str = ""
        dialect: str = "posix"
        other_dialects: list[str] | None = None

    derived = (
        *ToolBase.derived,
        "dialect",
        *("commands", "remote_commands", "redirections", "is_understood", "is_read_only"),
    )

    @model_validator(mode="before")
    @classmethod
    def _known_dialect(cls, fields: object) -> object:
        """A later version's dialect goes among the others, so that its line is not understood."""
        if not isinstance(fields, dict) or fields.get("dialect", "posix") in _DIALECTS:
            return fields
        return fields | {"dialect": "cmd", "other_dialects": ["posix", str(fields["dialect"])]}

    @model_validator(mode="after")
    def _dialect_by_name(self) -> Self:
        if self.dialect == "posix":
            self.__dict__["dialect"] = dialect_of(self.name)  # the model is frozen
        return self

    @property
    def commands(self) -> list[Command]:
        """Every simple command that could run, in any branch. See also `is_understood`."""
        return list(self._analysis().commands)

    @property
    def remote_commands(self) -> list[Command]:
        """What `ssh`, `docker exec`, `kubectl exec` and the like run elsewhere."""
        return list(self._analysis().remote_commands)

    @property
    def redirections(self) -> list[Redirection]:
        """Every redirection, also one that belongs to no command, as in `> file`."""
        return list(self._analysis().redirections)

    @property
    def is_understood(self) -> bool:
        """False when the command line could run something that `commands` does not show."""
        return self._analysis().is_understood

    @property
    def is_read_only(self) -> bool:
        """True only when the text proves no change, no project code and no network."""
        return self._analysis().is_read_only

    def runs(self, program: str, *subcommand: str) -> bool:
        """Whether any of `commands` is this program and subcommand, as in `runs("git", "push")`."""
        return any(each.runs(program, *subcommand) for each in self._analysis().commands)

    def in_each_dialect(self) -> list[Self]:
        """The call once for each of its dialects, with as much of the line as that shell runs."""
        if not self.other_dialects:
            return [self]
        alone = {"other_dialects": None, "name": ""}
        return [
            self.model_copy(update={"command": part, "dialect": each, **alone})
            for each, part in self._analysis().parts
        ]

    def _files(self) -> Files:
        return self._analysis().files

    def _analysis(self) -> "Analysis":
        # `analyse` caches the result. A cache on the model would be stale in a changed copy.
        return analyse(
            self.command,
            self.cwd,
            tool_name=self.name,
            dialect=self.dialect,
            others=self.other_dialects,
        )


class FileReadBase(ToolBase):
    if TYPE_CHECKING:
        path: str

    def _named_paths(self) -> Iterable[Named]:
        return [(self.path, READS)]

    def _located(self, cwd: str) -> dict[str, Any]:
        return {"path": absolute_path(self.path, cwd)}


class FileChangeBase(Model):
    if TYPE_CHECKING:
        path: str
        move_to: str | None = None

    @field_validator("action", mode="before", check_fields=False)
    @classmethod
    def _known_action(cls, action: object) -> object:
        return action if action in ("write", "delete") else "edit"

    def new_text(self) -> str | None:
        """The whole file as this change would leave it. None for a delete."""
        from hook_bridge.edits import new_text  # not every hook needs it

        return new_text(self)

    def within(self, cwd: str) -> Self:
        """Return a copy whose paths are absolute."""
        move_to = None if self.move_to is None else absolute_path(self.move_to, cwd)
        return self.model_copy(update={"path": absolute_path(self.path, cwd), "move_to": move_to})


class FileWriteBase(ToolBase):
    if TYPE_CHECKING:
        changes: list[Any]

    def _named_paths(self) -> Iterator[Named]:
        for change in self.changes:
            if change.path:
                is_gone = change.action == "delete" or change.move_to not in (None, "", change.path)
                yield change.path, DELETES if is_gone else WRITES
            if change.move_to:
                yield change.move_to, WRITES

    def _located(self, cwd: str) -> dict[str, Any]:
        return {"changes": [change.within(cwd) for change in self.changes]}


class SearchBase(ToolBase):
    if TYPE_CHECKING:
        path: str | None = None
        glob: str | None = None
        pattern: str | None = None

    def _named_paths(self) -> Iterator[Named]:
        access = NAMES if self.pattern is None else READS
        yield self.path or "", access
        globs = [self.glob] if self.glob else []
        if self.glob and "{" in self.glob:
            from hook_bridge.shell_analysis.words import expand_braces

            globs = expand_braces(self.glob)
        yield from ((posixpath.join(self.path or "", each), access) for each in globs)

    def _located(self, cwd: str) -> dict[str, Any]:
        return {"path": absolute_path(self.path, cwd) if self.path else None}


class WebFetchBase(ToolBase):
    if TYPE_CHECKING:
        url: str

    def _named_paths(self) -> Iterable[Named]:
        return [(path, READS) for path in local_file(self.url)]


class ArgumentsBase(ToolBase):
    if TYPE_CHECKING:
        arguments: dict[str, Any] = {}

    def _named_paths(self) -> Iterable[Named]:
        name = self.__dict__.get("tool") or self.__dict__["name"]
        found = paths_in("", self.arguments, self.cwd)
        return ((path, guess_access(name, key)) for key, path in found)


class ContextBase(Model):
    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        """Let the class name its event too, as in `StopContext.event`. pydantic hides defaults."""
        type.__setattr__(cls, "event", cls.__pydantic_fields__["event"].default)

    @model_validator(mode="after")
    def _fill_in_from_cwd(self) -> Self:
        fields = self.__dict__  # the model is frozen, so its fields cannot be assigned
        fields["cwd"] = spelled(fields["cwd"])
        fields["project_dir"] = spelled(fields["project_dir"]) or fields["cwd"]
        if "tool" in fields:
            fields["tool"] = fields["tool"].within(fields["cwd"])
            fields["tool"].__dict__["_project_dir"] = fields["project_dir"]
        if "succeeded" in fields:
            code = fields["exit_code"]
            fields["failed"] = fields["failed"] or bool(code)
            is_known = code is not None or fields["tool"].kind != "shell"
            fields["succeeded"] = is_known and not fields["failed"]
        return self

    if not TYPE_CHECKING:  # a type checker would accept any misspelt field

        def __getattr__(self, name: str) -> Any:
            """Read `state` on first use, if `StateUse.give_to` has taken the field out."""
            if name == "state":
                return self.__dict__["_read_state"]()
            return super().__getattr__(name)


class VerdictBase(Model, VerdictFlags):
    @field_validator("reason", "text", mode="before", check_fields=False)
    @classmethod
    def _without_lone_surrogates(cls, text: object) -> object:
        # A reason often quotes the agent's command, and pydantic cannot match a pattern
        # against text that holds a lone surrogate.
        return text.encode(errors="replace").decode() if isinstance(text, str) else text


class ReasonlessBase(VerdictBase):
    @property
    def reason(self) -> None:
        """This verdict has no reason. The property lets a caller ask any verdict for one."""
        return None
