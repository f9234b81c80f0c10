"""Makes the text of every generated file, and brings the files on disk up to date."""

import json
import subprocess
import sys
from pathlib import Path

from hook_bridge_codegen import (
    adapters,
    fixtures,
    guards,
    manual,
    models,
    protected_files,
    stored,
    typescript,
)
from hook_bridge_codegen.check import check
from hook_bridge_codegen.contract import Contract, Json, module_name

MARK = "Generated from contract/ by `nox -s generate`. Do not edit."
_PACKAGES = {
    "sdk": "packages/sdk/src/hook_bridge/_generated",
    "runner": "packages/runner/src/hook_bridge_runner/_generated",
    "registry": "packages/registry/src/hook_bridge_registry/_generated",
    "work": "packages/work/src/hook_bridge_work/_generated",
    "cli": "packages/cli/src/hook_bridge_cli/_generated",
}
_TYPESCRIPT = "packages/sdk-ts/src/_generated"
_NEEDS_NODE = f"{_TYPESCRIPT}/types.ts"
_GENERATED = (
    "packages/*/src/*/_generated/*.py",
    "packages/*/src/*/_generated/*.json",
    f"{_TYPESCRIPT}/*",
    "tests/golden/*/*.json",
    "docs/rules.md",
    "docs/harnesses.md",
    "docs/harness-settings.md",
)


def generate(contract: Contract) -> dict[str, str]:
    """The text of each file that Python alone generates, by its path from the repository's root."""
    return generate_sdk(contract) | generate_from_sdk(contract)


def generate_sdk(contract: Contract) -> dict[str, str]:
    """The Python SDK's files, which can be generated even when the SDK does not import."""
    check(contract)
    sdk = _PACKAGES["sdk"]
    sources = _common(contract, sdk) | {
        f"{sdk}/models.py": models.models(contract),
        f"{sdk}/shell.py": models.shell_records(contract),
        f"{sdk}/verdicts.py": models.verdict_rules(contract),
        f"{sdk}/events.py": models.events(contract),
        f"{sdk}/decorator.py": models.decorator(contract),
        f"{sdk}/protected_files.py": protected_files.python(contract),
    }
    return {path: _python(path, source) for path, source in sources.items()}


def generate_from_sdk(contract: Contract) -> dict[str, str]:
    """The other files that need no Node. Making the fixtures imports the SDK, to read patches."""
    runner, registry = _PACKAGES["runner"], _PACKAGES["registry"]
    sources = {
        f"{runner}/adapters.py": adapters.index(contract),
        f"{runner}/events.py": stored.registry_keys(contract),
        f"{runner}/guards.py": guards.table(),
        f"{runner}/guard_catalogue.py": guards.catalogue(),
        f"{runner}/setting_keys.py": stored.setting_keys(contract),
        f"{runner}/policy.py": stored.models(contract, "policy"),
        f"{registry}/configs.py": stored.configs(contract),
    }
    sources[f"{_PACKAGES['work']}/records.py"] = stored.models(contract, "ledger")
    sources[f"{_PACKAGES['work']}/settings.py"] = stored.models(contract, "work")
    sources[f"{runner}/registry.py"] = stored.models(contract, "registry", "work")
    for schema in ("receipt", "config"):
        sources[f"{registry}/{schema}.py"] = stored.models(contract, schema)
    for package in _PACKAGES.keys() - {"sdk"}:
        sources |= _common(contract, _PACKAGES[package])
    files, built = {}, []
    for harness, mapping in contract.mappings.items():
        source = adapters.adapter(contract, mapping)
        sources[f"{runner}/{module_name(harness)}.py"] = source
        module: Json = {}
        exec(source, module)  # build the new adapter, since the one on disk may be out of date
        built.append(module["ADAPTER"])
        for name, event in module["ADAPTER"].events.items():
            golden = {"$comment": MARK, "cases": fixtures.cases(contract, module["ADAPTER"], event)}
            files[f"tests/golden/{harness}/{name}.json"] = json.dumps(golden, indent=1) + "\n"
    files[f"{registry}/agnos.schema.json"] = guards.editor_schema(contract, MARK)
    files["docs/rules.md"] = f"<!-- {MARK} -->\n\n{guards.page()}"
    files["docs/harnesses.md"] = f"<!-- {MARK} -->\n\n{manual.page(contract, built)}"
    settings = manual.settings_page(contract, built)
    files["docs/harness-settings.md"] = f"<!-- {MARK} -->\n\n{settings}"
    files[f"{_TYPESCRIPT}/contract.ts"] = f"// {MARK}\n{typescript.tables(contract)}"
    protected = protected_files.typescript(contract)
    files[f"{_TYPESCRIPT}/protected_files.ts"] = f"// {MARK}\n{protected}"
    return files | {path: _python(path, source) for path, source in sources.items()}


def generate_with_node(contract: Contract) -> dict[str, str]:
    """The TypeScript SDK's types, which a Node tool generates."""
    return {_NEEDS_NODE: f"// {MARK}\n{typescript.types(contract)}"}


def _common(contract: Contract, folder: str) -> dict[str, str]:
    version = f"CONTRACT_VERSION = {contract.version!r}"
    return {f"{folder}/__init__.py": "", f"{folder}/version.py": version}


def _python(path: str, source: str) -> str:
    source = f"# {MARK}\n{source}"
    for step in (["check", "--quiet", "--select=I,F401", "--fix-only"], ["format"]):
        command = [sys.executable, "-m", "ruff", *step, "--stdin-filename", path]
        root = Path(__file__).parents[4]  # for ruff's settings
        source = subprocess.check_output(command, input=source, cwd=root, encoding="utf-8")
    return source


def drift(root: Path, files: dict[str, str]) -> list[str]:
    """The generated paths under `root` that are missing, different or left over."""
    found = {path for pattern in _GENERATED for path in root.glob(pattern)}
    on_disk = {path.relative_to(root).as_posix(): path.read_bytes().decode() for path in found}
    paths = {*files, *(on_disk.keys() - {_NEEDS_NODE})}
    return sorted(path for path in paths if files.get(path) != on_disk.get(path))


def write(root: Path, files: dict[str, str], *, prune: bool = True) -> list[str]:
    """Write `files` under `root`, and return the paths that changed.

    With `prune`, a generated file that is not among `files` is deleted.
    """
    changed = [path for path in drift(root, files) if prune or path in files]
    for path in changed:
        if path in files:
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(files[path].encode())
        else:
            (root / path).unlink()
    return changed
