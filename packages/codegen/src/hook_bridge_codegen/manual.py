"""The generated pages of the manual: the capability table, and each harness's settings."""

import json
import posixpath
from collections.abc import Iterable, Iterator, Sequence

from hook_bridge_codegen import capability_rows, protected_files
from hook_bridge_codegen.contract import Contract, Json
from hook_bridge_runner.harnesses.adapter import Adapter
from hook_bridge_runner.harnesses.capabilities import Cell, cells_of, checked

_HEAD = """# Harnesses

A harness is the program that hosts an agent. This table says which can do what your hook answers.
`hook-bridge harnesses` prints it for your own, or with `--all` for all. `install` and `try`
warn from it. [Harness settings](harness-settings.md) has each harness's files and trust steps.

- **Native**: the harness does it. In an event's own row: the event fires.
- **Degrades**: the verdict [becomes another](runner.md#what-a-harness-cannot-do). A denied `ask` is
  [held for your approval](approval.md).
- **Absent**: the harness has no such event, so the hook does not run there.
- \\*: not tested. Nor is a harness that is known from documentation, or an event whose note below
  says so. All else is tested on the real harness, headless, on Linux.
"""

_OUTPUT = """
## Replacing output

On `tool.before`, `ctx.output_replaceable` says whether `replace_output` will hold for the call.
It is `never` for a call that no `tool.after` follows, such as the read of a mentioned file.
`on_success` also means a command that ends promptly: Codex and Copilot CLI stop waiting for a slow
one, and give the model what it has printed so far, with no event.

{replaceable}

A harness saves a long output to a file, and some do so for a background command. A filter sees the
part that the model would get at once, and the rest if the model reads that file with a tool.

## Caps on text

The model is told when a text was cut. Where there is no row, a context, a replacement or a reason
for the model arrived whole at 50,000 characters, on each harness that we run.

{caps}"""
_WHEN = ("always", "on_success", "never")

_SETTINGS = """# Harness settings

Where each harness keeps its hooks, and what can keep it from running them.
[Harnesses](harnesses.md) says what each does with a hook's answer. One that is marked \\* is
known from its documentation, and was not run.

## Where the entries go

`hook-bridge install` writes to the project file, and `install --user` to the user file. The id is
the name to use in `--agents`, `agents` and `protocol`.

{files}

## After an install

`install` prints these steps, and [`doctor`](doctor.md#trust) checks for trust where it can.

{steps}

## Settings that turn hooks off

The first file in a row that has the setting decides. `ADMIN` is the administrator's folder. Of the
files that a `*` matches, the last by name decides.

{switches}

### The administrator's folders

A variable gives one file another path. The weaker `ADMIN` files are then looked for in that file's
folder too.

{folders}

## Managed files

Where [`--managed`](managed.md) puts its entries. It leaves out the harnesses that have no row. The
settings keep a project from turning hooks off.

{managed}

## On Windows

The shell that runs [our entry](windows.md#what-runs-where) is the first of its row that is there.
The agent's commands are judged in [each dialect](powershell.md#which-dialect) of the last column.

{windows}

## Native scripts

`import` reads the project file above and the other files below, and no plugin.
[An imported hook](native-scripts.md#importing) stays on its harness, unless the table says
otherwise. A script's matcher follows the rules of the harness that it is written for. A pattern is
a regular expression, which may match any part of a name.

{scripts}

A script's [order to end the turn](native-scripts.md#answers) is carried out only on these events.

{halts}

## Protected files

[`PROTECTED_FILES`](security.md#protecting-the-hooks) holds these patterns. A folder stands for
everything in it.

{protected}
"""
_SYSTEMS = {"linux": "Linux", "macos": "macOS", "windows": "Windows"}
_SHELLS = {"bash": "Git Bash", "powershell": "PowerShell", "cmd": "cmd"}


