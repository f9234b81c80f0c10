"""Reads a harness's settings other than its hooks, such as its lists of trusted folders."""

from pathlib import Path
from typing import Any

from hook_bridge_registry.files import atomic
from hook_bridge_registry.harnesses.formats.toml_text import parse_toml
from hook_bridge_registry.harnesses.harness import Harness
from hook_bridge_runner.harnesses import links


def strongest(paths: list[Path], key: str) -> tuple[Path | None, Any]:
    """The first of `paths` that sets `key`, and the value there."""
    for path in paths:
        if (value := links.get(read_settings(path), key)) is not None:
            return path, value
    return None, None


def read_settings(path: Path) -> links.Json:
    """What a JSON or TOML file holds. A file that is absent or blank holds nothing."""
    text = atomic.read_text(path)
    if not text or not text.strip():
        return {}
    if path.suffix == ".toml":
        return parse_toml(path, text)
    return dict(atomic.parse_json(path, text).root.value)


def objects_in(value: Any) -> list[links.Json]:
    """The objects in a list from a user's file, where any other value may stand instead."""
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def folder_trust(harness: Harness, levels: links.Json) -> str | None:
    """The trust level of the rule nearest to the project, in a `trustedFolders.json`.

    Gemini CLI and Qwen Code both keep such a file.
    """
    rules = {
        Path(p).parent if level == "TRUST_PARENT" else Path(p): level for p, level in levels.items()
    }
    root = harness.scope.root
    return next((str(rules[each]) for each in (root, *root.parents) if each in rules), None)
