"""The commands that publish a package or withdraw one, in each ecosystem."""

from collections.abc import Iterator

from hook_bridge import Command
from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.conditions import both, is_for_production, says
from hook_bridge_guards.calls.inputs import values_after
from hook_bridge_guards.calls.patterns import Pattern, Patterns
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.supply.rules import PUBLISH, UNPUBLISH
from hook_bridge_guards.targets.names import is_loopback

_NPM = "npm|pnpm|yarn|bun"
_DOCKER = "docker|podman|nerdctl|buildah|finch"
_REHEARSAL = Regex(r"(?i)testpypi|test-pypi|https://test\..*|local[\w-]*")
_TRIAL_TAG = Regex(
    r"(?i)(dev|test|testing|ci|te?mp|scratch|debug|wip|pr|mr|preview|sha|commit|git)([-_.].*|\d*)"
    r"|(?=\d*[a-f])[\da-f]{7,40}|\$\(git rev-parse [^)]*\)|\$\{?(\w+_)?(SHA|COMMIT)\b[:\d]*\}?"
)
_REGISTRY_FLAGS = (
    "-r",
    "--repository",
    "--repository-url",
    "--repo",
    "--index",
    "--publish-url",
    "--registry",
    "--source",
    "-s",
    "-Source",
    "-source",
    "-Repository",
)
_FOLDER = Regex(r"(?i)[./~]|\Z|[a-z]:[\\/]|(\$env:|%)(te?mp|userprofile|localappdata)|\$home")
_REGISTRY_VARIABLE = Regex(r"(?i)registry|repository|publish_url")
_GRADLE_TASK = Regex(
    r"(.*:)?(publish(?!.*Local)\w*|uploadArchives|bintrayUpload|artifactoryPublish|jib"
    r"|closeAndRelease\w*|jreleaserFullRelease)"
)


def _runs_a_publishing_task(run: Run) -> bool:
    tasks = run.command.operands
    return {"help", "tasks"}.isdisjoint(tasks) and any(map(_GRADLE_TASK.fullmatch, tasks))


def _pushes_its_output(run: Run) -> bool:
    outputs = ",".join(values_after(run.command, "-o", "--output"))
    return run.command.has_flag("--push") or "push=true" in outputs or "type=registry" in outputs


def _may_be_a_release(run: Run) -> bool:
    """False if each image has a tag such as `dev`, `pr-12` or a commit's hash."""
    command = run.command
    images = command.operands[-1:] if "push" in command.operands else ()
    images = images or tuple(values_after(command, "-t", "--tag"))
    tags = [image.rpartition("/")[2].partition(":")[2] for image in images]
    is_a_trial = bool(tags) and all(map(_TRIAL_TAG.fullmatch, tags))
    return not is_a_trial or command.has_flag("-a", "--all-tags") or is_for_production(run)


def _passes_no_dry_run(run: Run) -> bool:
    return "--dry-run" not in run.command.operands


def _is_made_public(run: Run) -> bool:
    return "--draft=false" in run.command.args


def _is_no_draft(run: Run) -> bool:
    return _is_made_public(run) or not run.command.has_flag("-d", "--draft")


def _does_not_skip_publishing(run: Run) -> bool:
    skipped = "".join(values_after(run.command, "--skip"))
    return "publish" not in skipped and run.command.operands[:1] in ((), ("release",), ("publish",))


def _is_the_whole_release(run: Run) -> bool:
    return {"version", "changelog", "plan", "generate-config"}.isdisjoint(run.command.operands)


def _always_publishes(run: Run) -> bool:
    return "always" in values_after(run.command, "-p", "--publish")


def _copies_to_a_registry(run: Run) -> bool:
    return run.command.operands[-1].startswith("docker://")


def _deploys_to_a_server(run: Run) -> bool:
    return not any("file:" in each or "deploy.skip" in each for each in run.command.args)


