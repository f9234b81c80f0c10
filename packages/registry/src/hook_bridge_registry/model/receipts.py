"""Reads and writes the receipt."""

from pathlib import Path
from typing import Final

from hook_bridge import BoundaryError, wire
from hook_bridge_registry._generated.receipt import HarnessReceipt, Receipt
from hook_bridge_registry.errors import RegistryError
from hook_bridge_registry.files import atomic, merge_conflicts

_FORMAT: Final = 2


def read_receipt(path: Path) -> Receipt:
    """Read a receipt. After a merge conflict, the result holds all that either branch noted."""
    text, receipt = atomic.read_text(path), Receipt(format=_FORMAT)
    for side in [] if text is None else merge_conflicts.sides(text):
        try:
            found = wire.validate(Receipt, wire.parse(side.encode(), str(path)), str(path))
        except BoundaryError as error:
            way_out = "Restore it from git, or delete it: our scripts' entries then count as yours."
            raise RegistryError(f"{error}. {way_out}") from None
        for name, theirs in found.harnesses.items():
            ours = receipt.harnesses.get(name, HarnessReceipt())
            receipt.harnesses[name] = HarnessReceipt(
                written=ours.written + [row for row in theirs.written if row not in ours.written],
                wrapped=sorted({*ours.wrapped, *theirs.wrapped}),
                adopted=ours.adopted + [row for row in theirs.adopted if row not in ours.adopted],
                made=theirs.made | ours.made,
            )
    return receipt


def receipt_text(harnesses: dict[str, HarnessReceipt]) -> str:
    rows = {}
    for name, each in sorted(harnesses.items()):
        # By default an event that we empty is removed, so an event that we added needs no note.
        made = {k: v for k, v in each.made.items() if v is not None or not k.startswith("hooks.")}
        rows[name] = each.model_dump(exclude_defaults=True) | {"made": dict(sorted(made.items()))}
    return atomic.json_text({"format": _FORMAT, "harnesses": rows})
