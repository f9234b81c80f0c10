"""Lists all that a policy can object with, and finds the names in it that mean nothing."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

import hook_bridge_guards
from hook_bridge_runner._generated.guard_catalogue import PURPOSES, RULES
from hook_bridge_runner._generated.setting_keys import OTHER_KEYS, POLICY_KEYS
from hook_bridge_runner.event.modes import STRICTEST_FIRST
from hook_bridge_runner.harnesses.links import Json
from hook_bridge_runner.policy import hook_rules
from hook_bridge_runner.policy.policy import UNWATCHED, Policy
from hook_bridge_runner.policy.settings import Fault
from hook_bridge_runner.policy.sources import Source
from hook_bridge_runner.policy.unknown_names import unknown
from hook_bridge_runner.project import registry

_VERBS = {"runs": "Running", "flags": "with", "tool": "Calling"}
_VERBS |= {"reads": "Reading", "writes": "Changing", "deletes": "Deleting"}


class Listed(NamedTuple):
    """One rule or hook, as `hook-bridge rules` shows it."""

    id: str
    source: str
    """Such as `guard git`, `rule`, `hook` or `hook hooks/lint.py`."""
    mode: str
    """Its mode, `paused`, or `on` where only its code knows what it answers."""
    stops: str
    packs: tuple[str, ...] = ()
    """The names of the packs that declare it."""


class Names(NamedTuple):
    """All that a mode or a pause can name in one policy."""

    rules: list[str]
    hooks: list[str]
    scripts: list[str]
    """The native scripts, which neither reaches."""
    has_all_rules: bool
    """False if a hook computes the id of a rule."""

    def has(self, key: str) -> bool:
        if key in self.rules or key in self.hooks or key == UNWATCHED:
            return True
        if any(fnmatchcase(each, key) for each in (*self.rules, *self.hooks)):
            return True
        is_of_a_guard = key.partition(".")[0] in hook_bridge_guards.IDS
        return not (self.has_all_rules or is_of_a_guard or "/" in key or key in self.scripts)


def names_in(policy: Policy, source: Source | None = None) -> Names:
    """The names in the whole policy, or those that the modes of one source reach."""
    reach = [each for each in policy.sources if source is None or each in source.reach]
    hooks = list(dict.fromkeys(guard for each in reach for guard in each.settings.guards))
    scripts, has_all_rules = list[str](), True
    rules = [rule.id for each in hooks for rule in RULES[each]]
    for each in reach:
        rules += [rule["id"] for rule in each.settings.rules]
        for command, is_bridge in declared_in(each):
            (hooks if is_bridge else scripts).extend(each.names_of(command))
            if is_bridge:
                ids, is_complete = hook_rules.rules_of(command, each.root)
                rules += ids
                has_all_rules &= is_complete
    hooks += [each.id for each in policy.packs.troubles]
    return Names(rules, hooks, scripts, has_all_rules)


def listing(policy: Policy) -> list[Listed]:
    def add(
        row: Listed, owners: list[Source], hook: Sequence[str], rule: str | None = None
    ) -> None:
        """`row` has the mode that holds unless one is set."""
        modes = policy.modes_for(*owners)
        mode = "paused" if modes.is_paused(hook, rule) else modes.of(hook, rule) or row.mode
        packs = tuple(each.pack.pin.name for each in owners if each.pack)
        rows.append(row._replace(mode=mode, packs=packs))

    rows: list[Listed] = []
    for name, owners in policy.guards.items():
        kind = f"guard {name}"
        for rule in RULES[name]:
            usual = "on" if rule.verdict == "replace_output" else rule.verdict
            add(Listed(rule.id, kind, usual, rule.stops), owners, [name], rule.id)
        if not RULES[name]:
            add(Listed(name, kind, "on", PURPOSES[name]), owners, [name])
    for source in policy.sources:
        for each in source.settings.rules:
            add(
                Listed(each["id"], "rule", each["verdict"], subject(each)), [source], (), each["id"]
            )
    for source in policy.sources:
        for (command, is_bridge), keys in declared_in(source).items():
            names, when = source.names_of(command), f"on {', '.join(keys)}"
            if not is_bridge:
                stops = f"What the script decides, {when}"
                rows.append(Listed(names[0], "native script", "on", stops))
                continue
            stops = f"What its code decides, {when}"
            add(Listed(names[0], "hook", "on", stops), [source], names)
            for rule_id in hook_rules.rules_of(command, source.root).ids:
                add(Listed(rule_id, f"hook {names[0]}", "on", stops), [source], names, rule_id)
    return rows


def faults(policy: Policy) -> list[Fault]:
    """All that is wrong with the policy, but for the packs that cannot be used at all.

    This reads the hooks' files, so few events call it.
    """
    return [*faults_of(policy, policy.own), *faults_of_packs(policy)]


def faults_of_packs(policy: Policy) -> list[Fault]:
    """Each has the place of the item of `extends` that leads to its pack."""
    return [
        Fault(("hookBridge", "extends", pack.item), f"in the pack {pack.pin}, {each}")
        for source in policy.sources
        if (pack := source.pack)
        for each in faults_of(policy, source)
    ]


def faults_of(policy: Policy, source: Source) -> list[Fault]:
    settings = source.settings
    _ = settings.guards, settings.rules  # reading a part notes its faults
    for guard in settings.options.keys() & set(hook_bridge_guards.IDS):
        settings.guard_options(guard)
    found = [*_misplaced_keys(source), *_repeated_ids(source), *_idle_names(policy, source)]
    return list(dict.fromkeys([*settings.faults, *found]))


def subject(rule: Json) -> str:
    return " ".join(
        f"{verb} {' or '.join(rule[key])}" for key, verb in _VERBS.items() if key in rule
    )


def declared_in(source: Source) -> dict[tuple[str, bool], dict[str, None]]:
    """The registry's keys for the events of each command, and whether that is a bridge hook."""
    found: dict[tuple[str, bool], dict[str, None]] = {}
    for key, _, handler, _ in registry.listed(source.values):
        bridge = registry.bridge_command(handler, source.root)
        command = bridge or handler.get("command") or f"({handler['type']})"
        found.setdefault((command, bool(bridge)), {})[key] = None
    return found


