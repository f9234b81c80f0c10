"""Finds the HTTP requests, SDK calls and MCP calls that destroy resources."""

import re
from collections.abc import Iterator

from hook_bridge import McpTool, OtherTool
from hook_bridge_guards.calls.code import Code
from hook_bridge_guards.calls.named_tools import texts_in, tool_words
from hook_bridge_guards.calls.requests import Request
from hook_bridge_guards.calls.verbs import DESTROYING, HARMLESS, MINOR
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.infra.clusters import REPLACEABLE
from hook_bridge_guards.infra.rules import CLOUD, CLUSTER, CONTAINERS, DESTROY, STORAGE
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets.names import (
    are_throwaway,
    is_loopback,
    is_throwaway,
    word_set,
    words_of,
)

_CLOUD_API = Regex(
    r"(^|\.)(amazonaws\.com|googleapis\.com|management\.azure\.com|core\.windows\.net|api\.("
    r"digitalocean\.com|hetzner\.cloud|linode\.com|vultr\.com|cloudflare\.com|heroku\.com|vercel\.com"
    r"|netlify\.com|render\.com|machines\.dev|fly\.io|scaleway\.com|supabase\.com|fastly\.com"
    r"|civo\.com|ovh\.com|pulumi\.com|planetscale\.com)"
    r"|app\.terraform\.io|neon\.tech|cloud\.mongodb\.com)(:\d+)?$"
)
_REPOSITORY = Regex(r"(api/v\d/)?repos/[^/]+/[^/]+|api/v4/(projects|groups)/[^/]+")
_KUBERNETES = Regex(r"(api/v1|apis/[^/]+/v\w+)/(namespaces|nodes|persistentvolumes)/")

_SDK = Regex(
    r"\bboto|aws-sdk|Aws::|google[.-]cloud|googleapi|azure[./]|kubernetes|digitalocean|hcloud"
    r"|minio|s3fs|gcsfs|docker\.from_env|[oO]ctokit|Github\("
)
_SDK_CALL = Regex(
    r"(?:\.|new )((?:[dD]elete|[tT]erminate|destroy|begin_delete|prune"
    r"|remove_bucket|rm(?=\([^()]{0,300}recursive=True))\w*+)"
    r"\(([^()]{0,300}+)"
)
_LISTS_ALL = Regex(r"\.(containers|volumes)\.list\((all=True)?\)")
_RESOURCES = word_set(
    "bucket buckets cluster clusters instance instances droplet vm volume volumes namespace stack"
    " repository repo vpc zone nodegroup deployment"
)
# Digits end a word, so `ec` is from `ec2`, and `k` from `k8s`.
_CLOUDS = word_set(
    "aws gcp gcloud azure cloudflare digitalocean hetzner linode vercel netlify heroku fly railway"
    " render firebase ec rds"
)
_CLUSTERS = word_set("kubernetes kubectl kube helm argocd openshift eks gke aks k")
_STACKS = word_set("terraform tofu terragrunt pulumi cdk")


def request_findings(request: Request) -> Iterator[Finding]:
    path = request.path
    if request.method != "DELETE" or any(map(is_throwaway, path[-2:])):
        return
    whole = "/".join(path)
    is_forge = "git" in request.host
    if _KUBERNETES.match(whole):
        if REPLACEABLE.isdisjoint(path[-2:-1]):
            yield CLUSTER, "This request deletes a resource of a cluster."
    elif _CLOUD_API.search(request.host) and MINOR.isdisjoint(words_of(" ".join(path[-2:]))):
        yield CLOUD, "This request deletes a resource through a cloud's API."
    elif is_forge and _REPOSITORY.fullmatch(whole):
        yield CLOUD, "This request deletes a hosted repository."


def code_findings(code: Code) -> Iterator[Finding]:
    text = " ".join([code.outline, *(each for each in code.strings if " " not in each)])
    if not _SDK.search(text) or "moto" in code.outline or any(map(is_loopback, code.strings)):
        return
    if _LISTS_ALL.search(text) and ".remove(" in text and not re.search(r"\bif\b", text):
        yield CONTAINERS, "This code removes every container or volume."
    for name, arguments in _SDK_CALL.findall(code.outline):
        words = [each for each in words_of(name) if each not in ("command", "namespaced", "async")]
        is_minor = words[-1] in MINOR | REPLACEABLE | {"object", "blob", "file"}
        if is_minor or are_throwaway(code.strings_in(arguments)):
            continue
        if words[0] == "prune" and "volumes" in code.outline:
            yield CONTAINERS, "This code deletes volumes."
        elif "kubernetes" in text:
            yield CLUSTER, "This code deletes resources of a cluster."
        elif words[0] != "prune":
            yield CLOUD, "This code deletes resources through a cloud's SDK."


def call_findings(tool: McpTool | OtherTool) -> Iterator[Finding]:
    server, name = tool_words(tool)
    texts = list(texts_in(tool.arguments))
    asked = [
        word
        for key, text in texts
        if key in ("action", "operation", "command", "verb") and " " not in text
        for word in words_of(text)
    ]
    words = [*name, *asked]
    if DESTROYING.isdisjoint(words) or (words[0] in HARMLESS and DESTROYING.isdisjoint(asked)):
        return
    kinds = [
        text.lower()
        for key, text in texts
        if key in ("kind", "resourcetype", "resource_type", "resource")
    ]
    nouns = [word for word in (*words, *kinds) if word not in DESTROYING]
    if are_throwaway(text for key, text in texts if key.endswith("name")) or (
        nouns and nouns[-1] in MINOR
    ):
        return
    about = {*server, *nouns}
    finding = "This tool deletes or destroys a resource."
    if about & _STACKS:
        yield DESTROY, finding
    elif about & _CLUSTERS:
        if REPLACEABLE.isdisjoint(nouns):
            yield CLUSTER, finding
    elif about & {"docker", "podman"}:
        if about & {"volume", "volumes"}:
            yield CONTAINERS, finding
    elif about & {"bucket", "buckets"}:
        yield STORAGE, finding
    elif (about & _CLOUDS and "object" not in about) or (nouns and nouns[-1] in _RESOURCES):
        yield CLOUD, finding
