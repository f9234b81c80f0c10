"""The compilers, test runners, linters and package managers of each language."""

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

_PACKAGES = Form(INSTALL, text=ALL, files="-r --requirement -e")
_LISTS = Form(READ, text=ALL)
_ASKS = Form(NETWORK, text=ALL)
_LINTER = Form(CHECK, when={"--fix --write --apply --fix-only": WRITE})
_FORMATTER = Form(
    WRITE,
    when={
        "--check --check-only --diff --dry-run --verify-no-changes --set-exit-if-changed"
        " --check-formatted": CHECK
    },
)
_IN_PLACE = Form(CHECK, when={"-w --write -i --in-place": WRITE})
_SCRIPT = Form(tasks="", text=ALL)

_PYTHON: dict[str, Form | Work] = {
    "python|python3|python2|pypy|py": Form(
        style="ordered",
        quirk="python",
        language="python",
        code="-c",
        values="-m -W -X --check-hash-based-pycs",
    ),
    "python|python3 manage.py test": TEST,
    "python|python3 manage.py check": CHECK,
    "python|python3 manage.py runserver": SERVICE,
    "python|python3 setup.py build|build_ext|sdist|bdist_wheel": BUILD,
    "pytest|py.test|unittest|doctest|nosetests|behave": Form(TEST, values="-k -m -n -p -W --tb"),
    "tox": Form(TEST, tasks="-e", values="-e"),
    "nox": Form(TEST, tasks="-s --session", values="-s --session"),
    "coverage run|report|html|xml|json": TEST,
    "mypy|pyright|basedpyright|pylint|flake8|pyflakes|pycodestyle|pydocstyle|bandit|vulture|ty|pyre"
    "|py_compile|compileall|lint-imports|pip-audit|deptry|pyrefly": CHECK,
    "ruff": Form(
        CHECK,
        values="--select --ignore --config",
        when={"--diff": CHECK, "--fix --fix-only --add-noqa": WRITE},
    ),
    "ruff rule|linter|config|version|help": _LISTS,
    "ruff check": Form(CHECK),
    "ruff format|clean": _FORMATTER,
    "black|blue|isort|usort|ufmt|pyupgrade|pycln|nbstripout|add-trailing-comma": _FORMATTER,
    "autopep8|yapf|autoflake|docformatter": _IN_PLACE,
    "pre-commit|prek run|validate-config": CHECK,
    "pre-commit|prek install|autoupdate": INSTALL,
    "json.tool": Form(READ, values="--indent", beyond=(1, WRITE)),
    "site|sysconfig|platform": Form(READ, when={"--generate-posix-vars": WRITE}),
    "venv|virtualenv|ensurepip": INSTALL,
    "build|pyinstaller|nuitka|cibuildwheel|pex|shiv|sphinx-build|pdoc|cython|mypyc": BUILD,
    "uvicorn|gunicorn|hypercorn|daphne|http.server|celery|jupyter": SERVICE,
    "flask|fastapi|streamlit|mkdocs run|dev|serve": SERVICE,
    "flask": Form(values="--app -A"),
    "mkdocs|uv|poetry|pdm|hatch|flit|rye|maturin build": BUILD,
    "maturin develop": BUILD,
    "twine check": CHECK,
    "twine|uv|poetry|pdm|hatch|flit upload|publish": NETWORK,
    "pip|pip3": Form(
        files="--log",
        switches="-q --quiet -v --disable-pip-version-check --no-cache-dir",
        when={"--log --log-file --local-log": WRITE, "--python": UNKNOWN},
        style="gnu",
    ),
    "pip|pip3 install|uninstall|download": _PACKAGES,
    "pip|pip3 wheel": BUILD,
    "pip|pip3 check": CHECK,
    "pip|pip3 index|search": _ASKS,
    "pip|pip3 list|show|freeze": Form(
        READ, text=ALL, when={"-o --outdated -u --uptodate": NETWORK}
    ),
    "pip-compile|pip-sync": INSTALL,
    "uv": Form(folder="--directory", files="--project", switches="-q --quiet --offline --no-cache"),
    "poetry": Form(folder="-C --directory"),
    "uv|poetry|pdm|pipenv|rye|pixi|pipx add|remove|sync|lock|install|uninstall|update|upgrade"
    "|venv|inject": _PACKAGES,
    "uv pip|tool|python install|uninstall|sync|compile|upgrade": _PACKAGES,
    "uv pip|tool list|show|freeze|tree": Form(
        READ, text=ALL, when={"--outdated": NETWORK, "-p --python": UNKNOWN}
    ),
    "uv python list|find|dir": _LISTS,
    "uv|poetry init|new": WRITE,
    "poetry|pdm|pipx|pipenv show|list|graph": Form(
        READ, text=ALL, when={"-o --outdated -l --latest": NETWORK}
    ),
    "poetry env info|list": _LISTS,
    "poetry check": CHECK,
    "hatch": Form(values="-e --env"),
    "hatch run": _SCRIPT,
    "hatch test": TEST,
    "hatch fmt": _FORMATTER,
    "conda|mamba|micromamba install|create|update|remove|uninstall": _PACKAGES,
    "conda|mamba|micromamba env create|update|remove": _PACKAGES,
    "conda|mamba|micromamba list|info": _LISTS,
    "conda|mamba|micromamba env list": _LISTS,
    "pyenv|rbenv|nvm|fnm|asdf|mise|volta|sdk install|uninstall": _PACKAGES,
    "pyenv|rbenv|nvm|fnm|asdf|mise|volta|jenv|goenv|tfenv|sdk versions"
    "|version|ls|list|current|which": _LISTS,
    "pip|pip3 config|cache list|get|dir|info|debug": _LISTS,
    "pip|pip3 help|debug|inspect": _LISTS,
    "pipdeptree": Form(READ, text=ALL, when={"--python": UNKNOWN}, style="gnu"),
    "uv help": _LISTS,
    "uv cache|tool dir": _LISTS,
    "uv self version": _LISTS,
    "uv tree|export": Form(
        INSTALL,
        text=ALL,
        when={"-o --output-file": WRITE, "--outdated": NETWORK, "--frozen --locked": READ},
    ),  # may lock first
    "uv pip check": CHECK,
    "poetry config": Form(WRITE, text=ALL, when={"--list": READ}),
    "poetry version": Form(WRITE, bare=READ),
    "hatch env show|find": _LISTS,
    "hatch config show|find": _LISTS,
    "hatch status": _LISTS,
    "pdm|pixi info": _LISTS,
    "pdm|poetry|rye venv|cache|self|source|toolchain list|show": _LISTS,
    "pipenv --venv|--where|--py": _LISTS,
    "pipenv requirements": _LISTS,
    "pipx environment": _LISTS,
    "conda|mamba|micromamba config --show|--show-sources|--get|list": Form(
        READ,
        text=ALL,
        when={
            "--set --add --append --prepend --remove --remove-key --write-default --stdin": WRITE
        },
        style="gnu",
    ),
    "conda|mamba|micromamba env export": Form(READ, when={"-f --file": WRITE}, style="gnu"),
    "pyenv|rbenv|asdf|mise root|prefix|where|whence|shims|version-name": _LISTS,
    "asdf plugin list": Form(READ, beyond=(0, NETWORK)),
    "uv version": Form(WRITE, bare=READ, when={"--bump": WRITE}),
    "uv|pip|pip3|poetry cache clean|purge|prune|clear": WRITE,
    "jupyter kernelspec|server|notebook list": _LISTS,
    "django-admin startproject|startapp": WRITE,
    "python|python3 manage.py makemigrations|startapp|collectstatic": Form(
        WRITE, when={"--check --dry-run": CHECK}
    ),
    "cookiecutter|copier|2to3|bumpversion|bump2version|stubgen": WRITE,
    "pyenv local|global": Form(WRITE, bare=READ, when={"--unset": WRITE}),
    "pytype|pyanalyze|radon|xenon|safety|interrogate|pydoclint|pyroma|check-manifest"
    "|refurb|prospector|slotscheck|validate-pyproject|stubtest|tach|darglint|djlint": _LINTER,
    "locust|mutmut|robot|nose2|trial|stestr|ward|green|pytest-watch|ptw|schemathesis": TEST,
    "django-admin test": TEST,
    "django-admin check": CHECK,
    "django-admin runserver": SERVICE,
    "django-admin makemessages|compilemessages|collectstatic": WRITE,
    "python|python3 manage.py makemessages|compilemessages": WRITE,
    "python|python3 setup.py install|develop": INSTALL,
    "python|python3 setup.py test": TEST,
    "coverage erase|combine": WRITE,
    "granian|waitress-serve|uwsgi|sphinx-autobuild|tensorboard|dramatiq"
    "|huey_consumer|jupyter-lab|jupyter-notebook|voila|supervisord": SERVICE,
    "rq worker": SERVICE,
    "mlflow ui": SERVICE,
    "jupyter nbconvert": WRITE,
    "sphinx-apidoc|sphinx-quickstart|jupytext|towncrier|bump-my-version"
    "|datamodel-codegen|pybabel|reorder-python-imports|django-upgrade|flynt"
    "|autotyping|git-cliff": WRITE,
    "sphinx|auditwheel|delocate-wheel|cythonize|pyproject-build|grpc_tools.protoc"
    "|pyside6-uic": BUILD,
    "dmypy|zuban|pylama|pyspelling|doc8|rstcheck|check-wheel-contents"
    "|pip-licenses|fawltydeps|complexipy|diff-cover|numpydoc": CHECK,
    "pytest-benchmark|asv|cosmic-ray|pabot|tavern-ci": TEST,
    "poetry env use|remove": INSTALL,
    "poetry|pdm export": Form(when={"-o --output": WRITE}),
    "hatch env create|prune|remove": INSTALL,
    "uv python pin": Form(WRITE, text=ALL),
    "conda|mamba|micromamba clean": WRITE,
    "conda|mamba|micromamba search": _ASKS,
}