def _misplaced_keys(source: Source) -> Iterator[Fault]:
    """Unknown keys are kept, as other tools share the file, but not those that look like ours."""
    for key in (each for each in source.settings.given if each not in (*POLICY_KEYS, *OTHER_KEYS)):
        from difflib import get_close_matches

        if get_close_matches(key.lower(), POLICY_KEYS, cutoff=0.7):
            yield Fault(("hookBridge", key), unknown(key, "key of `hookBridge`", POLICY_KEYS))
    yield from outside_our_key(source.values)


def outside_our_key(values: Json) -> Iterator[Fault]:
    """The parts of a policy that stand at a registry's top, where nothing reads them."""
    for key, value in values.items():
        if _looks_like_ours(key, value):
            yield Fault((key,), "it belongs inside `hookBridge`.")
        elif _is_our_key_misspelt(key, value):
            yield Fault((key,), "nothing reads this key. Did you mean 'hookBridge'?")


def _is_our_key_misspelt(key: str, value: object) -> bool:
    letters = key.lower().replace("-", "").replace("_", "")
    is_alike = key != "hookBridge" and letters in ("hookbridge", "hooksbridge")
    return is_alike and isinstance(value, dict) and not value.keys().isdisjoint(POLICY_KEYS)


def _looks_like_ours(key: str, value: object) -> bool:
    """Whether a key has the name of one of the policy's, and also the form of its value."""
    items = value if isinstance(value, list) else []
    objects = [each for each in items if isinstance(each, dict)]
    fields = value if isinstance(value, dict) else {}
    match key:
        case "guards":
            return any(each in hook_bridge_guards.IDS for each in items)
        case "rules":
            return any("reason" in each and not each.keys().isdisjoint(_VERBS) for each in objects)
        case "modes":
            return bool(fields) and all(each in STRICTEST_FIRST for each in fields.values())
        case "options":
            ours = (k for k in fields if k in hook_bridge_guards.IDS or k.endswith(".py"))
            return any(isinstance(fields[name], dict) for name in ours)
        case "extends":
            return any("commit" in each for each in objects)
    return False


def _repeated_ids(source: Source) -> Iterator[Fault]:
    taken = set(hook_bridge_guards.IDS)
    for rule in source.settings.rules:
        if rule["id"] in taken:
            yield Fault(("hookBridge", "rules"), f"the id {rule['id']!r:.80} is already in use.")
        taken.add(rule["id"])


def idle_keys(policy: Policy, source: Source) -> list[tuple[str, str]]:
    """The keys that match nothing, each after the word `modes` or `options`."""
    settings = source.settings
    if not (settings.modes or settings.options) or policy.packs.troubles:
        return []  # a pack that cannot be read may have any name
    names = names_in(policy, source)
    idle = [("modes", key) for key in settings.modes if not names.has(key)]
    return idle + [("options", key) for key in settings.options if key not in names.hooks]


def _idle_names(policy: Policy, source: Source) -> Iterator[Fault]:
    if not (idle := idle_keys(policy, source)):
        return
    names = names_in(policy, source)
    for part, key in idle:
        guard = key.partition(".")[0]
        if key in names.scripts:
            cause = "a native script is run by its harness, and cannot be tuned."
        elif guard in hook_bridge_guards.IDS and guard not in names.hooks and key[-3:] != ".py":
            cause = f"the guard {guard!r} is not in `guards`."
        elif part == "modes":
            cause = unknown(key, "rule, guard or hook here", names.rules + names.hooks)
        else:
            cause = unknown(key, "guard or hook here", names.hooks)
        yield Fault(("hookBridge", part, key), cause)
