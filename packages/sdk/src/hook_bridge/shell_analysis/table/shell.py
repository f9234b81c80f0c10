"""The shell's builtins, and the programs that start other commands."""

from hook_bridge._generated.shell import Work
from hook_bridge.shell_analysis.forms import (
    ALL,
    CHECK,
    READ,
    SERVICE,
    UNKNOWN,
    UP_TO_DASHES,
    WRITE,
    Form,
)

_UV_RUN = Form(
    starts="command",
    values="--with -w --python -p --extra --group --no-group --only-group --package --from --index "
    "--index-url --extra-index-url --color",
    files="--env-file --with-requirements --with-editable --project",
    folder="--directory",
    switches="--frozen --locked --no-sync --no-project --all-extras --all-groups --all-packages "
    "--dev --no-dev --isolated --active --offline --quiet -q --verbose -v --no-cache -n --refresh "
    "--script -s --module -m --exact --no-progress",
)
_RUN_PACKAGE = Form(
    starts="command",
    values="-p --package --workspace -w --spec --python --filter -F",
    script="-c --call",
    switches="-y --yes --no --no-install -q --quiet --silent --bun --offline --prefer-offline "
    "--workspaces -r --recursive --parallel",
)
_ALWAYS = "^"
"""As `hides_if`: what the wrapper plainly starts is listed, but its shell may be any."""

