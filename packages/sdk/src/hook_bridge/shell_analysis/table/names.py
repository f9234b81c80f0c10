"""What we know of variables, settings, tasks and folders, by name."""

import re

from hook_bridge._generated.shell import Work
from hook_bridge.shell_analysis.forms import BUILD, CHECK, INSTALL, NETWORK, SERVICE, TEST, WRITE


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


SYSTEM_FOLDERS = _set("/bin /sbin /usr/bin /usr/sbin /usr/local/bin /opt/homebrew/bin")
WINDOWS_FOLDERS = (
    r"(c:/windows|\$env:(windir|systemroot)|%(windir|systemroot)%)/system32(/[\w.]*\w)*"
    r"|(c:/program files( \(x86\))?|\$env:programfiles|%programfiles%)(/[\w. ]*\w)+"
)
_WITH_A_G = _set(
    "rm rmdir unlink shred cp mv ln install mkdir mktemp touch truncate chmod chown chgrp dd tee "
    "cat tac head tail ls sort uniq cut stat date readlink realpath split shuf base64 echo printf "
    "env nice nohup stdbuf timeout time xargs find grep sed awk tar make patch diff"
)
"""The programs whose GNU versions macOS and the BSDs install with a `g` before the name."""
USUAL_NAME = {
    **{f"g{name}": name for name in _WITH_A_G},
    **dict.fromkeys(_set("mawk nawk"), "awk"),
    **dict.fromkeys(_set("egrep fgrep"), "grep"),
    "bsdtar": "tar",
    "fdfind": "fd",
    "batcat": "bat",
    "nodejs": "node",
    "py": "python",
    "py.test": "pytest",
    "gradlew": "gradle",
    "mvnw": "mvn",
    "wp-cli.phar": "wp",
}
COPYING_VERBS = _set(
    "cp mv sync rsync copy copyto move scp upload download put get push pull deploy import export"
)
FILE_FLAG = r"-f|--[\w-]{0,40}(file|body|path|dir|folder|source|src|config|out)s?"
IGNORE_A_FILES_HOST = _set("git lynx w3m open xdg-open")
"""The programs to which `file://host/a` is `/a`. To most others it is the relative `host/a`."""
FINDERS = _set("find gfind fd fdfind")
FIND_ACTIONS = ("-exec", "-execdir", "-ok", "-okdir")
LIST_FILES = _set("-l -L --files --files-with-matches --files-without-match")
"""The flags with which a search prints the names of files."""
LINE_FILTERS = _set("grep egrep fgrep sort uniq head tail tac shuf tr")
FIND_VALUES = _set(
    "-name -iname -path -ipath -wholename -iwholename -regex -iregex -lname -ilname -type -xtype "
    "-maxdepth -mindepth -mtime -mmin -atime -amin -ctime -cmin -size -perm -user -group -uid "
    "-gid -links -inum -printf -newermt -regextype -fstype"
)
TAKE_ASSIGNMENTS = _set("env sudo cross-env")
OPEN_A_SHELL = _set("sudo doas su chroot script pkexec unshare")
RUN_PACKAGES = _set("npx uvx bunx pnpx pnpm yarn npm pipx uv bun")
PROGRAM_OF_PACKAGE = {
    **{f"{name}-cli": name for name in _set("netlify eas expo cdktf")},
    **{f"@{name}/cli": name for name in _set("railway sanity ionic shopify mikro-orm")},
    "@changesets/cli": "changeset",
    "@aws-amplify/cli": "amplify",
    "firebase-tools": "firebase",
    "aws-cdk": "cdk",
    "awscli": "aws",
    "aws-sam-cli": "sam",
    "azure-cli": "az",
    "dbt-core": "dbt",
}
"""What `npx` and its like start, where that is not named as its package is."""
TAKE_SITE_ALIASES = _set("wp drush")
"""These take `@prod` before a subcommand, as they would a flag."""
SAME_SHELL = _set("eval command builtin source . trap invoke-expression")
CHANGE_FOLDER = {
    **{f"{prefix}{name}": name for prefix in ("", "win:") for name in ("cd", "pushd", "popd")},
    "set-location": "cd",
    "push-location": "pushd",
    "pop-location": "popd",
}
PASS_FILES_ON = _set("where-object sort-object select-object get-unique")
NAME_FILES = _set("get-item resolve-path convert-path")
NETSH_CONTEXTS = _set(
    "interface int ip ipv4 ipv6 tcp portproxy advfirewall firewall wlan http winhttp winsock"
)
SPEAK_BASH = _set("bash zsh eval source . trap")
INSTALLED_TOOLS = re.compile(
    r"(^|/)(vendor/bin|node_modules/\.bin|\.?venv/(bin|scripts))$|^@[\w-]+$"
)
"""Where a project keeps the tools that it has installed, which are not its own scripts."""
SCRIPT_RUNNERS = _set("npm pnpm yarn bun deno composer pdm hatch")
MAY_RUN_OPERANDS = _set("hatch pnpm yarn bun nyc c8 opam dune symfony telepresence k3s forever")
SURELY_PROGRAMS = _set(
    "sh bash zsh sudo xargs git rm mv cp chmod curl wget docker kubectl helm terraform"
)
"""As an argument of an unknown program or of one in MAY_RUN_OPERANDS, these suggest a wrapper."""
JVM_BUILDS = _set("mvn mvnw gradle gradlew")
JVM_TASKS: dict[str, Work] = {
    "install": BUILD,
    "check": TEST,
    "ktlintFormat": WRITE,
    "deploy": NETWORK,
    "dependency:resolve": INSTALL,
    "dependency:go-offline": INSTALL,
}
READING_MODULES = _set("pip json.tool site sysconfig platform uv pytest mypy ruff black")
SHORT_HELP = _set("git cargo go npm pnpm pip uv node python python3 kubectl helm gh rg ruff")
VERSION_FLAGS = {
    **dict.fromkeys(_set("node npm npx pnpm yarn bun ruby tsc docker lua luajit julia"), ("-v",)),
    **dict.fromkeys(
        _set("python python3 pip pip3 cargo rustc uv ssh psql deno tmux"), ("-V", "-VV", "-vV")
    ),
    **dict.fromkeys(_set("java javac kotlinc ffmpeg scala"), ("-version",)),
    **dict.fromkeys(_set("gcc g++ cc clang"), ("-v", "-dumpversion", "-dumpmachine")),
    "py": ("-V", "-VV", "-0", "-0p", "--list", "--list-paths"),
    "code": ("-v", "--list-extensions"),
    "msbuild": ("-version", "/version", "-ver"),
    "perl": ("-v", "-V"),
    "php": ("-v", "-m", "-i", "--ini"),
    "dotnet": ("--info", "--list-sdks", "--list-runtimes"),
    **dict.fromkeys(_set("mvn gradle terraform nginx"), ("-v", "-version")),
}

