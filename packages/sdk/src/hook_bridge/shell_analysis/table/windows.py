"""The built-ins of cmd, and the programs that come with Windows.

`win:find` is Windows' own program of a name that another program has elsewhere.
"""

from typing import Any

from hook_bridge._access import DELETES, NAMES, READS, WRITES
from hook_bridge._generated.shell import Work
from hook_bridge.shell_analysis.forms import (
    ALL,
    BUILD,
    INSTALL,
    NETWORK,
    READ,
    SERVICE,
    TEST,
    UNKNOWN,
    WRITE,
    Form,
    Use,
)

BUILT_INS = (
    *("cd", "chdir", "cls", "copy", "date", "del", "dir", "echo", "erase", "exit", "goto", "md"),
    *("mkdir", "mklink", "move", "path", "pause", "popd", "pushd", "rd", "ren", "rename", "rmdir"),
    *("set", "setlocal", "endlocal", "start", "time", "title", "type", "ver", "vol"),
)
ALSO_GNU = ("fc", "find", "more", "netstat", "shutdown", "sort", "timeout", "tree", "whoami")
ALSO_ELSEWHERE = (
    *("cmd", "powershell", "pwsh", "wsl", "route", "dotnet", "code"),
    *("winget", "choco", "scoop"),
)  # fmt: skip
USUAL_NAME = {"chdir": "cd", "erase": "del", "mkdir": "md", "rmdir": "rd", "rename": "ren"}
"""The built-ins that have two names."""


def _program(work: Work = UNKNOWN, **fields: Any) -> Form:
    return Form(work, style="slash", **fields)


def _query(**fields: Any) -> Form:
    """A program that reads the state of this machine, or with `/s` of another."""
    return _program(READ, text=ALL, when={"/s": NETWORK}, **fields)


_ANY_READ = Form(READ, text=ALL)
_SHOWS = _program(READ, text=ALL)

