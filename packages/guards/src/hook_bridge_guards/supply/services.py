"""Finds the HTTP requests, SDK calls and MCP calls that publish a package or withdraw one."""

from collections.abc import Iterator

from hook_bridge import Command, Tool
from hook_bridge_guards.calls.code import Code, inline_text
from hook_bridge_guards.calls.named_tools import tool_words
from hook_bridge_guards.calls.requests import requests_of
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.supply.rules import PUBLISH, UNPUBLISH
from hook_bridge_guards.targets.names import is_loopback, word_set

_REGISTRY = Regex(
    r"upload\.[\w.]+/legacy/|(registry\.[\w.-]+|\w+\.pkg\.[\w.]+|uploads\.github\.com)/(?!-/)"
    r"|[^/]*(nexus|repo|maven|artifact|:8081)[^/]*/(nexus/)?repository/[^/]+/"
    r"|[^/]*/(api/v1/(gems|crates)|api/v2/package|api/charts|api/v1/publisher/upload"
    r"|artifactory/(?!api/)[^/]+/|service/rest/v1/components"
    r"|api/v4/projects/[^/]+/packages/|api/packages/|v2/.+/manifests/)"
)
_UPLOADS = Regex(r"\.(upload_folder|upload_large_folder|upload_file|push_to_hub)\(")
_PUBLISHED = word_set("package crate gem chart extension release npm pypi")


def request_findings(command: Command) -> Iterator[Finding]:
    for request in requests_of(command):
        address = "/".join([request.host, *request.path])[:500] + "/"
        if not _REGISTRY.match(address) or is_loopback(request.host):
            continue
        if request.method == "DELETE":
            yield UNPUBLISH, "This request withdraws a package from a registry."
        elif request.method in ("PUT", "POST"):
            yield PUBLISH, "This request uploads a package to a registry."


def code_findings(command: Command) -> Iterator[Finding]:
    text = inline_text(command)
    is_for_the_hub = "huggingface" in text or "push_to_hub" in text
    if is_for_the_hub and _UPLOADS.search(Code.read(text).outline):
        yield PUBLISH, "This code uploads to the Hugging Face Hub."


def call_findings(tool: Tool) -> Iterator[Finding]:
    """What the name of an MCP tool says that it does."""
    server, name = tool_words(tool)
    is_package = not _PUBLISHED.isdisjoint([*server, *name])
    if is_package and ("unpublish" in name or "yank" in name or name == ["delete", "release"]):
        yield UNPUBLISH, "This tool withdraws a package or a release."
    elif (is_package and "publish" in name) or name in (["create", "release"], ["push", "image"]):
        yield PUBLISH, "This tool publishes a package, an image or a release."