HOLDS_A_COMMAND = re.compile(
    r"\w*(PAGER|EDITOR|ASKPASS)|VISUAL|BROWSER|BASH_ENV|PROMPT_COMMAND|PS[04]|SHELLOPTS"
    r"|BASHOPTS|BASH_(FUNC_.*|ALIASES|CMDS)|GIT_(SSH|SSH_COMMAND|EXTERNAL_DIFF|PROXY_COMMAND)"
    r"|GIT_CONFIG_(PARAMETERS|KEY_\d+)|LESS(OPEN|CLOSE)|LD_PRELOAD|DYLD_INSERT_LIBRARIES"
)
HARMLESS_COMMANDS = _set("cat true : false less") | {""}
STEERS_PROGRAMS = re.compile(
    r"\w*(PATH|HOME|CONFIG|OPTS?|OPTIONS|FLAGS)\w*|(LD|DYLD|GIT|BASH|XDG|NODE|PIP|UV|DOCKER)_\w+"
    r"|(PYTHON|PERL|RUBY|RUST|CARGO|GO|LESS|MAN)\w+|IFS|ENV|SHELL|ZDOTDIR|GLOBIGNORE|TMPDIR"
    r"|POSIXLY_CORRECT|path|cdpath|npm_config_\w+|\w+_proxy"
)
"""Variables that are often exported already, so that a plain assignment reaches programs."""
KEPT_BY_THE_SHELL = (
    r"_|(BASH|ZSH|HIST|COMP_)\w*|S?RANDOM|SECONDS|EPOCH\w+|LINENO|(OLD)?PWD|OPT(ARG|IND)|REPLY"
    r"|MAPFILE|FUNCNAME|GROUPS|DIRSTACK|PIPESTATUS|E?[UG]ID|PPID|SHELLOPTS|COLUMNS|LINES|MATCH"
    r"|USERNAME|(CD|F|MAN)?PATH|(cd|f|man)?path|(pipe)?status|argv|match|reply|dirstack"
)
"""The variables that bash or zsh sets by itself, or that may not take the value they are given."""
ASSIGN_UNSEEN = {
    **dict.fromkeys(_set("eval source . invoke-expression set-variable new-variable"), ""),
    **dict.fromkeys(_set("remove-variable clear-variable import-module"), ""),
    **dict.fromkeys(_set("integer float vared getln sysread zparseopts"), ""),
    **dict.fromkeys(_set("zstyle zformat strftime setopt unsetopt emulate repeat"), ""),
    "print": "-v",
    "set": "-A",
    "wait": "-p",
}
"""The builtins that can assign any variable or change how one expands, and the flag they need."""
HARMLESS_VARIABLE = re.compile(
    r"LC_\w+|LANG|LANGUAGE|TZ|TERM|COLUMNS|LINES|CI|(NO|FORCE)_COLOR|CLICOLOR(_FORCE)?"
    r"|GREP_COLORS?|LS_COLORS|GIT_(OPTIONAL_LOCKS|TERMINAL_PROMPT)|NODE_ENV|PYTHON(IOENCODING|UTF8)"
)
HARMLESS_GIT_SETTING = re.compile(
    r"(?i)((color|advice|user|i18n|column|status|grep|blame|log|init|push|pull|rebase|gc)\.[\w.]+"
    r"|core\.(quotepath|autocrlf|eol|filemode|abbrev|whitespace|longpaths|ignorecase|safecrlf)"
    r"|diff\.(algorithm|renames|noprefix|context|mnemonicprefix)|(commit|tag)\.gpgsign"
    r"|safe\.directory|merge\.conflictstyle|http\.(sslverify|postbuffer))(=.*)?"
    r"|(core\.(pager|editor|fsmonitor)|sequence\.editor|pager\.\w+)=(cat|true|false|:|)"
    r"|core\.hookspath=/dev/null"
)
HARMLESS_OPTIONS = _set(
    "errexit nounset pipefail xtrace verbose noglob noclobber errtrace functrace monitor noexec "
    "globstar nullglob dotglob failglob extglob nocaseglob nocasematch inherit_errexit"
)
"""The shell's options that change neither how text is parsed nor where `cd` goes."""

