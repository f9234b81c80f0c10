"""Turns a harness's mapping into the source of that harness's adapter module."""

from hook_bridge_codegen import quirks
from hook_bridge_codegen.contract import Contract, Json, module_name
from hook_bridge_runner.harnesses.links import Codec
from hook_bridge_runner.harnesses.replacement import OutputForm

_HARNESS_KEYS = (
    "id",
    "title",
    "checked_version",
    "run",
    "absent",
    "project_variable",
    "project_field",
    "other_events",
    "unwatched_tools",
    "via_shell",
    "windows_shells",
    "output_replaceable",
    "unreported_inputs",
    "script_defaults",
    "script_variables",
    "script_paths",
    "script_shell",
    "script_fails_closed",
    "script_idle",
    "script_text_is_notice",
    "script_may_use_stderr",
    "whole_matchers",
    "hooks_wander",
    "echoes_continuation",
    "quoted_variables",
    "silence",
    "notice",
    "blind_refusal",
)


def adapter(contract: Contract, mapping: Json) -> str:
    harness = quirks.owner(mapping)
    tools = "".join(_tool(harness, tool) for tool in mapping["tools"])
    events = "".join(_event(contract, mapping, name) for name in mapping["events"])
    arguments = (
        _arguments(mapping, *_HARNESS_KEYS) + f"event_field={_paths(mapping['event_field'])},"
    )
    config = contract.of_harnesses("config").get(mapping["id"], {})
    arguments += _arguments(config, "regex_matchers") + _quirks(harness, mapping, "matcher_test")
    if config and "file" not in config:
        arguments += "user_only=True,"
    if guest := mapping.get("guest"):
        hosts, configs = _paths(guest["of"]), contract.of_harnesses("config")
        files = {each: _files(configs[each]) for each in hosts}
        own = ", ".join(map(repr, _files(config)))
        named = _quirks(harness, guest, "sign", "commands", "script_files")
        named += _arguments(guest, "time_field")
        arguments += f"guest=Guest({hosts}, {own}, {files}, {named}),"
    modules = ", ".join(filter(None, (quirks.own_module(harness), "shared")))
    return f"""
from {quirks.PACKAGE} import {modules}
from hook_bridge_runner.harnesses.adapter import Adapter, Guest, NativeEvent, ScriptAnswers
from hook_bridge_runner.harnesses.links import Link, renamed
from hook_bridge_runner.harnesses.replacement import Replacement
from hook_bridge_runner.harnesses.tool_mapping import ToolMapping

ADAPTER = Adapter({arguments} tools=({tools}), events={{{events}}})
"""


def index(contract: Contract) -> str:
    """What the runner must know of the adapters to import only those that it needs."""
    mappings = contract.mappings
    hosts = {harness: each.get("guest", {}).get("of", ()) for harness, each in mappings.items()}
    guests = {host: tuple(each for each in hosts if host in hosts[each]) for host in mappings}
    return f"""
MODULES = { {harness: module_name(harness) for harness in mappings}!r}
GUESTS: dict[str, tuple[str, ...]] = {guests!r}
"""


def _arguments(source: Json, *keys: str) -> str:
    values = ((key, source[key]) for key in keys if key in source)
    return "".join(f"{k}={tuple(v) if isinstance(v, list) else v!r}," for k, v in values)


def _quirks(harness: str, source: Json, *keys: str) -> str:
    present = (key for key in keys if key in source)
    return "".join(f"{key}={quirks.reference(harness, source[key])}," for key in present)


def _files(config: Json) -> tuple[str, str]:
    return config["file"], f"~/{config['user_folder']}/{config['user_file']}"


def _paths(paths: str | list[str]) -> tuple[str, ...]:
    return (paths,) if isinstance(paths, str) else tuple(paths)


def _links(harness: str, fields: Json) -> str:
    links = []
    for generic, native in fields.items():
        link = native if isinstance(native, dict) else {"path": native}
        codec = f", renamed({link['values']!r})" if "values" in link else ""
        if "codec" in link:
            codec = f", {quirks.reference(harness, link['codec'], Codec)}"
        links.append(f"Link({generic!r}, {_paths(link['path'])}{codec}),")
    return f"fields=({''.join(links)}),"


def _tool(harness: str, tool: Json) -> str:
    arguments = _arguments(tool, "names", "kind", "answers_to", "each", "needs", "constants")
    arguments += _arguments(tool, "dialects", "names_only")
    return f"ToolMapping({arguments}{_links(harness, tool.get('fields', {}))}),"


def _event(contract: Contract, mapping: Json, name: str) -> str:
    harness, own = quirks.owner(mapping), mapping["events"][name]
    facts = contract.event(own["event"])
    event = {"name": name, "limit": mapping["limit"], **facts}
    if facts["tool"]:
        event |= {
            key: mapping[key] for key in ("tool_name", "tool_input", "dialect") if key in mapping
        }
    event |= own
    event.setdefault("unset_limit", mapping.get("unset_limit", event["limit"]))
    arguments = _arguments(event, "name", "event", "gate", "matched", "limit", "unset_limit")
    arguments += _arguments(event, "tool_name", "tool_input", "constants", "replies", "lacks")
    arguments += _arguments(own, "installed", "named", "note", "unreached", "lacks_after_failure")
    arguments += _arguments(event, "dialect", "indirect", "halt", "reason_shown")
    arguments += _arguments(
        event, "denies_by_exit", "reports_denied", "most_continuations", "headless"
    )
    if degrades_to := _degrades_to(contract, own):
        arguments += f"degrades_to={degrades_to!r},"
    arguments += _links(harness, mapping["fields"] | own.get("fields", {}))
    if scripts := event.get("scripts"):
        arguments += f"scripts=ScriptAnswers({_arguments(scripts, *scripts)}),"
    if replacement := event.get("replacement"):
        arguments += f"replacement=Replacement({_replacement(harness, replacement)}),"
    if cuts := _cuts_unmarked(mapping, own["event"]):
        arguments += f"cuts_unmarked={cuts!r},"
    arguments += _quirks(harness, event, "skip", "unreadable", "implied_calls", "exit_code")
    return f"{name!r}: NativeEvent({arguments}),"


def _replacement(harness: str, replacement: Json) -> str:
    arguments = _arguments(replacement, "lacks", "drops_context", "note")
    if form := replacement.get("form"):
        arguments += f"form={quirks.reference(harness, form, OutputForm)},"
    return arguments


def _cuts_unmarked(mapping: Json, event: str) -> dict[str, int]:
    caps = (each for each in mapping.get("caps", ()) if event in each.get("events", [event]))
    return {each["outcome"]: each["size"] for each in caps if "then" not in each}


def _degrades_to(contract: Contract, event: Json) -> dict[str, str]:
    """For each verdict, its first fallback that the native event always honours, if it has one."""
    honoured = event.get("replies", {}).keys() - event.get("lacks_after_failure", {}).keys()
    found = {
        outcome: [each for each in contract.fallbacks(outcome) if each in honoured]
        for outcome in contract.verdicts
    }
    return {outcome: fallbacks[0] for outcome, fallbacks in found.items() if fallbacks}