def page(contract: Contract, adapters: Sequence[Adapter]) -> str:
    outcomes = {event: contract.event(event)["outcomes"] for event in contract.contexts}
    columns = [cells_of(adapter, outcomes) for adapter in adapters]
    checks = ((each.title, f"`{each.id}`", checked(each)) for each in adapters)
    lines = [_HEAD, markdown_table(capability_rows.HEADS, capability_rows.rows(adapters, columns))]
    lines += ["", markdown_table(("Harness", "Id", "Checked on"), checks)]
    replaceable = markdown_table(
        ("Harness", *(f"`{each}`" for each in _WHEN)), map(_replaceable, adapters)
    )
    caps = markdown_table(("Harness", "Text", "Cap", "Past the cap"), _caps(contract, adapters))
    lines.append(_OUTPUT.format(replaceable=replaceable, caps=caps))
    for adapter, cells in zip(adapters, columns, strict=True):
        if notes := _notes(cells):
            title = adapter.title if adapter.run else f"{adapter.title} ({checked(adapter)})"
            lines += ["", f"## {title}", "", *notes]
    return "\n".join(lines) + "\n"


def _notes(cells: Iterable[Cell]) -> list[str]:
    """One line for each note, with all the cells that it is about."""
    subjects: dict[str, list[str]] = {}
    for cell in cells:
        if cell.note:
            subjects.setdefault(cell.note, []).append(_subject(cell))
    return [f"- {', '.join(each)}: {note}" for note, each in subjects.items()]


def _replaceable(adapter: Adapter) -> list[str]:
    when = adapter.output_replaceable | {"*": adapter.output_replaceable.get("*", "never")}
    rest = "all other tools" if len(when) > 1 else "all tools"
    words = {key: rest if key == "*" else f"`{key}`" for key in when}
    for part in map(json.dumps, adapter.unreported_inputs):
        when[part], words[part] = "never", f"a call with `{part[1:-1]}`"
    return [adapter.title, *(", ".join(words[k] for k in when if when[k] == w) for w in _WHEN)]


def _caps(contract: Contract, adapters: Sequence[Adapter]) -> Iterator[tuple[str, ...]]:
    for adapter in adapters:
        for cap in contract.mappings[adapter.id].get("caps", ()):
            events = f" on {_code(cap['events'])}" if "events" in cap else ""
            then = cap.get(
                "then", "It would cut with no mark, so we cut, and say how much is missing."
            )
            yield (
                adapter.title,
                f"`{cap['outcome']}`{events}",
                f"{cap['size']:,} {cap['unit']}",
                then,
            )


def settings_page(contract: Contract, adapters: Sequence[Adapter]) -> str:
    configs = contract.of_harnesses("config")
    harnesses = [(_title(each), each, configs[each.id]) for each in adapters]
    return _SETTINGS.format(
        files=markdown_table(
            (
                "Harness",
                "Id",
                "Project file",
                "User file",
                "Variable that moves the user's folder",
                "Read after a start in a subfolder",
            ),
            ((title, f"`{adapter.id}`", *_files(config)) for title, adapter, config in harnesses),
        ),
        steps=markdown_table(
            ("Harness", "What is left to do"),
            ((title, config.get("next_step", "Nothing.")) for title, _, config in harnesses),
        ),
        switches=markdown_table(
            ("Harness", "Setting", "Effect", "Files, the strongest first"),
            ((title, *row) for title, _, config in harnesses for row in _switches(config)),
        ),
        folders=markdown_table(
            ("Harness", *_SYSTEMS.values(), "Variables"),
            ((title, *row) for title, _, config in harnesses for row in _admin_folders(config)),
        ),
        managed=markdown_table(
            ("Harness", "File on Linux", "Folder on macOS", "Also sets"),
            ((title, *_managed(c["managed"])) for title, _, c in harnesses if "managed" in c),
        ),
        windows=markdown_table(
            ("Harness", "Runs our entry in", "Field for Windows", "The agent's commands"),
            ((title, *_windows(c), _code(each.windows_shells)) for title, each, c in harnesses),
        ),
        scripts=markdown_table(
            ("Harness", "`import` also reads", "Imports go to", "A matcher is"),
            (
                (title, *_imports(config), _matcher(each))
                for title, each, config in harnesses
                if not _is_plugin(config)
            ),
        ),
        halts=markdown_table(
            ("Harness", "Events"),
            ((title, events) for title, each, _ in harnesses if (events := _halts(contract, each))),
        ),
        protected=markdown_table(
            ("Owner", "Patterns"),
            [
                ("hook-bridge", _code(protected_files.OURS)),
                *((title, _code(protected_files.of_harness(c))) for title, _, c in harnesses),
            ],
        ),
    )


def _title(adapter: Adapter) -> str:
    return adapter.title if adapter.run else f"{adapter.title}\\*"


def _is_plugin(config: Json) -> bool:
    return config.get("shape") == "plugin"