_PATTERNS = Patterns(
    {
        PUBLISH: [
            f"{_NPM}|deno|jsr|lerna|changeset|rush|pkg-pr-new|beachball publish",
            "vsce|ovsx|apm publish",
            Pattern(f"{_NPM} run|run-script|npm|recursive publish", when=_passes_no_dry_run),
            "publish-module|publish-script|publish-psresource",
            "yarn workspace|workspaces ... publish",
            Pattern("nx release", unless="--skip-publish", when=_is_the_whole_release),
            "npm|pnpm dist-tag add",
            Pattern(
                "semantic-release|release-it|np",
                unless="--no-publish --version -v --print --release-version",
                when=_is_the_whole_release,
            ),
            "auto shipit",
            "twine|anaconda|devpi|conan|luarocks|cabal|stack|snapcraft|charmcraft upload",
            "hf|huggingface-cli|chrome-webstore-upload|chrome-webstore-upload-cli upload",
            "uv|poetry|pdm|hatch|flit|rye|maturin|pixi publish|upload",
            "wasm-pack|wally|spago|elm|gleam|nimble|haxelib|opam|dune-release publish",
            "setup.py ... upload|register",
            "cargo publish",
            "cargo workspaces|ws publish",
            Pattern("cargo release|smart-release", flags="-x --execute", unless="--no-publish"),
            "release-plz release",
            "gem|nuget|choco|helm|oras|crane|buf|cachix|attic push",
            "ollama|cog|butler|package_cloud|cloudsmith|apptainer|singularity|wkg|imgpkg push",
            "rake release|release:*",
            "helm cm-push",
            "helm s3|gcs|chart push",
            "cr upload",
            "wingetcreate submit",
            "msstore publish",
            "dotnet nuget push",
            Pattern(
                "mvn ... deploy|deploy:*|release:perform|jib:build|nexus-staging:release",
                when=_deploys_to_a_server,
            ),
            Pattern(
                "gradle",
                when=_runs_a_publishing_task,
                finding="This runs a Gradle task that publishes.",
            ),
            "sbt|mill ... publish|publishSigned|+publish|+publishSigned|*.publish",
            "sbt ... ci-release|sonatypeRelease|sonatypeBundleRelease",
            "lein deploy|release",
            "jreleaser release|full-release|publish|deploy",
            "mix hex.publish",
            "rebar3 hex publish",
            "dart|flutter pub publish",
            Pattern("melos publish", flags="--no-dry-run"),
            "pod trunk|repo push",
            "swift package-registry publish",
            "cpan-upload|dput",
            "dzil release",
            "ansible-galaxy collection publish",
            "knife supermarket share",
            "vagrant cloud publish",
            "tfx extension publish",
            "web-ext sign",
            "eas submit",
            "expo|electron-forge publish",
            Pattern("electron-builder", when=_always_publishes),
            "fastlane deliver|supply|pilot|release|upload_to_*",
            "snapcraft release",
            Pattern(f"{_DOCKER} push", when=_may_be_a_release),
            Pattern(f"{_DOCKER} image|manifest|compose|plugin push", when=_may_be_a_release),
            Pattern("docker buildx imagetools create", when=_may_be_a_release),
            "crane tag",
            Pattern("xcrun", when=says("altool .*--upload-(app|package)")),
            Pattern("eas update", when=is_for_production),
            Pattern("altool", flags="--upload-app --upload-package"),
            Pattern(
                f"{_DOCKER}|depot build|buildx|builder|compose|bake",
                when=both(_pushes_its_output, _may_be_a_release),
                finding="This builds an image and pushes it.",
            ),
            Pattern("skopeo copy", when=_copies_to_a_registry),
            "crane copy|cp",
            Pattern("ko build|publish", unless="-L --local --push"),
            Pattern("pack build", flags="--publish"),
            Pattern(
                "goreleaser",
                unless="--snapshot --skip-publish --version -v",
                when=_does_not_skip_publishing,
            ),
            Pattern("gh|glab|hub release create", when=_is_no_draft),
            "gh|glab release upload",
            Pattern("gh release edit", when=_is_made_public),
            "jf|jfrog rt upload|u",
            "aws codeartifact publish-package-version",
            "make|just|task publish",
        ],
        UNPUBLISH: [
            f"{_NPM}|vsce|apm unpublish|deprecate",
            "npm|pnpm|yarn dist-tag|owner|tag rm|remove",
            "npm owner add",
            "npm access set|public|restricted|grant|revoke",
            Pattern("cargo|gem yank", unless="--undo"),
            Pattern("cargo|gem owner", flags="-a --add -r --remove"),
            "nuget delete",
            "unpublish-module|unpublish-psresource",
            "dotnet nuget delete",
            "pod trunk delete|deprecate",
            "mix hex.retire",
            "gleam hex retire|revert",
            "anaconda|devpi remove",
            "package_cloud yank",
            "gh|glab release delete|delete-asset",
        ],
    }
)


def publishing_findings(run: Run) -> Iterator[Finding]:
    return (finding for finding in _PATTERNS.findings([run]) if not _is_a_rehearsal(run.command))


def _is_a_rehearsal(command: Command) -> bool:
    """Whether the registry is on this machine, or is one for trials."""
    if command.program in ("skopeo", "crane"):  # of a copy, only the target counts
        return is_loopback(command.operands[-1])
    registries = values_after(command, *_REGISTRY_FLAGS)
    registries += [value for name, value in command.env.items() if _REGISTRY_VARIABLE.search(name)]
    if command.program in ("dotnet", "nuget", "choco") and any(map(_FOLDER.match, registries)):
        return True  # a feed that is a folder
    places = [*registries, *command.operands, *values_after(command, "-t", "--tag", "--host")]
    return any(map(_REHEARSAL.fullmatch, registries)) or any(map(is_loopback, places))