_JAVASCRIPT: dict[str, Form | Work] = {
    "node": Form(
        style="ordered",
        language="javascript",
        code="-e --eval -p --print -pe",
        values="--input-type -C --conditions",
        files="-r --require --import --env-file --loader",
        when={"--test": TEST, "--check -c": CHECK},
    ),
    "tsx|ts-node": Form(
        style="ordered", language="javascript", code="-e --eval -p --print", when={"--test": TEST}
    ),
    "deno run|eval": Form(style="ordered", language="javascript"),
    "npm": Form(
        folder="--prefix -C",
        values="-w --workspace --loglevel",
        switches="-s --silent -g --global --workspaces",
    ),
    "pnpm": Form(
        tasks="",
        text=ALL,
        folder="-C --dir",
        values="-F --filter",
        switches="-r --recursive -w -s --silent",
    ),
    "yarn": Form(INSTALL, tasks="", text=ALL, folder="--cwd", switches="-s --silent"),
    "bun": Form(
        tasks="",
        folder="--cwd",
        values="--filter",
        language="javascript",
        code="-e --eval -p --print",
    ),
    "yarn workspace": Form(tasks="", text=ALL, skip=1),
    "npm|pnpm|yarn|bun run|run-script": _SCRIPT,
    "bun run": Form(tasks="", text=ALL, language="javascript"),
    "npm|pnpm|yarn|bun|deno install|i|ci|add|remove|rm|uninstall|un|update|up|upgrade|link"
    "|dedupe|prune|rebuild": _PACKAGES,
    "npm|pnpm|yarn|bun|deno test|t": TEST,
    "npm start|stop|restart": SERVICE,
    "npm|pnpm|yarn ls|list|why|explain|root|prefix|bin": _LISTS,
    "npm|pnpm|yarn config|pkg get|list": _LISTS,
    "npm|pnpm|yarn|bun view|info|show|search|outdated|publish|whoami|ping|audit": _ASKS,
    "npm|pnpm audit fix": INSTALL,
    "npm|pnpm|yarn pack": BUILD,
    "npm|pnpm|yarn|bun init|version": Form(WRITE, text=ALL),
    "npm pkg set|delete": Form(WRITE, text=ALL),
    "npm explore": Form(starts="hidden"),
    "corepack enable|disable|prepare|install|use|up|pack": INSTALL,
    "deno lint|check": _LINTER,
    "deno fmt": _FORMATTER,
    "deno compile": BUILD,
    "deno task": _SCRIPT,
    "turbo|lerna": Form(tasks="", text=ALL, values="--filter -F --scope"),
    "turbo|lerna|nx run": Form(tasks="", text=ALL),
    "nx": Form(tasks="-t --target --targets", text=ALL, values="-t --target --targets -p"),
    "jest|vitest|mocha|ava|tap|jasmine|karma|c8|nyc"
    "|cucumber-js|uvu|tape|qunit|nightwatch|tsd": Form(TEST, values="-t -g --grep"),
    "playwright|cypress|ng|react-scripts test|run|e2e": TEST,
    "playwright|cypress install|install-deps": INSTALL,
    "tsc|vue-tsc|tsgo": Form(
        BUILD,
        style="word",
        when={"--noEmit --noemit": CHECK, "--init": WRITE, "--showConfig": READ},
    ),
    "eslint|stylelint|oxlint|standard|xo|tslint|markdownlint|markdownlint-cli2|knip"
    "|svelte-check|biome|commitlint|cspell": _LINTER,
    "prettier": _IN_PLACE,
    "dprint fmt": WRITE,
    "dprint check": CHECK,
    "webpack|rollup|esbuild|tsup|swc|babel|sass|tailwindcss|postcss": BUILD,
    "vite|serve|http-server|live-server|parcel|webpack-dev-server": SERVICE,
    "vite|next|nuxt|nuxi|astro|ng|nest|gatsby|remix|parcel|react-scripts|storybook|expo build"
    "|export": BUILD,
    "next|nuxt|nuxi|astro|ng|nest|gatsby|remix|webpack|react-scripts|storybook|expo|wrangler"
    " dev|start|serve|preview": SERVICE,
    "next|ng|astro lint|check": _LINTER,
    "nodemon": Form(SERVICE, hides="-x --exec"),
    "prisma generate": BUILD,
    "prisma validate": CHECK,
    "prisma format": _FORMATTER,
    "npm|pnpm run|run-script": Form(tasks="", text=ALL, bare=READ),
    "npm|pnpm|yarn help": _LISTS,
    "npm query": _LISTS,
    "npm get": _LISTS,
    "npm|pnpm|yarn config set|delete": Form(WRITE, text=ALL),
    "npm|pnpm|yarn cache clean": WRITE,
    "pnpm store path": _LISTS,
    "yarn workspaces list|info": _LISTS,
    "bun pm ls|bin": _LISTS,
    "pnpm licenses list|ls": _LISTS,
    "pnpm store status": _LISTS,
    "yarn cache|global dir|list|bin": _LISTS,
    "npm cache ls": _LISTS,
    "npm|pnpm|yarn|bun create": WRITE,
    "jscodeshift|sort-package-json|create-vite|create-next-app|create-react-app|degit": WRITE,
    "ng|nest generate|g|new": WRITE,
    "depcheck|madge|publint|attw|secretlint|htmlhint|jshint|flow|ts-prune": _LINTER,
    "tsdown|unbuild|rspack|rolldown|typedoc|gulp|grunt|terser|browserify": BUILD,
    "wdio|testcafe|newman|k6|artillery|stryker|lighthouse": TEST,
    "deno cache": _PACKAGES,
    "deno bench|coverage": TEST,
    "yarn set version": INSTALL,
    "npm login|logout|adduser|deprecate|dist-tag|unpublish|owner": _ASKS,
    "npm-check-updates|ncu": Form(NETWORK, when={"-u --upgrade": WRITE}),
    "patch-package|husky|lint-staged|changeset|shadcn|plop|hygen|cpy|del-cli|copyfiles": WRITE,
    "changeset publish": _ASKS,
    "graphql-codegen|openapi-typescript|openapi-generator"
    "|openapi-generator-cli|orval|api-extractor|electron-builder|ncc"
    "|microbundle|lessc|uglifyjs|rsbuild|tspc|ngc|rescript|eleventy|vsce"
    "|build-storybook": BUILD,
    "vsce publish": _ASKS,
    "rsbuild|docusaurus|vitepress|vue-cli-service|tauri|electron-forge dev"
    "|start|serve|preview": SERVICE,
    "json-server|browser-sync|ts-node-dev|verdaccio|start-storybook|forever": SERVICE,
    "gatsby develop": SERVICE,
    "nuxt|nuxi generate|prepare": BUILD,
    "vue-cli-service test:unit|test:e2e": TEST,
    "depcruise|dependency-cruiser|size-limit|type-coverage|html-validate"
    "|pa11y|ajv|syncpack|sherif|license-checker|remark|expo-doctor|alex": _LINTER,
    "detox|codeceptjs|backstop|test-storybook|web-test-runner|wtr|autocannon": TEST,
    "detox build": BUILD,
}