FORMS: dict[str, Form | Work] = {
    # Shells
    "cmd": Form(READ, starts="cmd", style="none", text=ALL),
    "powershell|pwsh": Form(READ, starts="powershell", style="none", text=ALL),
    "wsl": Form(
        READ,
        starts="wsl",
        style="ordered",
        text=ALL,
        values="-d --distribution -u --user --cd --shell-type",
        switches="-e --exec -v --verbose -q --quiet --all --running",
        idle="-l --list --status --version --shutdown -t --terminate --unregister --install"
        " --update --export --import -s --set-default --set-version --set-default-version",
        when={
            "--shutdown -t --terminate": SERVICE,
            "--install --update": INSTALL,
            "-o --online": NETWORK,
            "--unregister --export --import -s --set-default --set-version"
            " --set-default-version": UNKNOWN,
        },
    ),
    "win:start": Form(SERVICE, starts="start", style="none", text=ALL),
    "gsudo": Form(starts="command"),
    "forfiles": Form(
        READ, starts="forfiles", style="slash", text=ALL, values="/m /c /d", files="/p"
    ),
    "runas|mshta|rundll32|psexec|doskey|conhost|wt": Form(starts="hidden"),
    # The built-ins
    "win:cd|win:pushd|win:dir|win:type|win:more|win:tree|win:fc|comp": _program(
        READ, clusters=True
    ),
    "win:popd|win:set|win:exit|win:timeout|cls|ver|vol|pause|title|setlocal|endlocal|chcp"
    "|throw": _SHOWS,
    "win:echo": Form(READ, text=ALL, style="none"),
    "win:date|win:time|win:path": _program(READ, text=ALL, beyond=(0, UNKNOWN)),
    "del|rd|md|ren|copy|move|mklink|xcopy": _program(WRITE, clusters=True),
    # Files
    "win:find": _program(READ, text=1),
    "findstr": _program(READ, text=1, text_unless="/c /g", values="/c /d /a", files="/g /f"),
    "where": _program(READ, text=ALL, files="/r"),
    "win:sort": _program(
        READ,
        files="/o /output",
        only="/r /reverse /unique /c /l /m /rec /o",
        when={"/o /output": WRITE},
    ),
    "robocopy": _program(
        WRITE,
        files="/log /log+ /unilog /unilog+ /save /job",
        when={"/log /log+ /unilog /unilog+ /save /job /reg": WRITE, "/l": READ},
    ),
    "icacls|cacls": _program(
        READ,
        values="/grant /deny /remove /setowner /setintegritylevel /findsid",
        files="/save /restore",
        only="/t /c /l /q /verify /findsid",
        when={
            "/grant /deny /remove /setowner /reset /inheritance /restore /save /g /p /d /r"
            " /setintegritylevel /substitute": WRITE
        },
    ),
    "takeown": _program(WRITE, files="/f", values="/d /s /u /p"),
    "attrib": _program(READ, only="/s /d /l", quirk="attributes"),
    "compact|cipher|sdelete|sdelete64|makecab": _program(WRITE),
    "certutil": _program(
        when={"/urlcache": NETWORK, "/decode /encode /decodehex": WRITE, "/hashfile": READ}
    ),
    # Processes, services and settings
    "tasklist|systeminfo|driverquery|getmac": _query(values="/fi /fo /s /u /p"),
    "win:whoami|win:netstat|winver": _SHOWS,
    "ipconfig|quser|qwinsta": _program(
        READ,
        text=ALL,
        only="/all /displaydns /allcompartments",
        when={
            "/release /release6 /renew /renew6 /flushdns /registerdns /setclassid /setclassid6"
            " /server": NETWORK
        },
    ),
    "taskkill|tskill": _program(SERVICE, text=ALL, values="/im /pid /fi /s /u /p"),
    "win:shutdown|logoff|iisreset": _program(SERVICE, text=ALL, values="/t /c /m /d"),
    "sc": _program(SERVICE, text=ALL),
    "sc start|stop|pause|continue|create|delete|config|failure|description": _program(
        SERVICE, text=ALL
    ),
    "sc query|queryex|qc|qdescription|qfailure": _SHOWS,
    "net": _program(text=ALL),
    "net start|stop": _program(SERVICE, text=ALL, bare=READ),
    "net user|localgroup": _program(READ, text=ALL, beyond=(1, UNKNOWN), only=""),
    "net share|use|accounts|session": _program(READ, text=ALL, beyond=(0, UNKNOWN), only=""),
    "reg": _program(text=ALL, values="/v /t /d"),
    "reg query": _program(READ, text=ALL, values="/v /f /t"),
    "reg add|delete|copy": _program(text=ALL),
    "reg export|save": _program(WRITE, text=1),
    "reg import": _program(),
    "schtasks": _program(
        SERVICE,
        text=ALL,
        starts="task",
        values="/tn /tr /sc /st /fo /ru /rp /s /u /p /mo",
        when={"/create /delete /change /run /end": SERVICE, "/s": NETWORK, "/query": READ},
    ),
    "wmic": _program(text=ALL, quirk="wmic", hides_if=r"(?i)^create$|\.xsl"),
    "netsh": _program(text=ALL, quirk="netsh"),
    "powercfg": _program(READ, text=ALL, only="/l /list /q /query /getactivescheme /a"),
    "wevtutil": _program(text=ALL),
    "wevtutil qe|el|gl|gli": _program(READ, text=ALL, when={"/r /remote": NETWORK, "/sbm": WRITE}),
    "cmdkey": _program(READ, text=ALL, only="/list"),
    "route print": Form(READ, text=ALL),
    "query user|session|process": _program(READ, text=ALL, when={"/server": NETWORK}),
    "gpresult": _program(READ, text=ALL, values="/scope", only="/r /v /z /scope"),
    "assoc|ftype": _program(READ, text=ALL, quirk="settings"),
    "bcdedit": _program(READ, text=ALL, only="/enum /v"),
    "vssadmin list": _SHOWS,
    "fsutil fsinfo": _SHOWS,
    "fsutil behavior|dirty query": _SHOWS,
    "setx|format|diskpart|vssadmin|wbadmin|sfc|chkdsk|dism|manage-bde|fsutil|subst|clip"
    "|explorer|regsvr32|gpupdate": _program(text=ALL),
    "tracert|pathping|bitsadmin": _program(NETWORK, text=ALL),
    # Tools
    "code|notepad": UNKNOWN,
    "dotnet nuget list": Form(READ, text=ALL),
    "msiexec": _program(INSTALL),
    "vswhere": _ANY_READ,
    "dumpbin": _program(READ, files="/out", when={"/out": WRITE}),
    "cl|nmake|devenv|rc|iscc|makensis": _program(BUILD),
    "mstest": _program(TEST),
    "winget list|search|show|source": Form(NETWORK, text=ALL),
    "choco search|info|outdated": Form(NETWORK, text=ALL),
    "choco|scoop list": Form(READ, text=ALL, when={"-s --source": NETWORK}),
}

USES: dict[str, Use] = {
    "win:cd|win:pushd|win:dir|win:tree": Use(NAMES),
    "where": Use(NAMES, flags={"/r": NAMES}),
    "forfiles": Use(flags={"/p": NAMES}),
    "del": Use(DELETES, rule="descend"),
    "rd|sdelete|sdelete64": Use(DELETES),
    "md|attrib|compact": Use(WRITES),
    "mklink": Use(takes=(WRITES, NAMES)),
    "icacls|cacls": Use(takes=(WRITES,), flags={"/save": WRITES}),
    "takeown": Use(flags={"/f": WRITES}),
    "copy|xcopy": Use(READS, rule="destination"),
    "move": Use(DELETES, rule="destination"),
    "ren": Use(DELETES, rule="rename"),
    "robocopy": Use(rule="robocopy", flags={"/log /log+ /unilog /unilog+ /save": WRITES}),
    "findstr": Use(rule="descend"),
    "win:sort": Use(flags={"/o /output": WRITES}),
    "reg export|save": Use(WRITES),
    "certutil": Use(last=WRITES, when={"/hashfile": Use(takes=(READS,))}),
    "dumpbin": Use(flags={"/out": WRITES}),
}
