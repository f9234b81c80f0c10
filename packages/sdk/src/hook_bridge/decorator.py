"""The `@hook` decorator. Its signatures are generated, one for each event."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from hook_bridge.hooks import Hook

if TYPE_CHECKING:
    from hook_bridge._generated.decorator import HookDecorator


def _hook(function: Callable[[Any], Any]) -> Hook[Any, Any]:
    return Hook(function)


hook = cast("HookDecorator", _hook)
"""Make a Hook from a function. The annotation of the first parameter names the hook's events."""
