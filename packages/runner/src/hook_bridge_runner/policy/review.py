"""Lists all that a policy can object with, and finds the names in it that mean nothing."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

import hook_bridge_guards
from hook_bridge_runner._generated.policy import PolicySettings
from hook_bridge_runner._generated.registry import Settings as OtherSettings
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.policy import hook_rules
from hook_bridge_runner.policy.policy import Policy
from hook_bridge_runner.policy.settings import Fault, unknown
from hook_bridge_runner.project import registry

POLICY_KEYS = tuple(PolicySettings.model_fields)
OTHER_KEYS = tuple(field.alias or name for name, field in OtherSettings.model_fields.items())


class Listed(NamedTuple):
    """One rule or hook, as `hook-bridge rules` shows it."""

    id: str
    source: str
    """Such as `guard git`, `rule`, `hook` or `hook hooks/lint.py`."""
    mode: str
    """Its mode, `paused`, or `on` where only its code knows what it answers."""
    stops: str


class Names(NamedTuple):
    """All that a mode or a pause can name in one policy."""

    rules: list[str]
    hooks: list[str]
    scripts: list[str]
    """The native scripts, which neither reaches."""
    has_all_rules: bool
    """False if a hook computes the id of a rule."""

    def has(self, key: str) -> bool:
        if key in self.rules or key in self.hooks:
            return True
        if any(fnmatchcase(each, key) for each in (*self.rules, *self.hooks)):
            return True
        is_of_a_guard = key.partition(".")[0] in hook_bridge_guards.IDS
        return not (self.has_all_rules or is_of_a_guard or "/" in key or key in self.scripts)


def names_in(policy: Policy) -> Names:
    hooks, scripts, has_all_rules = list(policy.settings.guards), list[str](), True
    rules = [rule.id for each in hooks for rule in hook_bridge_guards.load(each).rules]
    rules += [each["id"] for each in policy.settings.rules]
    for command, is_bridge in _declared(policy):
        (hooks if is_bridge else scripts).extend(hook_rules.names_of(command, policy.root))
        if is_bridge:
            ids, is_complete = hook_rules.rules_of(command, policy.root)
            rules += ids
            has_all_rules &= is_complete
    return Names(rules, hooks, scripts, has_all_rules)


def listing(policy: Policy) -> list[Listed]:
    def mode_of(hook: Sequence[str], rule: str | None = None, usual: str = "on") -> str:
        return "paused" if modes.is_paused(hook, rule) else modes.of(hook, rule) or usual

    modes, rows = policy.modes, []
    for guard in map(hook_bridge_guards.load, policy.settings.guards):
        source = f"guard {guard.id}"
        for rule in guard.rules:
            usual = "on" if rule.verdict == "replace_output" else rule.verdict
            rows.append(Listed(rule.id, source, mode_of([guard.id], rule.id, usual), rule.stops))
        if not guard.rules:
            rows.append(Listed(guard.id, source, mode_of([guard.id]), guard.purpose))
    for each in policy.settings.rules:
        mode = mode_of((), each["id"], each["verdict"])
        rows.append(Listed(each["id"], "rule", mode, _subject(each)))
    for (command, is_bridge), keys in _declared(policy).items():
        names, when = hook_rules.names_of(command, policy.root), f"on {', '.join(keys)}"
        if not is_bridge:
            rows.append(Listed(names[0], "native script", "on", f"What the script decides, {when}"))
            continue
        stops = f"What its code decides, {when}"
        rows.append(Listed(names[0], "hook", mode_of(names), stops))
        for rule_id in hook_rules.rules_of(command, policy.root).ids:
            rows.append(Listed(rule_id, f"hook {names[0]}", mode_of(names, rule_id), stops))
    return rows


def faults(policy: Policy) -> list[Fault]:
    """All that is wrong with the policy. This reads the hooks' files, so few events call it."""
    settings = policy.settings
    for guard in settings.options.keys() & set(hook_bridge_guards.IDS):
        settings.guard_options(guard)
    found = [*_misplaced_keys(policy), *_repeated_ids(policy), *_idle_names(policy)]
    return list(dict.fromkeys([*settings.faults, *found]))


def _subject(rule: Json) -> str:
    verbs = {"runs": "Running", "flags": "with", "tool": "Calling"}
    verbs |= {"reads": "Reading", "writes": "Changing", "deletes": "Deleting"}
    return " ".join(
        f"{verb} {' or '.join(rule[key])}" for key, verb in verbs.items() if key in rule
    )


def _declared(policy: Policy) -> dict[tuple[str, bool], dict[str, None]]:
    """The registry's keys for the events of each command, and whether that is a bridge hook."""
    found: dict[tuple[str, bool], dict[str, None]] = {}
    for key, _, handler, _ in registry.listed(policy.values):
        bridge = registry.bridge_command(handler, policy.root)
        command = bridge or handler.get("command") or f"({handler['type']})"
        found.setdefault((command, bool(bridge)), {})[key] = None
    return found


def _misplaced_keys(policy: Policy) -> Iterator[Fault]:
    """Unknown keys are kept, as other tools share the file, but not those that look like ours."""
    from difflib import get_close_matches

    for key in policy.settings.given:
        is_known = key in (*POLICY_KEYS, *OTHER_KEYS)
        if not is_known and get_close_matches(key.lower(), POLICY_KEYS, cutoff=0.7):
            yield Fault(("hookBridge", key), unknown(key, "key of `hookBridge`", POLICY_KEYS))
    named = policy.values.get("guards")
    if isinstance(named, list) and any(each in hook_bridge_guards.IDS for each in named):
        yield Fault(("guards",), "it belongs inside `hookBridge`.")


def _repeated_ids(policy: Policy) -> Iterator[Fault]:
    taken = set(hook_bridge_guards.IDS)
    for rule in policy.settings.rules:
        if rule["id"] in taken:
            yield Fault(("hookBridge", "rules"), f"the id {rule['id']!r:.80} is already in use.")
        taken.add(rule["id"])


def _idle_names(policy: Policy) -> Iterator[Fault]:
    """The keys of `modes` and `options` that match nothing."""
    settings = policy.settings
    guards = settings.guards
    if not settings.modes and not settings.options:
        return
    names = names_in(policy)
    idle = [("modes", key) for key in settings.modes if not names.has(key)]
    idle += [("options", key) for key in settings.options if key not in names.hooks]
    for part, key in idle:
        guard = key.partition(".")[0]
        if key in names.scripts:
            cause = "a native script is run by its harness, and cannot be tuned."
        elif guard in hook_bridge_guards.IDS and guard not in guards and key[-3:] != ".py":
            cause = f"the guard {guard!r} is not in `guards`."
        elif part == "modes":
            cause = unknown(key, "rule, guard or hook here", names.rules + names.hooks)
        else:
            cause = unknown(key, "guard or hook here", names.hooks)
        yield Fault(("hookBridge", part, key), cause)
