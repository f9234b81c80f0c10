"""Says in words how two versions of a pack differ, and what is doubtful about a registry's pins."""

import json
from collections.abc import Iterator
from typing import Literal, NamedTuple

from hook_bridge_runner.packs import urls
from hook_bridge_runner.packs.cache import Cached
from hook_bridge_runner.policy import hook_rules, review
from hook_bridge_runner.policy.policy import Policy
from hook_bridge_runner.policy.sources import Source
from hook_bridge_runner.project import registry


class Difference(NamedTuple):
    verb: Literal["added", "removed", "changed"]
    subject: str
    """Such as `rule use-uv`, or `mode git.* (base)` for a mode of a pack that this one extends."""
    detail: str


class _Item(NamedTuple):
    said: str
    code: tuple[str, ...] = ()


def between(old: Policy, new: Policy) -> list[Difference]:
    """Each policy extends one version of the pack, or nothing."""
    before, after = _contents(old), _contents(new)
    found = []
    for subject in after | before:
        was, now = before.get(subject), after.get(subject)
        if was and now and was != now:
            parts = [f"{was.said} -> {now.said}"] * (was.said != now.said)
            parts += ["its code"] * (was.code != now.code)
            found.append(Difference("changed", subject, ", and ".join(parts)))
        elif now and not was:
            found.append(Difference("added", subject, now.said))
        elif was and not now:
            found.append(Difference("removed", subject, was.said))
    return found + _other_files(old, new)


def _contents(policy: Policy) -> dict[str, _Item]:
    found: dict[str, _Item] = {}
    for source in reversed(policy.sources):
        if (pack := source.pack) is None:
            continue
        owner = ""
        if source not in policy.own.extends:
            owner = f" ({pack.pin.name})"
            found[f"pack {urls.without_credential(pack.pin.url)}"] = _Item(
                f"{pack.pin.rev} at {pack.pin.commit:.12}"
            )
        for subject, item in _items(source):
            if same := found.get(subject + owner):  # such as one hook with two matchers
                item = item._replace(said=f"{same.said}; {item.said}")
            found[subject + owner] = item
    return found


def _items(source: Source) -> Iterator[tuple[str, _Item]]:
    settings = source.settings
    for guard in settings.guards:
        yield f"guard {guard}", _Item("")
    for rule in settings.rules:
        said = f"{rule['verdict']}: {review.subject(rule)} ({rule['reason']})"
        yield f"rule {rule['id']}", _Item(said)
    for key, mode in settings.modes.items():
        yield f"mode {key}", _Item(mode)
    for owner, options in settings.options.items():
        for name, value in options.items():
            yield f"option {name} of {owner}", _Item(json.dumps(value, sort_keys=True))
    for key, matcher, handler, _ in registry.listed(source.values):
        command = str(registry.bridge_command(handler, source.root))
        fields = {name: handler.get(name) for name in ("timeout", "onError", "filter", "agents")}
        given = (f"{k} {json.dumps(v)}" for k, v in {"matcher": matcher, **fields}.items() if v)
        code = tuple(hook_rules.sources_of(command, source.root))
        yield f"hook {command}", _Item(", ".join([f"on {key}", *given]), code)


def _other_files(old: Policy, new: Policy) -> list[Difference]:
    """A hook may read any file of its pack, so a pack with hooks lists each file that differs."""
    if not (old.packs.direct and new.packs.direct):
        return []
    [was], [now] = old.packs.direct, new.packs.direct
    if not any(registry.listed(now.values)):
        return []
    before, after = _files(was.cached), _files(now.cached)
    verbs: dict[tuple[bool, bool], Literal["added", "removed"]]
    verbs = {(False, True): "added", (True, False): "removed"}
    return [
        Difference(verbs.get((path in before, path in after), "changed"), f"file {path}", "")
        for path in sorted(before | after)
        if before.get(path) != after.get(path) and path != registry.NAME
    ]


def _files(cached: Cached) -> dict[str, str]:
    return {path[1:]: each for path, each in cached.sealed()[0].items() if each != "folder"}


def doubts(policy: Policy) -> Iterator[tuple[str, str]]:
    """What deserves a warning, each with its fix."""
    for lost, won in policy.packs.overruled:
        message = (
            f"The pack {won.name} is pinned twice. {won.rev} at {won.commit:.12} applies, as the "
            f"nearer pin, and {lost.rev} at {lost.commit:.12} does not."
        )
        yield message, "Extend it here at the revision that you want, or make the pins agree."
    for pin in (each.pin for each in policy.packs.direct):
        if urls.without_credential(pin.url) != pin.url:
            fix = "Take it out. If it is a secret and was committed, revoke it."
            yield f"The URL of the pack {pin} has a user's name or a credential in it.", fix
