"""The tools of Rust and Go."""

from hook_bridge._generated.shell import Work
from hook_bridge.shell_analysis.forms import (
    ALL,
    BUILD,
    CHECK,
    INSTALL,
    NETWORK,
    READ,
    SERVICE,
    TEST,
    UNKNOWN,
    WRITE,
    Form,
)
from hook_bridge.shell_analysis.table.languages.common import (
    ASKS,
    FORMATTER,
    LINTER,
    LISTS,
    PACKAGES,
)

_GO_TOOLS = "-exec -toolexec -vettool"
FORMS: dict[str, Form | Work] = {
    "cargo": Form(
        values="-p --package --features -F --target -Z --color",
        files="--manifest-path",
        folder="-C",
        switches="-q --quiet --offline --locked --frozen -v",
        hides="--config",
    ),
    "cargo|cross build|b|doc|rustc|package": BUILD,
    "cargo|cross test|t|nextest|bench|tarpaulin|llvm-cov|miri": TEST,
    "cargo check|c|clippy|audit|deny|machete|udeps|semver-checks|shear|geiger|vet|msrv": Form(
        CHECK, style="word", when={"--fix": WRITE}
    ),
    "cargo fmt": Form(WRITE, style="word", when={"--check": CHECK}),
    "cargo fix|clean|new|init": WRITE,
    "cargo add|remove|rm|install|uninstall|update|fetch|vendor"
    "|binstall|generate-lockfile": PACKAGES,
    "cargo version|pkgid|locate-project|--list": LISTS,
    "cargo tree|metadata": Form(
        INSTALL, text=ALL, when={"--frozen --no-deps": READ}
    ),  # may lock first
    "cargo publish|search|info": ASKS,
    "wasm-pack|trunk|goreleaser|ko": BUILD,
    "rustfmt": FORMATTER,
    "rustup update|install|default": PACKAGES,
    "rustup component|target|toolchain add|install|remove|uninstall": PACKAGES,
    "rustup show|which": LISTS,
    "rustup override list": LISTS,
    "rustup check": ASKS,
    "cargo install --list": LISTS,
    "cargo verify-project|read-manifest": LISTS,
    "go tool dist list": LISTS,
    "go tool nm|objdump": READ,
    "rustup component|target|toolchain list": LISTS,
    "go": Form(
        style="word",
        folder="-C",
        values="-run -tags -ldflags -count -timeout -bench",
        files="-o",
        hides=_GO_TOOLS,
    ),
    "go build": BUILD,
    "go test": TEST,
    "go vet": CHECK,
    "go fmt|fix|clean": WRITE,
    "go get|install": PACKAGES,
    "go mod|work tidy|download|vendor|sync": PACKAGES,
    "go mod|work init|edit|use": WRITE,
    "go mod verify": CHECK,
    "go mod graph|why": LISTS,
    "go version|doc": Form(READ, text=ALL, when={"-http": SERVICE}),
    "go list": Form(
        READ,
        text=ALL,
        values="-f",
        when={"-u -versions": NETWORK, "-export -compiled -mod": UNKNOWN},
    ),
    "go env": Form(READ, text=ALL, when={"-w -u": WRITE}),
    "gofmt|goimports|gofumpt|golines": Form(CHECK, style="word", when={"-w": WRITE}),
    "golangci-lint|staticcheck|govulncheck|gosec|revive|golint"
    "|errcheck|ineffassign|deadcode|gocyclo": LINTER,
    "golangci-lint fmt": FORMATTER,
    "gotestsum|ginkgo|richgo": TEST,
    "cargo|go|rustup help": LISTS,
    "cargo outdated": ASKS,
    "cargo insta|mutants|fuzz": TEST,
    "cargo expand|bloat|zigbuild": BUILD,
    "rustc": Form(
        BUILD,
        values="--print --explain -o -C",
        when={"-o --emit --out-dir": BUILD, "--explain": READ},
    ),
    "rustc --print sysroot|cfg|target-list|target-libdir|host-tuple": Form(
        READ, when={"-o --emit --out-dir": BUILD}, beyond=(0, BUILD)
    ),
    "go tool cover": Form(READ, files="-func -o", when={"-o -html -mode": WRITE}),
    "air": SERVICE,
    "mockgen|mockery|stringer|wire|oapi-codegen|bindgen|cbindgen|wasm-bindgen|wasm-opt": BUILD,
    "cargo hack|careful|criterion|kani|hfuzz": TEST,
    "cargo upgrade": PACKAGES,
    "cargo sort": FORMATTER,
    "cargo set-version|generate|sweep": WRITE,
    "cargo ndk|xwin|lambda|component|deb|dist|chef build|cook": BUILD,
    "cargo login|owner|yank": ASKS,
    "cargo sqlx prepare": WRITE,
    "cross check|clippy": CHECK,
    "wasm-pack test": TEST,
    "trunk serve": SERVICE,
    "trunk|goreleaser check": CHECK,
    "rustup override set|unset": Form(WRITE, text=ALL),
    "rustup self update": INSTALL,
    "taplo fmt|format": FORMATTER,
    "gomodifytags": WRITE,
    "gci write": WRITE,  # `gci` alone is likelier PowerShell's Get-ChildItem
    "nilaway|gocritic|gocognit|unconvert|unparam|go-licenses": CHECK,
    "swag|controller-gen|counterfeiter|moq|gqlgen|goyacc|gox|xgo": BUILD,
    "templ generate": BUILD,
}
