"""Build systems, and the tools of the languages that have no module of their own."""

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
    IN_PLACE,
    LINTER,
    LISTS,
    PACKAGES,
    SCRIPT,
)

FORMS: dict[str, Form | Work] = {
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
    "just|task|rake|invoke|mage|poe": SCRIPT,
    "gradle|gradlew": Form(
        tasks="", text=ALL, values="--tests -x --exclude-task", attached="-P -D", folder="-p"
    ),
    "mvn|mvnw": Form(tasks="", text=ALL, style="word", values="-pl -P -T -rf", files="-f -s"),
    "sbt|ant|lein|mill": SCRIPT,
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
    "dotnet|mix|dart|zig|buf format|fmt": FORMATTER,
    "dotnet|bazel|flutter clean": WRITE,
    "dotnet new": WRITE,
    "dotnet": UNKNOWN,
    "dotnet restore|add|remove": PACKAGES,
    "dotnet tool install|restore|update": PACKAGES,
    "dart|flutter|mix|buf analyze|credo|dialyzer|lint|breaking": CHECK,
    "dart|flutter pub get|add|upgrade": PACKAGES,
    "mix deps.get|deps.update": PACKAGES,
    "mix|rails|hugo|jekyll phx.server|server|s|serve": SERVICE,
    "bundle": Form(INSTALL, text=ALL, beyond=(0, UNKNOWN)),
    "gem|bundle|composer|pod|conan|vcpkg|luarocks install|add|update|uninstall|require"
    "|remove": PACKAGES,
    "gem|composer list|show": Form(
        READ, text=ALL, when={"-r --remote -b --both -o --outdated -l --latest -a --all": NETWORK}
    ),
    "composer run|run-script": SCRIPT,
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
    "stylua|swiftformat|mdformat|php-cs-fixer": FORMATTER,
    "scalafmt|pint": Form(WRITE, when={"--test --check --dry-run": CHECK}),
    "mise use|upgrade": PACKAGES,
    "shellcheck|yamllint|actionlint|hadolint|clang-tidy|cppcheck|phpstan|psalm|phpcs|swiftlint"
    "|detekt"
    "|checkstyle|semgrep|gitleaks|vale|luacheck|sqlfluff|jsonlint": LINTER,
    "sqlfluff fix|format": WRITE,
    "javap|jdeps": Form(
        READ,
        style="word",
        when={"--dot-output -dotoutput --generate-module-info": WRITE},
        attached="-J",
        hides="-J",
    ),
    "bundle version": LISTS,
    "gem env|which|contents": LISTS,
    "dotnet sln|tool|workload list": LISTS,
    "jstack|jstat": Form(READ, text=ALL, style="word", attached="-J", hides="-J"),
    "brakeman|reek|pmd|spotbugs|cpplint|hlint|zizmor|grype|snyk|osv-scanner|trufflehog|detect-secrets"
    "|lychee|spectral": CHECK,
    # Ruby
    "rails": SCRIPT,
    "rails generate|g|new|destroy": Form(WRITE, text=ALL),
    "rails runner|r|console|c|dbconsole": UNKNOWN,
    "sidekiq|puma|unicorn|rackup|thin|passenger|good_job|resque": SERVICE,
    "srb tc|typecheck": Form(CHECK, when={"-a --autocorrect": WRITE}),
    "bundler-audit|bundle-audit|fasterer|flog|flay|rubycritic|packwerk|erb_lint": CHECK,
    "tapioca|annotate|rufo": WRITE,
    "yard|rdoc": BUILD,
    "parallel_rspec|parallel_test|minitest|mutant": TEST,
    "bundle lock|cache|package|clean|pristine": PACKAGES,
    "bundle audit|check": CHECK,
    "bundle outdated": ASKS,
    "gem push|search|fetch|yank|outdated": ASKS,
    "gem cleanup|pristine": PACKAGES,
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
    "composer create-project|global|self-update|reinstall|upgrade": PACKAGES,
    "composer outdated|audit|search": ASKS,
    "composer init|clear-cache": WRITE,
    "composer lint|analyse|phpstan": CHECK,
    "phpcbf|rector": FORMATTER,
    "phpmd|phan|deptrac|phpcpd|parallel-lint": CHECK,
    "codecept|paratest|phpspec|infection|phpbench": TEST,
    # The JVM and .NET
    "cljfmt|ktfmt|scalafix|csharpier|dotnet-csharpier|fantomas": FORMATTER,
    "clj-kondo|scalastyle|eastwood": CHECK,
    "kaocha|jmeter|gatling|vstest.console": TEST,
    "groovyc|d8|aapt2|csc|mcs|fsc|xbuild|docfx": BUILD,
    "sdkmanager": INSTALL,
    "dotnet vstest|stryker": TEST,
    "dotnet msbuild": BUILD,
    "dotnet watch": Form(SERVICE, text=ALL),
    "dotnet watch test": TEST,
    "dotnet csharpier": FORMATTER,
    "dotnet csharpier check": CHECK,
    "dotnet sln add|remove": WRITE,
    "dotnet ef migrations add|remove": WRITE,
    "dotnet workload|package install|update|restore|uninstall|add|remove": PACKAGES,
    "dotnet tool uninstall": PACKAGES,
    "dotnet nuget push": ASKS,
    "nuget restore|install|update": PACKAGES,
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
    "cmake-format|gersemi|ormolu|fourmolu|ocamlformat": IN_PLACE,
    "buildifier": FORMATTER,
    "meson install": INSTALL,
    "conan create": BUILD,
    "swift package resolve|update": PACKAGES,
    "stack|cabal|opam|nimble|shards|carthage install|update|bootstrap": PACKAGES,
    "cpanm|cpan": PACKAGES,
    "mix release|escript.build|assets.deploy|docs": BUILD,
    "mix coveralls": TEST,
    "mix local.hex|local.rebar|archive.install|deps.clean|deps.unlock": PACKAGES,
    "rebar3 eunit|ct": TEST,
    "dune runtest": TEST,
    "forge coverage|snapshot": TEST,
}