_GO_TOOLS = "-exec -toolexec -vettool"
_RUST_AND_GO: dict[str, Form | Work] = {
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
    "|binstall|generate-lockfile": _PACKAGES,
    "cargo version|pkgid|locate-project|--list": _LISTS,
    "cargo tree|metadata": Form(
        INSTALL, text=ALL, when={"--frozen --no-deps": READ}
    ),  # may lock first
    "cargo publish|search|info": _ASKS,
    "wasm-pack|trunk|goreleaser|ko": BUILD,
    "rustfmt": _FORMATTER,
    "rustup update|install|default": _PACKAGES,
    "rustup component|target|toolchain add|install|remove|uninstall": _PACKAGES,
    "rustup show|which": _LISTS,
    "rustup override list": _LISTS,
    "rustup check": _ASKS,
    "cargo install --list": _LISTS,
    "cargo verify-project|read-manifest": _LISTS,
    "go tool dist list": _LISTS,
    "go tool nm|objdump": READ,
    "rustup component|target|toolchain list": _LISTS,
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
    "go get|install": _PACKAGES,
    "go mod|work tidy|download|vendor|sync": _PACKAGES,
    "go mod|work init|edit|use": WRITE,
    "go mod verify": CHECK,
    "go mod graph|why": _LISTS,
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
    "|errcheck|ineffassign|deadcode|gocyclo": _LINTER,
    "golangci-lint fmt": _FORMATTER,
    "gotestsum|ginkgo|richgo": TEST,
    "cargo|go|rustup help": _LISTS,
    "cargo outdated": _ASKS,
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
    "cargo upgrade": _PACKAGES,
    "cargo sort": _FORMATTER,
    "cargo set-version|generate|sweep": WRITE,
    "cargo ndk|xwin|lambda|component|deb|dist|chef build|cook": BUILD,
    "cargo login|owner|yank": _ASKS,
    "cargo sqlx prepare": WRITE,
    "cross check|clippy": CHECK,
    "wasm-pack test": TEST,
    "trunk serve": SERVICE,
    "trunk|goreleaser check": CHECK,
    "rustup override set|unset": Form(WRITE, text=ALL),
    "rustup self update": INSTALL,
    "taplo fmt|format": _FORMATTER,
    "gci|gomodifytags": WRITE,
    "nilaway|gocritic|gocognit|unconvert|unparam|go-licenses": CHECK,
    "swag|controller-gen|counterfeiter|moq|gqlgen|goyacc|gox|xgo": BUILD,
    "templ generate": BUILD,
}