FORMS: dict[str, Form | Work] = {
    "echo|:|true|false|expr": Form(READ, text=ALL, style="none"),
    "pwd|exit|return|break|continue|shift|wait|sleep|type|dirs|times|popd|help": Form(
        READ, text=ALL
    ),
    "jobs": Form(READ, text=ALL, hides="-x"),
    "umask|ulimit|unalias": Form(READ, text=ALL),
    "cd|pushd": READ,
    "test|[": Form(READ, style="word", values="-n -z", quirk="test"),
    "printf": Form(READ, text=ALL, style="ordered", values="-v", quirk="printf"),
    "export|readonly": Form(READ, text=ALL, quirk="declare"),
    "declare|typeset|local": Form(READ, text=ALL, hides="-n -i", quirk="declare"),
    "read": Form(READ, text=ALL, values="-a -d -i -n -N -p -t -u", quirk="assigns"),
    "mapfile|readarray": Form(
        READ, text=ALL, values="-d -n -O -s -u -c", hides="-C", quirk="assigns"
    ),
    "unset": Form(READ, text=ALL, quirk="unset"),
    "getopts": Form(text=ALL, style="none", quirk="getopts"),
    "set": Form(READ, text=ALL, values="-o", hides="-k -H", when={"-a": UNKNOWN}, quirk="set"),
    "shopt": Form(READ, text=ALL, quirk="set"),
    "hash": Form(READ, text=ALL, hides="-p"),
    "history": Form(READ, text=ALL, when={"-w -a -c -d": WRITE}),
    "alias|let|fc|enable|bind|complete|compgen|coproc": Form(text=ALL, starts="hidden"),
    "kill|disown|bg|fg": Form(SERVICE, text=ALL),
    # Shells
    "sh|bash|rbash|dash|zsh|ash|ksh|mksh|yash": Form(
        READ,
        starts="shell",
        values="-o -O",
        hides="--rcfile --init-file -k",
        idle="-n",
        when={"-n": CHECK},
    ),
    "source|.": Form(READ, starts="source"),
    "eval": Form(READ, starts="line"),
    "trap": Form(READ, starts="trap", text=ALL),
    "fish|csh|tcsh|nu|xonsh": Form(starts="hidden"),
    "entr": Form(starts="command", turns="-s", hides_if=_ALWAYS),
    "watchexec": Form(
        starts="line",
        turns="-n --no-shell",
        folder="--workdir",
        files="-F --watch-file --filter-file --ignore-file",
        values="-w --watch -W --watch-non-recursive -e --exts -f --filter -j --filter-prog -i "
        "--ignore -E --env -d --debounce -s --signal -o --on-busy-update --shell --stop-signal "
        "--stop-timeout --timeout --delay-run --map-signal --emit-events-to --fs-events --color "
        "--project-origin --wrap-process --socket",
        hides_if=_ALWAYS,
    ),
    "concurrently": Form(
        starts="lines",
        text=ALL,
        values="-n --names -c --prefix-colors -p --prefix -l --prefix-length -m --max-processes "
        "-s --success -t --timestamp-format --name-separator --hide --restart-tries "
        "--restart-after --default-input-target",
        hides_if=_ALWAYS,
    ),
    "hyperfine": Form(
        starts="lines",
        text=ALL,
        script="-s --setup -p --prepare -c --cleanup",
        files="--input --export-json --export-csv --export-markdown",
        values="-w --warmup -r --runs -m --min-runs -M --max-runs -n --command-name -S --shell "
        "-u --time-unit -P --parameter-scan -L --parameter-list -D --style --sort --output",
        hides_if=_ALWAYS,
    ),
    "at|batch": Form(starts="queue", text=ALL, files="-f", values="-q -t"),
    "parallel": Form(
        starts="parallel",
        files="-a --arg-file --joblog --results",
        values="-I -j -P -n -N -L -d -C -S --jobs --max-args --delimiter --colsep --halt --timeout "
        "--retries --delay --tagstring --env --workdir --sshlogin --slf --block --load --memfree",
        idle="--dry-run --dryrun -S --sshlogin --slf",  # it then starts nothing on this machine
    ),
    "nsenter|sg|bwrap|firejail|nix-shell|expect": Form(starts="hidden"),
    "pkexec": Form(
        starts="command", values="-u --user", switches="--keep-cwd --disable-internal-agent"
    ),
    "runuser": Form(
        starts="command",
        skip=UP_TO_DASHES,
        text=ALL,
        script="-c --command --session-command",
        values="-u --user -g --group -G --supp-group -s --shell -w --whitelist-environment",
        hides_if=_ALWAYS,
    ),
    "unshare": Form(
        starts="command",
        folder="-w --wd",
        values="-R --root -S --setuid -G --setgid --propagation --setgroups --map-user --map-group",
        hides_if=_ALWAYS,
    ),
    "systemd-run": Form(
        SERVICE,
        starts="command",
        values="-u --unit -p --property -E --setenv --uid --gid --on-active --on-calendar",
        switches="--user --scope --wait --collect -t --pty -P --pipe -q --quiet",
    ),
    # Wrappers that do no work of their own
    "command": Form(READ, starts="command", switches="-p", idle="-v -V"),
    "builtin|nohup|busybox|toybox|unbuffer|chronic|noglob|nocorrect": Form(READ, starts="command"),
    "repeat": Form(starts="command", skip=1, text=1),
    "exec": Form(READ, starts="command", values="-a", switches="-c -l"),
    "env": Form(
        READ,
        starts="command",
        values="-u --unset",
        folder="-C --chdir",
        script="-S --split-string",
        hides="-S --split-string",
        switches="- -i --ignore-environment -0 --null -v",
    ),
    "sudo": Form(
        READ,
        starts="command",
        folder="-D --chdir",
        values="-u --user -g --group -p --prompt -C -T -U -r -t",
        switches="-E --preserve-env -H -n --non-interactive -S -b -k -K -v -P -s --shell -i"
        " --login",
        idle="-l --list -e --edit",
        when={"-e --edit": WRITE},
        hides="-A --askpass",
    ),
    "doas": Form(READ, starts="command", values="-u", switches="-n -s"),
    "su": Form(
        starts="command", skip=ALL, text=ALL, script="-c --command", switches="- -l --login -m -p"
    ),
    "timeout|gtimeout": Form(
        READ,
        starts="command",
        skip=1,
        text=1,
        values="-s --signal -k --kill-after",
        switches="--preserve-status --foreground -v --verbose",
    ),
    "time|gtime": Form(
        READ,
        starts="command",
        values="-f --format",
        files="-o --output",
        switches="-p -v --verbose -l -a -h",
        when={"-o --output": WRITE},
    ),
    "arch": Form(READ, starts="command", style="word", switches="-arm64 -arm64e -x86_64 -i386"),
    "nice": Form(READ, starts="command", values="-n --adjustment"),
    "ionice": Form(READ, starts="command", values="-c -n", switches="-t"),
    "stdbuf": Form(READ, starts="command", values="-i -o -e --input --output --error"),
    "setsid": Form(READ, starts="command", switches="-f --fork -w --wait -c"),
    "caffeinate": Form(READ, starts="command", values="-t -w", switches="-d -i -m -s -u"),
    "watch": Form(READ, starts="line", values="-n --interval", switches="-d -t -g -e -c -b -p"),
    "xargs": Form(
        READ,
        starts="xargs",
        files="-a --arg-file",
        attached="-i -l -e --replace",
        values="-I -J -n -P -L -s -d -E --max-args --max-procs --max-chars --delimiter",
        switches="-0 --null -r --no-run-if-empty -t --verbose -p -x -o",
    ),
    # Wrappers that also fetch, write or read settings, and so never only read
    "taskset|chrt|chroot|gosu": Form(starts="command", skip=1, text=1, switches="-c -f -r"),
    "flock": Form(
        starts="command", skip=1, values="-w -E", script="-c --command", switches="-n -x -s -e -o"
    ),
    "script": Form(starts="command", skip=1, script="-c --command", switches="-q -e -f -a"),
    "strace|ltrace": Form(
        starts="command", values="-e -p -s", files="-o", switches="-f -c -t -T -y"
    ),
    "valgrind": Form(starts="command", switches="-q -v -s"),
    "xvfb-run": Form(starts="command", values="-s -n", switches="-a --auto-servernum"),
    "cross-env|fakeroot|eatmydata|rlwrap|ccache|sccache|ssh-agent|dbus-run-session|tini|dumb-init"
    "|proxychains|proxychains4|torsocks|numactl|prlimit|setpriv|xcrun|sandbox-exec": Form(
        starts="command"
    ),
    "faketime|setarch|su-exec": Form(starts="command", skip=1, text=1),
    "sshpass": Form(starts="command", values="-p", files="-f", switches="-e"),
    "perf stat|record|trace": Form(
        starts="command", values="-e -F -p -r", files="-o", switches="-a -d -g"
    ),
    "doppler|op|infisical|dotenvx|devbox run": Form(starts="command", files="-f --env-file"),
    "volta run": Form(starts="command", values="--node --npm --pnpm --yarn"),
    "hook-bridge work run": Form(starts="command", values="--role --name", switches="--preflight"),
    "hook-bridge work audit": CHECK,
    "aws-vault|chamber exec": Form(starts="command", skip=1, text=1),
    "fnm exec": Form(starts="command", values="--using"),
    "corepack": Form(starts="command"),
    "gdb|lldb": Form(hides="--args -ex --eval-command -o --one-line", style="word"),
    "cargo watch": Form(SERVICE, starts="hidden"),
    "sops exec-env|exec-file": Form(starts="hidden"),
    "nvm exec": Form(starts="hidden"),
    "dotenv": Form(starts="command", files="-e -f", values="-v -c"),
    "uvx": _UV_RUN,
    "uv run": _UV_RUN,
    "uv tool run": _UV_RUN,
    "npx|bunx|pnpx": _RUN_PACKAGE,
    "npm|pnpm|yarn exec|dlx": _RUN_PACKAGE,
    "npm|bun x": _RUN_PACKAGE,
    "pipx|poetry|pipenv|pdm|rye|pixi|dotenv run": _RUN_PACKAGE,
    "bundle|rbenv|pyenv|asdf|composer exec": Form(starts="command"),
    "conda|mamba|micromamba run": Form(
        starts="command",
        values="-n --name -p --prefix",
        folder="--cwd",
        switches="--no-capture-output --live-stream",
    ),
    "rustup run": Form(starts="command", skip=1, text=1),
    "direnv exec": Form(starts="command", skip=1),
    "mise": Form(folder="-C --cd", values="-E --env -j --jobs", switches="-q --quiet -y --yes -v"),
    "mise exec|x": Form(
        starts="command",
        skip=UP_TO_DASHES,
        text=ALL,
        script="-c --command",
        switches="--raw --fresh-env --no-prepare",
    ),
    "rtk": Form(starts="command", switches="-v --verbose -u --ultra-compact --skip-env"),
    "rtk proxy": Form(starts="command"),
    "rtk err|test|summary": Form(starts="line"),
    "rtk run": Form(starts="line", script="-c --command"),
    "rtk read|smart|json|log|deps": Form(values="-l --level -m --max-lines --tail-lines -d"),
    "rtk gain|discover|session|config|init|env|rewrite|verify": Form(text=ALL),
    "rtk lint": Form(CHECK, when={"--fix": WRITE}),
    "rtk format": Form(WRITE, when={"--check": CHECK}),
    "nix develop|shell": Form(hides="-c --command"),
}
