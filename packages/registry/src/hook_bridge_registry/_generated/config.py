# Generated from contract/ by `nox -s generate`. Do not edit.


from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field

from hook_bridge_runner.system.stored_model import StoredModel


class Windows(StoredModel):
    model_config = ConfigDict(
        extra="forbid",
    )
    shells: list[Literal["bash", "powershell", "cmd"]]
    """The shells that may run a command. The harness takes the first that it finds. `bash` is Git Bash, and `powershell` is version 7 or 5.1."""
    field: str | None = None
    """The handler field that replaces the command on Windows. Without one, the command itself is written so that each shell can run it."""
    bash_variable: str | None = None
    """The environment variable without which the harness passes Git Bash by."""


class ListKeys(StoredModel):
    model_config = ConfigDict(
        extra="forbid",
    )
    event: str
    """The key that names the event."""
    matcher: str
    """The key of the matcher."""
    regex_prefix: str = ""
    """What a regular expression starts with, if any other matcher is a glob."""


class Managed(StoredModel):
    model_config = ConfigDict(
        extra="forbid",
    )
    folders: dict[str, str]
    """The administrator's folder on `linux` and `macos`."""
    file: str
    """The file in that folder that gets our entries, or that lists our plugin."""
    settings: dict[str, Any] = {}
    """What that file must set, so that no project or user turns hooks off. Keys are joined by dots."""
    plugin_list: str | None = None
    """For the shape `plugin`: the setting that lists plugins by URL."""
    way_round: str | None = None
    """How a user can still keep those hooks from running."""


class Switch(StoredModel):
    model_config = ConfigDict(
        extra="forbid",
    )
    files: list[str]
    """The files that may set the switch, strongest first. `~` is the harness's user folder, and `@` the administrator's. Of the files that a `*` finds, the last by name is the strongest."""
    admin_folders: dict[str, str] = {}
    """What `@` stands for on `linux`, `macos` and `windows`."""
    moved_by: dict[str, str] = {}
    """By the administrator's file: the environment variable that moves the file. The files listed later move to the same folder."""
    path: str
    """The setting's keys, joined by dots."""
    off: bool
    """The value that turns hooks off."""
    off_if_listed: str | None = None
    """The word that turns hooks off too, where the value is a list."""
    effect: str = "turns all hooks off"
    """What that value does, in `doctor`'s words."""


