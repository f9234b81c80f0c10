"""Reading and writing the receipt and the lock."""

from pathlib import Path

from hook_bridge import BoundaryError, wire
from hook_bridge_registry import files
from hook_bridge_registry._generated.receipt import Receipt
from hook_bridge_registry._generated.version import CONTRACT_VERSION
from hook_bridge_registry.declaration import BRIDGE
from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.registry_file import RegistryFile
from hook_bridge_registry.render import EVENT_OF_KEY
from hook_bridge_runner._generated.lock import Lock, LockedHook
from hook_bridge_runner.matchers import matches_all


def read_receipt(path: Path) -> Receipt:
    text = files.read_text(path)
    try:
        if text is None:
            return Receipt()
        return wire.validate(Receipt, wire.parse(text.encode(), str(path)), str(path))
    except BoundaryError as error:
        way_out = "Restore it from git, or delete it: our scripts' entries then count as yours."
        raise RegistryError(f"{error}. {way_out}") from None


def receipt_text(receipt: Receipt) -> str:
    harnesses = {
        name: each.model_dump(exclude_defaults=True) | {"made": dict(sorted(each.made.items()))}
        for name, each in sorted(receipt.harnesses.items())
    }
    return files.json_text({"format": receipt.format, "harnesses": harnesses})


def lock_text(registry: RegistryFile | None) -> str:
    hooks: dict[str, dict[str, LockedHook]] = {}
    for each in registry.hooks if registry else ():
        if each.protocol == BRIDGE and each.event in EVENT_OF_KEY:
            locked = LockedHook(
                command=str(each.command),
                matcher=None if matches_all(each.matcher) else each.matcher,
                timeout=each.handler.get("timeout"),
                on_error=each.handler.get("onError") or "deny",
                agents=each.handler.get("agents"),
            )
            hooks.setdefault(EVENT_OF_KEY[each.event], {})[repr(locked)] = locked
    lock = Lock(
        contract_version=CONTRACT_VERSION.partition(".")[0],
        keep_going_limit=registry.settings.keep_going_limit if registry else 0,
        hooks={event: list(each.values()) for event, each in hooks.items()},
    )
    return files.json_text(lock.model_dump(exclude_none=True))
