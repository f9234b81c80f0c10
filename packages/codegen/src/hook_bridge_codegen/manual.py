"""The generated pages of the manual: the capability table, and each harness's settings."""

import json
import posixpath
from collections.abc import Iterable, Iterator, Sequence

from hook_bridge_codegen import capability_rows, protected_files
from hook_bridge_codegen.contract import Contract, Json
from hook_bridge_runner.harnesses.adapter import Adapter
from hook_bridge_runner.harnesses.capabilities import Cell, cells_of, checked

_HEAD = """# Harnesses

Look here to see whether a harness can do what your hook answers. `hook-bridge harnesses` prints the
same table for your own harnesses, or with `--all` for all. `install` and `try` warn from it.
[Harness settings](harness-settings.md) has each harness's files and trust steps.

- **Native**: the harness does it. On the row of an event alone: the event fires.
- **Degrades**: the verdict [becomes another](runner.md#what-a-harness-cannot-do).
- **Absent**: the harness has no such event, so the hook does not run there. The rows of its
  verdicts leave it out.
- \\*: no live test reaches it. Nor does one reach a harness that is known from documentation, or an
  event whose note below says so. All else is tested on the real harness, headless, on Linux.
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

Look here to find a harness's hook files, and what can keep it from running them.
[Harnesses](harnesses.md) says what each one does with a hook's answer.

## Where the entries go

`hook-bridge install` writes to the project file, and `install --user` to the user file. The id is
the name to use in `--agents`, `agents` and `protocol`.

{files}

## What `import` reads

`import` reads the project file above, unless that is a plugin, and the other files below. A hook
that stays on its harness gets [an `agents` list](registry.md#imported-hooks), which you can widen.

{imports}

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

## Matchers of native scripts

The matcher of a [native script](native-scripts.md) follows the rules of the harness that the script
is written for.

{matchers}

## Ending the turn

A native script's [order to end the turn](native-scripts.md#answers) is carried out on these events.

{halts}

## Protected files

[`PROTECTED_FILES`](security.md#protecting-the-hooks) holds these patterns. A folder stands for
everything in it.

{protected}
"""
_SYSTEMS = {"linux": "Linux", "macos": "macOS", "windows": "Windows"}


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
        lines += ["", f"## {adapter.title}", ""]
        lines += [f"`{adapter.id}`: {checked(adapter)}.", ""]
        lines += [f"- {_subject(cell)}: {cell.note}" for cell in cells if cell.note]
    return "\n".join(lines) + "\n"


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
        imports=markdown_table(
            ("Harness", "Other files", "An imported hook"),
            (
                (title, *_imports(config))
                for title, _, config in harnesses
                if not _is_plugin(config)
            ),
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
        matchers=markdown_table(
            ("Written for", "A matcher is"),
            (
                (title, _matcher(each))
                for title, each, config in harnesses
                if not _is_plugin(config)
            ),
        ),
        halts=markdown_table(
            ("Harness", "Events"),
            ((title, _halts(contract, adapter)) for title, adapter, _ in harnesses),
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
    return adapter.title if adapter.run else f"{adapter.title} ({checked(adapter)})"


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
    goes = "Stays on this harness" if config.get("imports_stay") else "Goes to every active harness"
    return _code(map(posixpath.normpath, others)), goes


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
        rule = "A list of exact names, or else an unanchored regular expression."
    elif adapter.whole_matchers:
        rule = "A regular expression for the whole name."
    else:
        rule = "An unanchored regular expression, even if it is a plain name."
    if ignoring := [name for name, each in adapter.events.items() if each.scripts.ignores_matcher]:
        rule += f" It is ignored on {_code(ignoring)}."
    for name, event in adapter.events.items():
        if event.scripts.subject:
            rule += f" On `{name}` it is searched in the payload's `{event.scripts.subject}`."
    return rule


def _halts(contract: Contract, adapter: Adapter) -> str:
    events = (each for each in contract.contexts if any(e.halt for e in adapter.installed(each)))
    return _code(events) or "None"


def _code(words: Iterable[str]) -> str:
    return ", ".join(f"`{each}`" for each in words)


def markdown_table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(_row(*each) for each in (head, ["---"] * len(head), *rows))


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def _subject(cell: Cell) -> str:
    return f"`{cell.event}`" if cell.outcome == "defer" else f"`{cell.outcome}` on `{cell.event}`"
