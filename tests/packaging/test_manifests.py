"""The bundle is the sum of the packages, and all have one version."""

import re

import pytest

from hook_bridge import CONTRACT_VERSION
from packaging_rig import PACKAGES, is_ours, project_table
from support import ROOT, read_json

BUNDLE = project_table(ROOT)
PARTS = [project_table(ROOT / "packages" / name) for name in PACKAGES]


def declared(table):
    """Each requirement, script and entry point, with the place where it stands."""
    found = {("dependencies", each) for each in table["dependencies"]}
    for extra, requirements in table.get("optional-dependencies", {}).items():
        found |= {(f"extra {extra}", each) for each in requirements}
    groups = table.get("entry-points", {}) | {"scripts": table.get("scripts", {})}
    return found | {
        (group, f"= {name} {to}") for group in groups for name, to in groups[group].items()
    }


def test_the_bundle_declares_just_what_the_packages_do_and_names_no_sibling():
    union = {each for part in PARTS for each in declared(part) if not is_ours(each[1])}
    assert declared(BUNDLE) == union
    assert {part["requires-python"] for part in PARTS} == {BUNDLE["requires-python"]}


def test_there_is_one_version_and_siblings_are_pinned_to_it():
    tables = [BUNDLE, *PARTS, read_json(ROOT / "packages/sdk-ts/package.json")]
    assert {each["version"] for each in tables} == {CONTRACT_VERSION}
    pins = {each for part in PARTS for _, each in declared(part) if is_ours(each)}
    exact = {f"{part['name']}=={CONTRACT_VERSION}" for part in PARTS}
    assert pins
    assert {re.sub(r"\[.*\]", "", each) for each in pins} <= exact


@pytest.mark.parametrize("name", PACKAGES)
def test_a_package_requires_each_sibling_that_it_imports(name):
    folder = ROOT / "packages" / name
    source = "".join(path.read_text() for path in folder.glob("src/**/*.py"))
    imported = {
        each or "sdk" for each in re.findall(r"(?m)^ *(?:from|import) hook_bridge_?(\w*)", source)
    }
    required = re.findall(r"hook-bridge-(\w+)", " ".join(project_table(folder)["dependencies"]))
    assert imported - {name} == set(required)


@pytest.mark.parametrize("name", [*PACKAGES, "sdk-ts"])
def test_each_copy_of_the_licence_is_the_same(name):
    assert (ROOT / "packages" / name / "LICENSE").read_bytes() == (ROOT / "LICENSE").read_bytes()
