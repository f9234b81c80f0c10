import json
import re
import shutil
import tomllib

import pytest
from jsonschema import Draft202012Validator

from hook_bridge_codegen import adapters, typescript
from hook_bridge_codegen.check import check
from hook_bridge_codegen.contract import Contract, ContractError
from hook_bridge_codegen.generate import MARK, drift, generate, generate_with_node, write
from support import ROOT, read_json

CONTRACT = Contract(ROOT / "contract")


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(
        CONTRACT.folder, tmp_path / "contract", ignore=shutil.ignore_patterns("recordings")
    )


def replace(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_the_committed_files_are_what_the_contract_generates(tmp_path):
    files = generate(CONTRACT)
    assert drift(ROOT, files) == [], "run `./dev nox -s generate`"
    assert all(MARK in text[:200] for text in files.values())

    write(tmp_path, files)
    edited, left_over = "tests/golden/codex/Stop.json", "tests/golden/codex/Old.json"
    for path in (edited, left_over):
        (tmp_path / path).write_text("{}")
    assert write(tmp_path, files) == [left_over, edited]
    assert drift(tmp_path, files) == []


def test_the_typescript_types_are_what_the_contract_generates(node_tooling, copy):
    [(path, text)] = generate_with_node(CONTRACT).items()
    assert (ROOT / path).read_text() == text, "run `./dev nox -s generate`"
    assert MARK in text[:200]

    replace(copy / "context.schema.json", '"last_message"', '"final_words"')
    renamed = generate_with_node(Contract(copy))
    assert renamed[path] == text.replace("last_message", "final_words") != text
    assert path in drift(ROOT, renamed)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"url": {', '"url": {"maxLength": 9, ', "WebFetchTool.url: .* cannot check `maxLength`"),
        ('"url": {"type": "string"', '"url": {"type": "number"', "cannot check `type`"),
        (' "x-unknown": "edit",', "", "FileChange.action: say in `x-unknown`"),
    ],
)
def test_a_rule_that_typescript_would_not_enforce_is_refused(copy, old, new, fault):
    replace(copy / "tool.schema.json", old, new)
    with pytest.raises(ContractError, match=fault):
        typescript.tables(Contract(copy))


@pytest.mark.long
def test_a_renamed_field_changes_models_adapters_and_fixtures(copy):
    replace(copy / "context.schema.json", '"last_message"', '"final_words"')
    with pytest.raises(ContractError, match="StopContext has no field last_message"):
        generate(Contract(copy))
    for mapping in copy.glob("harnesses/*/mapping.json"):
        mapping.write_text(mapping.read_text().replace('"last_message":', '"final_words":'))

    files = generate(Contract(copy))
    changed = drift(ROOT, files)
    assert set(changed) >= {
        "packages/sdk/src/hook_bridge/_generated/models.py",
        "packages/sdk-ts/src/_generated/contract.ts",
        "packages/runner/src/hook_bridge_runner/_generated/claude_code.py",
        "packages/runner/src/hook_bridge_runner/_generated/codex.py",
        "tests/golden/claude-code/Stop.json",
        "tests/golden/codex/Stop.json",
    }
    assert all("final_words" in files[path] for path in changed)
    assert not any(re.search(r"\blast_message\b", text) for text in files.values())


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"tool_name": "tool_name"', '"tool_nmae": "tool_name"', "'tool_name' is a required"),
        ('"kind": "shell"', '"kind": "bash"', "no tool kind bash"),
        ('"event": "stop"', '"event": "halt"', "no event halt"),
        (
            ', "ask": "a hook cannot make it ask"',
            "",
            "must name these, once each: allow, deny, ask",
        ),
    ],
)
def test_a_wrong_mapping_is_refused(copy, old, new, fault):
    replace(copy / "harnesses/codex/mapping.json", old, new)
    with pytest.raises(ContractError, match=f"codex/mapping.json: .*{fault}"):
        check(Contract(copy))


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"x-verdict": {"rank": 40', '"x-other": {"rank": 40', "Allow has no `x-verdict`"),
        ('"rank": 40, ', "", "Allow: 'rank' is a required"),
        ('"rank": 40', '"rank": 20', "Allow: another verdict has the rank 20"),
        ('"merge": "first"', '"merge": "sum"', "Allow: 'sum' is not one of"),
        ('"merge": "first"', '"merge": "none"', "Allow: `merge` is `none` for defer"),
        ('"merge": "first"', '"merge": "lines"', "Allow: the verdict has no text"),
        ('["deny"]', '["add_context"]', "Modify: `dropped_by` has add_context"),
        ('"degrades_to": "deny"', '"degrades_to": "allow"', "Ask: `degrades_to` is allow"),
        ('"degrades_to": "deny"', '"degrades_to": "block"', "Ask: `degrades_to` is block"),
        ('"degrades_to": "deny"', '"degrades_to": "ask"', "Ask: .* in a circle"),
        ('        {"$ref": "#/$defs/Allow"},\n', "", "allow, which is not in the union"),
    ],
)
def test_a_wrong_verdict_rule_is_refused(copy, old, new, fault):
    replace(copy / "verdict.schema.json", old, new)
    with pytest.raises(ContractError, match=f"verdict.schema.json: .*{fault}"):
        check(Contract(copy))


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"is_from_subagent"', '"is_from_nowhere"', "function is_from_nowhere"),
        (
            '"is_from_subagent"',
            '"is_compaction_agent"',
            "function is_compaction_agent",
        ),  # another's
        ('"codec": "patch"', '"codec": "is_from_subagent"', "codec is_from_subagent"),
    ],
)
def test_a_quirk_that_the_harness_does_not_have_is_refused(copy, old, new, fault):
    replace(copy / "harnesses/codex/mapping.json", old, new)
    contract = Contract(copy)
    with pytest.raises(ContractError, match=f"codex/mapping.json: there is no {fault} in"):
        adapters.adapter(contract, contract.mappings["codex"])


def test_every_schema_is_a_schema():
    paths = list(CONTRACT.folder.rglob("*.schema.json"))
    assert len(paths) >= 8
    for path in paths:
        Draft202012Validator.check_schema(json.loads(path.read_bytes()))


def test_every_example_is_valid_and_every_field_is_described():
    for name, schema in CONTRACT.definitions.items():
        validator = Draft202012Validator({"$defs": CONTRACT.definitions, "$ref": f"#/$defs/{name}"})
        for example in schema.get("examples", ()):
            validator.validate(example)
        assert all(
            "description" in each or "const" in each
            for each in schema.get("properties", {}).values()
        )


def test_all_packages_have_the_contract_version_and_pin_their_siblings_to_it():
    bundle = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    projects = [
        tomllib.loads(p.read_text())["project"] for p in ROOT.glob("packages/*/pyproject.toml")
    ]
    npm = read_json(ROOT / "packages/sdk-ts/package.json")
    assert {each["version"] for each in (bundle, npm, *projects)} == {CONTRACT.version}
    needed = {dependency for each in projects for dependency in each["dependencies"]}
    siblings = {each for each in needed if each.startswith("hook-bridge")}
    assert all(each.endswith(f"=={CONTRACT.version}") for each in siblings)
    assert set(bundle["dependencies"]) == needed - siblings