def _files(config: Json) -> tuple[str, ...]:
    if "local_file" in config:
        subfolder = (
            f"Through [a copy](registry.md#starting-in-a-subfolder) in `{config['local_file']}`"
        )
    else:
        subfolder = "Yes" if config.get("from_subfolder") or "file" not in config else "No"
    variable = config.get("user_folder_variable")
    user_file = f"~/{config['user_folder']}/{config['user_file']}"
    file = f"`{config['file']}`" if "file" in config else "None: it takes `--user` only"
    return file, f"`{user_file}`", f"`{variable}`" if variable else "", subfolder


def _imports(config: Json) -> tuple[str, str]:
    folder = posixpath.dirname(config.get("file", ""))
    names = (*config.get("overridden_by", ()), *config.get("other_files", ()))
    others = (posixpath.join(folder, each) for each in names)
    goes = "" if config.get("imports_stay") else "Every active harness"
    return _code(map(posixpath.normpath, others)), goes


def _managed(managed: Json) -> tuple[str, str, str]:
    linux, macos = managed["folders"]["linux"], managed["folders"]["macos"]
    sets = [f"`{key}` to `{json.dumps(to)}`" for key, to in managed.get("settings", {}).items()]
    if key := managed.get("plugin_list"):
        sets.append(f"`{key}`, to list our plugin from `.agnos/` beside the registry")
    folder = "As on Linux" if macos == linux else f"`{macos}`"
    return f"`{linux}/{managed['file']}`", folder, ", ".join(sets)


def _windows(config: Json) -> tuple[str, str]:
    if not (windows := config.get("windows")):
        return "Not supported", ""
    names = dict(_SHELLS)
    if variable := windows.get("bash_variable"):
        names["bash"] += f" if `{variable}` is set"
    shells = ", ".join(names[each] for each in windows["shells"])
    if _is_plugin(config):
        return f"{shells}, which our plugin starts", ""
    return shells, f"`{windows['field']}`" if "field" in windows else ""


def _switches(config: Json) -> Iterator[tuple[str, str, str]]:
    for switch in config.get("switches", ()):
        setting = f"`{switch['path']}` is `{json.dumps(switch['off'])}`"
        if word := switch.get("off_if_listed"):
            setting += f", or a list that holds `{word}`"
        effect = switch.get("effect", "turns all hooks off")
        yield setting, f"It {effect}", _code(_switch_file(config, each) for each in switch["files"])


def _switch_file(config: Json, name: str) -> str:
    mark, _, rest = name.partition("/")
    folder = {"@": "ADMIN", "~": f"~/{config['user_folder']}"}.get(mark)
    return f"{folder}/{rest}" if folder else name


def _admin_folders(config: Json) -> Iterable[tuple[str, ...]]:
    """One row for all of a harness's switches that share their folders."""
    rows = []
    for switch in config.get("switches", ()):
        if folders := switch.get("admin_folders"):
            moved = switch.get("moved_by", {}).items()
            variables = (
                f"`{variable}` for `{name.removeprefix('@/')}`" for name, variable in moved
            )
            places = (f"`{folders[each]}`" if each in folders else "" for each in _SYSTEMS)
            rows.append((*places, ", ".join(variables)))
    return dict.fromkeys(rows)


def _matcher(adapter: Adapter) -> str:
    if not adapter.regex_matchers:
        rule = "A list of exact names, or else a pattern."
    elif adapter.whole_matchers:
        rule = "A pattern for the whole name."
    else:
        rule = "Always a pattern."
    if ignoring := [name for name, each in adapter.events.items() if each.scripts.ignores_matcher]:
        rule += f" It is ignored on {_code(ignoring)}."
    for name, event in adapter.events.items():
        if event.scripts.subject:
            rule += f" On `{name}` it is searched in the payload's `{event.scripts.subject}`."
    return rule


def _halts(contract: Contract, adapter: Adapter) -> str:
    events = (each for each in contract.contexts if any(e.halt for e in adapter.installed(each)))
    return _code(events)


def _code(words: Iterable[str]) -> str:
    return ", ".join(f"`{each}`" for each in words)


def markdown_table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(_row(*each) for each in (head, ["---"] * len(head), *rows))


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def _subject(cell: Cell) -> str:
    return f"`{cell.event}`" if cell.outcome == "defer" else f"`{cell.outcome}` on `{cell.event}`"
