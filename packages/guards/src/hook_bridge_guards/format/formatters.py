"""The formatters that we know, and the signs that a project is set up for each."""

from typing import NamedTuple


class Formatter(NamedTuple):
    """One formatter. Lists are separated by spaces."""

    command: str
    """The words before the file's name. None of these commands downloads anything."""
    suffixes: str
    configs: str = ""
    """The files that set a project up for it. `*` stands for any text."""
    mentions: tuple[tuple[str, str], ...] = ()
    """Other files that do so, each with a pattern that its text must hold."""
    runs_project_code: bool = False
    """Whether its configuration is a program, or can load one."""


_SCRIPTS = ".js .jsx .mjs .cjs .ts .tsx .mts .cts .json .jsonc"
_WEB = f"{_SCRIPTS} .css .scss .less .html .vue .md .mdx .yaml .yml .graphql"
_PRE_COMMIT = ".pre-commit-config.yaml"

# Within one folder, the first that is set up wins. So Black comes before Ruff, which many
# projects use only to lint.
FORMATTERS = (
    Formatter(
        "ruff format --force-exclude --no-cache",
        ".py .pyi",
        mentions=(
            ("pyproject.toml", r"^\[tool\.ruff\.format\]"),
            ("ruff.toml", r"^\[format\]"),
            (_PRE_COMMIT, r"id: *ruff-format"),
        ),
    ),
    Formatter(
        "black --quiet",
        ".py .pyi",
        mentions=(
            ("pyproject.toml", r"""^\[tool\.black\]|^black *=|["']black *[<>=~\[]"""),
            (_PRE_COMMIT, r"id: *black"),
        ),
    ),
    Formatter(
        "yapf --in-place",
        ".py",
        ".style.yapf",
        (("pyproject.toml", r"^\[tool\.yapf\]"), ("setup.cfg", r"^\[yapf\]")),
    ),
    Formatter(
        "ruff format --force-exclude --no-cache",
        ".py .pyi",
        "ruff.toml .ruff.toml",
        (("pyproject.toml", r"^\[tool\.ruff[.\]]"),),
    ),
    Formatter(
        "prettier --write --ignore-unknown --log-level=warn",
        _WEB,
        ".prettierrc .prettierrc.* prettier.config.*",
        (("package.json", r'"prettier"\s*:'),),
        runs_project_code=True,
    ),
    Formatter(
        "biome format --write --no-errors-on-unmatched",
        f"{_SCRIPTS} .css .graphql",
        "biome.json biome.jsonc",
    ),
    Formatter("deno fmt --quiet", f"{_SCRIPTS} .md", "deno.json deno.jsonc"),
    Formatter("gofumpt -w", ".go", mentions=((".golangci.y*ml", r"^\s*- gofumpt"),)),
    Formatter("gofmt -w", ".go", "go.mod"),
    Formatter("rustfmt", ".rs", "Cargo.toml rustfmt.toml .rustfmt.toml"),
    Formatter(
        "clang-format -i",
        ".c .h .cc .cpp .cxx .hh .hpp .m .mm .cu",
        ".clang-format _clang-format",
    ),
    Formatter(
        "standardrb --fix --force-exclusion", ".rb .rake", ".standard.yml", runs_project_code=True
    ),
    Formatter(
        "rubocop --fix-layout --force-exclusion --format quiet",
        ".rb .rake",
        ".rubocop.yml",
        runs_project_code=True,
    ),
    Formatter("pint --quiet", ".php", "pint.json", (("composer.json", '"laravel/pint"'),)),
    Formatter(
        "php-cs-fixer fix --quiet --path-mode=intersection",
        ".php",
        ".php-cs-fixer.php .php-cs-fixer.dist.php",
        runs_project_code=True,
    ),
    Formatter("mix format", ".ex .exs .heex", ".formatter.exs", runs_project_code=True),
    Formatter("dart format", ".dart", "pubspec.yaml"),
    Formatter("swiftformat --quiet", ".swift", ".swiftformat"),
    Formatter("swift-format --in-place", ".swift", ".swift-format"),
    Formatter("ktlint --format", ".kt .kts", mentions=((".editorconfig", r"^ktlint_"),)),
    Formatter("stylua --respect-ignores", ".lua .luau", "stylua.toml .stylua.toml"),
    Formatter("zig fmt", ".zig", "build.zig"),
    Formatter("gleam format", ".gleam", "gleam.toml"),
    Formatter("ocamlformat --inplace", ".ml .mli", ".ocamlformat"),
    Formatter("fourmolu --mode inplace", ".hs", "fourmolu.yaml"),
    Formatter("terraform fmt", ".tf .tfvars", ".terraform.lock.hcl .terraform-version"),
    Formatter("taplo fmt", ".toml", "taplo.toml .taplo.toml"),
    Formatter("buf format --write", ".proto", "buf.yaml"),
    Formatter(
        "shfmt --write --apply-ignore",
        ".sh .bash",
        mentions=(
            (_PRE_COMMIT, r"id: *shfmt"),
            (".editorconfig", r"^(shell_variant|switch_case_indent|binary_next_line)"),
        ),
    ),
)

BY_SUFFIX = {
    suffix: [each for each in FORMATTERS if suffix in each.suffixes.split()]
    for formatter in FORMATTERS
    for suffix in formatter.suffixes.split()
}