# These match a pipeline's words, with `$` for a computed one and `_` for a blank or `|` in one.
KEEPS_LINES = re.compile(
    r"(head|tail)( -n)?( [-+]?\d+)?|sort( -[urnz]+)*|uniq|grep( -[viEF]+)* [^-$ ]\S*"
)
PRINTS_A_NUMBER = re.compile(
    r"nproc|wc( -[lwcm])?|date( -u)? \+(%[sYmdHMSN])+|id -[ug]|seq( \d+)+"
    r"|grep -[iE]*c[iE]* [^-$ ]\S*( [\w./]+)?"
    r"|grep -n( -m ?1)? [^-$ ]\S* [\w./][\w./-]* \| cut -d: -f1|git rev-list --count [\w./^~]+"
)
PRINTS_NAMES = re.compile(
    r"pwd|whoami|uname( -\w)?|(which|command -v)( \w[\w.-]*)+|date( -u)? \+[%\w][\w%:.-]*"
    r"|git (merge-base|branch --show-current|describe( --tags| --abbrev=0| --always)*"
    r"|rev-parse( --show-toplevel| --short| --abbrev-ref| --verify| --git-dir)*)"
    r"( [\w@][\w./~^@{}-]*)*"
    r"|(ls( -[1adtrA]+)*|git (ls-files( -[zmo]| --others| --exclude-standard| --)*"
    r"|diff( --cached| --staged)? --name-only)|rg --files"
    r"|(rg|grep) -[rRiEFZ0]*l[rRiEFZ0]*)( [^-$ ]\S*)*"
    r"|(?i:get-childitem|gci)( (?![A-Za-z]{2,}:)[^$ |]+)*"
    r"|find( [^-$ ]\S*| -(i?name|i?path|type|m..depth|not|o|prune|print0?|newer))*"
)
"""The commands whose output is never a flag."""

VERBS: dict[str, Work] = {
    **dict.fromkeys(_set("test tests unittest bench e2e"), TEST),
    **dict.fromkeys(
        _set("check lint validate verify analyze analyse scan typecheck vet audit"), CHECK
    ),
    **dict.fromkeys(_set("build compile bundle package"), BUILD),
    **dict.fromkeys(_set("fmt format fix clean"), WRITE),
    **dict.fromkeys(_set("serve server start stop restart dev up down deploy"), SERVICE),
    **dict.fromkeys(_set("install uninstall reinstall"), INSTALL),
    **dict.fromkeys(_set("login logout publish upload download push pull ping"), NETWORK),
}
"""Subcommands that tell the class of an installed tool which the table lacks. Never a read."""
NAMED_FOR: list[tuple[re.Pattern[str], Work]] = [
    (re.compile(r"lint|^check-|checker$|[-_]check$|audit$|validator$"), CHECK),
    (re.compile(r"fmt$|[-_]format(ter)?$"), WRITE),
    (re.compile(r"tests?$|unit$"), TEST),
    (re.compile(r"[-_](server|daemon)$"), SERVICE),
    (re.compile(r"-(gcc|g\+\+|cc|clang|ld|as|ar)(-[\d.]+)?$|[-_](build|builder|codegen)$"), BUILD),
    (re.compile(r"^create-|-(objcopy|strip)$"), WRITE),
]
"""The class that an unknown tool's name suggests."""

_TASKS: dict[Work, str] = {
    TEST: "test tests spec specs e2e unit integration coverage cov bench "
    "py38 py39 py310 py311 py312 py313 py314 verify smoke itest",
    CHECK: "lint linter check checks typecheck type types typing vet validate clippy "
    "checkstyle analyze analyse ktlint detekt spotbugs pmd audit",
    BUILD: "build compile assemble bundle package all dist jar war docs html release "
    "assembly precompile",
    SERVICE: "start dev serve server preview up down stop restart run watch deploy storybook",
    INSTALL: "install deps bootstrap",
    WRITE: "format fmt clean clear distclean fix apply scalafmt",
}
TASKS = {word: work for work, words in _TASKS.items() for word in words.split()}
"""The words by which the name of a task, such as `test:unit`, tells its class."""