_OTHERS: dict[str, Form | Work] = {
    "make|gmake": Form(
        BUILD,
        tasks="",
        text=ALL,
        folder="-C --directory",
        files="-f --file",
        values="-o -W -I",
        attached="-j",
        hides="--eval -E",
    ),
    "just|task|rake|invoke|mage|poe": _SCRIPT,
    "gradle|gradlew": Form(
        tasks="", text=ALL, values="--tests -x --exclude-task", attached="-P -D", folder="-p"
    ),
    "mvn|mvnw": Form(tasks="", text=ALL, style="word", values="-pl -P -T -rf", files="-f -s"),
    "sbt|ant|lein|mill": _SCRIPT,
    "java": Form(style="word"),
    "javac|kotlinc|scalac|swiftc|ghc|protoc|ar|ld|ninja|meson|msbuild|configure|autoreconf"
    "|pdflatex|latexmk|doxygen"
    "|jlink|jpackage|native-image|javadoc|scons|autoconf|automake|gfortran|elixirc|mdbook": BUILD,
    "gcc|g++|cc|c++|clang|clang++|nvcc": Form(
        BUILD, style="word", files="-o", when={"-fsyntax-only": CHECK}, hides="-wrapper"
    ),
    "cmake": Form(BUILD, attached="-D", when={"--install": INSTALL, "-P": UNKNOWN}, hides="-E"),
    "ctest|rspec|phpunit|pest|behat|bats|shellspec|cucumber|busted|prove|inspec|kitchen": TEST,
    "xcodebuild|hugo": BUILD,
    "bazel|bazelisk|buck2|dotnet|swift|zig|mix|stack|cabal|flutter|dart|jekyll|buf build"
    "|compile|publish|pack|generate": BUILD,
    "bazel|bazelisk|buck2|dotnet|swift|zig|mix|stack|cabal|flutter|dart|meson|ninja|rails"
    "|xcodebuild|composer test": TEST,
    "zig build test": TEST,
    "dotnet|mix|dart|zig|buf format|fmt": _FORMATTER,
    "dotnet|bazel|flutter clean": WRITE,
    "dotnet new": WRITE,
    "dotnet": UNKNOWN,
    "dotnet restore|add|remove": _PACKAGES,
    "dotnet tool install|restore|update": _PACKAGES,
    "dart|flutter|mix|buf analyze|credo|dialyzer|lint|breaking": CHECK,
    "dart|flutter pub get|add|upgrade": _PACKAGES,
    "mix deps.get|deps.update": _PACKAGES,
    "mix|rails|hugo|jekyll phx.server|server|s|serve": SERVICE,
    "bundle": Form(INSTALL, text=ALL, beyond=(0, UNKNOWN)),
    "gem|bundle|composer|pod|conan|vcpkg|luarocks install|add|update|uninstall|require"
    "|remove": _PACKAGES,
    "gem|composer list|show": Form(
        READ, text=ALL, when={"-r --remote -b --both -o --outdated -l --latest -a --all": NETWORK}
    ),
    "composer run|run-script": _SCRIPT,
    "composer validate": CHECK,
    "php": Form(
        style="ordered",
        language="other",
        code="-r -R -B -E",
        values="-d -S",
        when={"-l": CHECK, "-S": SERVICE},
    ),
    "php artisan test": TEST,
    "php artisan serve": SERVICE,
    "ruby": Form(
        style="ordered",
        language="other",
        code="-e",
        values="-r -I",
        attached="-i",
        when={"-i": WRITE, "-c": CHECK},
    ),
    "perl": Form(
        style="ordered",
        language="other",
        code="-e -E",
        attached="-i -M -I",
        when={"-i": WRITE, "-c": CHECK},
    ),
    "lua|luajit|osascript|Rscript|julia": Form(
        style="ordered", language="other", code="-e", values="-l"
    ),
    "rubocop|standardrb": Form(
        CHECK, when={"-a -A --autocorrect --autocorrect-all --auto-correct --fix": WRITE}
    ),
    "ktlint": Form(CHECK, when={"-F --format": WRITE}),
    "clang-format|google-java-format": Form(
        CHECK, when={"-n --dry-run": CHECK, "-i --replace": WRITE}
    ),
    "shfmt|codespell|typos": Form(CHECK, when={"-w --write --write-changes": WRITE}),
    "stylua|swiftformat|mdformat|php-cs-fixer": _FORMATTER,
    "scalafmt|pint": Form(WRITE, when={"--test --check --dry-run": CHECK}),
    "mise use|upgrade": _PACKAGES,
    "shellcheck|yamllint|actionlint|hadolint|clang-tidy|cppcheck|phpstan|psalm|phpcs|swiftlint"
    "|detekt"
    "|checkstyle|semgrep|gitleaks|vale|luacheck|sqlfluff|jsonlint": _LINTER,
    "sqlfluff fix|format": WRITE,
    "javap|jdeps": Form(
        READ,
        style="word",
        when={"--dot-output -dotoutput --generate-module-info": WRITE},
        attached="-J",
        hides="-J",
    ),
    "bundle version": _LISTS,
    "gem env|which|contents": _LISTS,
    "dotnet sln|tool|workload list": _LISTS,
    "jstack|jstat": Form(READ, text=ALL, style="word", attached="-J", hides="-J"),
    "brakeman|reek|pmd|spotbugs|cpplint|hlint|zizmor|grype|snyk|osv-scanner|trufflehog|detect-secrets"
    "|lychee|spectral": CHECK,
    # Ruby
    "rails": _SCRIPT,
    "rails generate|g|new|destroy": Form(WRITE, text=ALL),
    "rails runner|r|console|c|dbconsole": UNKNOWN,
    "sidekiq|puma|unicorn|rackup|thin|passenger|good_job|resque": SERVICE,
    "srb tc|typecheck": Form(CHECK, when={"-a --autocorrect": WRITE}),
    "bundler-audit|bundle-audit|fasterer|flog|flay|rubycritic|packwerk|erb_lint": CHECK,
    "tapioca|annotate|rufo": WRITE,
    "yard|rdoc": BUILD,
    "parallel_rspec|parallel_test|minitest|mutant": TEST,
    "bundle lock|cache|package|clean|pristine": _PACKAGES,
    "bundle audit|check": CHECK,
    "bundle outdated": _ASKS,
    "gem push|search|fetch|yank|outdated": _ASKS,
    "gem cleanup|pristine": _PACKAGES,
    # PHP
    "php artisan queue:work|queue:listen|queue:restart|horizon|octane:start"
    "|schedule:work|up|down": SERVICE,
    "php artisan dusk": TEST,
    "php artisan|bin/console": Form(tasks="", style="gnu"),
    "php artisan config:cache|route:cache|optimize|key:generate|storage:link|vendor:publish": WRITE,
    "php bin/phpunit|vendor/bin/phpunit|vendor/bin/pest|vendor/bin/behat": TEST,
    "php vendor/bin/phpstan|vendor/bin/psalm|vendor/bin/phpcs": CHECK,
    "symfony server:start|server:stop": SERVICE,
    "php-fpm|frankenphp": SERVICE,
    "composer dump-autoload|dumpautoload": BUILD,
    "composer create-project|global|self-update|reinstall|upgrade": _PACKAGES,
    "composer outdated|audit|search": _ASKS,
    "composer init|clear-cache": WRITE,
    "composer lint|analyse|phpstan": CHECK,
    "phpcbf|rector": _FORMATTER,
    "phpmd|phan|deptrac|phpcpd|parallel-lint": CHECK,
    "codecept|paratest|phpspec|infection|phpbench": TEST,
    # The JVM and .NET
    "cljfmt|ktfmt|scalafix|csharpier|dotnet-csharpier|fantomas": _FORMATTER,
    "clj-kondo|scalastyle|eastwood": CHECK,
    "kaocha|jmeter|gatling|vstest.console": TEST,
    "groovyc|d8|aapt2|csc|mcs|fsc|xbuild|docfx": BUILD,
    "sdkmanager": INSTALL,
    "dotnet vstest|stryker": TEST,
    "dotnet msbuild": BUILD,
    "dotnet watch": Form(SERVICE, text=ALL),
    "dotnet watch test": TEST,
    "dotnet csharpier": _FORMATTER,
    "dotnet csharpier check": CHECK,
    "dotnet sln add|remove": WRITE,
    "dotnet ef migrations add|remove": WRITE,
    "dotnet workload|package install|update|restore|uninstall|add|remove": _PACKAGES,
    "dotnet tool uninstall": _PACKAGES,
    "dotnet nuget push": _ASKS,
    "nuget restore|install|update": _PACKAGES,
    # C, C++ and the rest
    "emcmake|emmake|emconfigure": Form(starts="command"),
    "clojure|clj -M:test|-X:test": TEST,
    "as|nasm|yasm|lld|ld.lld|llc|opt|emcc|em++|tcc|icx|mpicc|mpicxx|mpif90"
    "|hipcc|flex|bison|swig|qmake|premake5|gn|xmake|cpack|aclocal|autoheader"
    "|libtoolize|autogen.sh|flatc|thrift|capnp|glslc|ocamlopt|erlc|dmd|ldc2"
    "|xelatex|lualatex|bibtex|tectonic|asciidoctor|rpmbuild"
    "|dpkg-buildpackage|debuild": BUILD,
    "run-clang-tidy|include-what-you-use|iwyu|flawfinder|splint|clazy|cmakelint": CHECK,
    "astyle|uncrustify|indent|ctags|etags|cscope|gcov|lcov|genhtml|patchelf"
    "|install_name_tool": WRITE,
    "cmake-format|gersemi|ormolu|fourmolu|ocamlformat": _IN_PLACE,
    "buildifier": _FORMATTER,
    "meson install": INSTALL,
    "conan create": BUILD,
    "swift package resolve|update": _PACKAGES,
    "stack|cabal|opam|nimble|shards|carthage install|update|bootstrap": _PACKAGES,
    "cpanm|cpan": _PACKAGES,
    "mix release|escript.build|assets.deploy|docs": BUILD,
    "mix coveralls": TEST,
    "mix local.hex|local.rebar|archive.install|deps.clean|deps.unlock": _PACKAGES,
    "rebar3 eunit|ct": TEST,
    "dune runtest": TEST,
    "forge coverage|snapshot": TEST,
}

FORMS = _PYTHON | _JAVASCRIPT | _RUST_AND_GO | _OTHERS