class Config(StoredModel):
    model_config = ConfigDict(
        extra="forbid",
    )
    field_schema: Annotated[str | None, Field(alias="$schema")] = None
    fork_of: str | None = None
    """The id of the harness whose config this one inherits. The file then holds only what differs: objects are merged, and null removes a key."""
    program: str
    """The harness's command."""
    shell_marks: list[str]
    """The environment variables that the harness sets for its agent's commands."""
    marks: list[str]
    """Paths whose presence shows that a project uses the harness."""
    file: str | None = None
    """The project file that gets our entries. Without one, the harness takes only the user's own hooks."""
    overridden_by: list[str] = []
    """JSON files, from the folder of `file`, with events at their top level. The first that exists replaces each event of `file` that it has, and gets our entries for those."""
    other_files: list[str] = []
    """Globs, from the folder of `file`, of other files whose hooks are imported."""
    also_protected: list[str] = []
    """Other files through which our hooks can be turned off. `~` is the harness's user folder."""
    local_file: str | None = None
    """The git-ignored file that is read even after a start in a subfolder."""
    from_subfolder: bool = False
    """Whether `file` is read after a start in a subfolder of a repository."""
    user_folder: str
    """The harness's folder, from the home folder."""
    user_folder_variable: str | None = None
    """The environment variable that moves `user_folder`."""
    user_file: str
    """The file in `user_folder` that gets our entries."""
    shape: Literal["groups", "flat", "list", "plugin"] = "groups"
    """`groups`: handlers stand in matcher groups. `flat`: each holds its own matcher, and may leave out its type. `list`: a TOML list `hooks`, in which each table names its event. `plugin`: the file is a program of ours."""
    plugin: str | None = None
    """For the shape `plugin`: the file in the registry package's `harnesses/formats/plugins/`, without `.js`, that connects the shared core to the harness's callbacks. Harnesses with one plugin interface name the same file."""
    list_keys: ListKeys | None = None
    """For the shape `list`: the keys of a table that are not the handler's."""
    events_key: str = "hooks"
    """The top-level key of a JSON file that holds the events. Empty if they stand at the top level themselves."""
    named_sets: bool = False
    """Whether every top-level key holds events, under a name that its author picks. `events_key` is then the name of ours. A set with `"enabled": false` is not read."""
    flat_events: list[str] = []
    """The native events that hold handlers and no groups, although the shape is `groups`."""
    reads_groups: bool = True
    """Whether the harness reads matcher groups at all."""
    follows_symlinks: bool = True
    """Whether the harness reads the file through a symlink."""
    new_file: dict[str, Any] = {}
    """What a file that we create starts with."""
    required_keys: list[str] = []
    """The keys without which the harness ignores the file."""
    spellings: dict[str, str] = {}
    """Handler fields that the harness also knows by a name of its own."""
    milliseconds_from: int | None = None
    """The lowest timeout that the harness reads as milliseconds."""
    regex_matchers: bool = False
    """Whether even a plain list of names is a regular expression to the harness."""
    expands_variables: bool = False
    """Whether the harness replaces `$NAME` in a command itself, even inside quotes."""
    beside_file: Literal["lone_path", "every_path"] | None = None
    """Which relative paths in a script's command start at the folder of the hooks file, and not at the project's root: a command that is only a path, or all, since it runs there."""
    type_optional: bool = False
    """Whether a handler in a group may leave out its type, as a flat one may."""
    imports_stay: bool = False
    """Whether a hook imported from the harness is limited to that harness, until the user says otherwise."""
    comments: bool = False
    """Whether the harness's JSON may hold comments."""
    bom: bool = False
    """Whether the harness's JSON may start with a byte order mark."""
    duplicate_keys: bool = True
    """Whether a key may stand twice. The last one then counts."""
    top_level_keys: list[str] | None = None
    """The only keys that the file may have."""
    setting_types: dict[str, str] = {}
    """Settings whose wrong type voids the file."""
    strict_events: list[str] | None = None
    """The events under which one bad entry voids the file. All, if absent."""
    handler_types: dict[str, list[str]]
    """The handler types that the harness knows, each with its required fields."""
    command_fields: list[str] = ["command"]
    """The handler fields that can hold a command, on any system."""
    skipped_types: list[str] = []
    """The handler types that the harness reads and never runs."""
    field_types: dict[str, str] = {}
    """Fields of a handler or a group whose wrong type makes a bad entry."""
    other_fields: bool = True
    """Whether a handler may have a field that `field_types` lacks."""
    longest_timeout: int | None = None
    """The highest timeout that the harness takes. The lowest is then 1."""
    star_matcher: bool = True
    """Whether the matcher `*` matches all. If not, it matches nothing."""
    field_values: dict[str, list[str]] = {}
    """Handler fields that take only these values."""
    gate_fields: dict[str, Any] = {}
    """The handler fields that make the harness fail closed."""
    event_fields: dict[str, dict[str, Any]] = {}
    """By the Contract's event: other handler fields that our entries get."""
    name_field: str | None = None
    """The handler field that the harness shows as an entry's name."""
    unique_names: bool = False
    """Whether each entry needs a name that no other has, under any event."""
    needs_output: bool = False
    """Whether the harness may block a call when a gate's hook prints nothing. An entry with no launcher then prints the mapping's `silence`."""
    shows_blocking_text: bool = True
    """Whether the harness passes on the standard error of a command that blocks by its exit code."""
    carries: list[str] = []
    """Handler fields that the harness takes over from another harness's script."""
    unportable: list[str] = []
    """Handler fields without which the harness's own scripts would act differently elsewhere."""
    matcher_aliases: dict[str, list[str]] = {}
    """By native tool: the other names by which the harness's matchers find the tool."""
    posix_shell: bool = True
    """Whether commands always run in a POSIX shell, and not in the user's own."""
    windows: Windows | None = None
    """How the harness runs a command on Windows. Without this, its entries are for POSIX shells only, and `install` and `doctor` report that there."""
    trusts_by_text: bool = False
    """Whether an entry whose command changes must be trusted again."""
    trusts_by_position: bool = False
    """Whether an entry that moves must be trusted again."""
    switches: Annotated[list[Switch], Field(validate_default=True)] = []
    """Settings that turn hooks off."""
    managed: Managed | None = None
    """Where an administrator puts hooks for all users."""
    user_next_step: str | None = None
    """What stands for `next_step` after an install with `--user`, if that differs. Empty for nothing."""
    next_step: str | None = None
    """What the user must still do after an install."""
