"""The adapters by id. Each is imported on its first use, since an event needs few of them."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from hook_bridge_runner._generated.adapters import MODULES

if TYPE_CHECKING:
    from hook_bridge_runner.harnesses.adapter import Adapter


@cache
def _load(harness: str) -> "Adapter":
    adapter: Adapter = import_module(f"hook_bridge_runner._generated.{MODULES[harness]}").ADAPTER
    return adapter


class _Adapters(Mapping[str, "Adapter"]):
    def __getitem__(self, harness: str) -> "Adapter":
        return _load(harness)

    def __contains__(self, harness: object) -> bool:
        return harness in MODULES

    def __iter__(self) -> Iterator[str]:
        return iter(MODULES)

    def __len__(self) -> int:
        return len(MODULES)


ADAPTERS = _Adapters()
