"""The types and methods of .NET that PowerShell lines use. All names are in lower case."""

import re

from hook_bridge._access import DELETES, NAMES, READS, WRITES
from hook_bridge._generated.shell import Work
from hook_bridge.shell_analysis.forms import ALL, NETWORK, READ, SERVICE, UNKNOWN, WRITE, Form, Use


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def type_name(written: str) -> str:
    return written.lower().removeprefix("system.")


def constructor(written: str) -> str:
    return f"[{type_name(written)}]::new"


class _Pattern:
    """A pattern that is compiled on use, since no POSIX line needs it."""

    def __init__(self, source: str) -> None:
        self._source = source

    def fullmatch(self, text: str) -> bool:
        return bool(re.fullmatch(self._source, text))

    def search(self, text: str) -> bool:
        return bool(re.search(self._source, text))


_VALUES = (
    r"string|char|bool(ean)?|s?byte|u?int(16|32|64)?|u?long|u?short|float|single|double|decimal"
    r"|bigint|datetime(offset)?|timespan|timezoneinfo|guid|version|semver|uri|regex|array|enum"
    r"|math|convert|bitconverter|random|object|void|switch|ordered|hashtable|psobject|ipaddress"
    r"|pscustomobject|pscredential|securestring|cultureinfo|string(compar\w+|splitoptions)"
    r"|(text|collections|globalization|linq|numerics)\.[\w.`]+|net\.(ipaddress|webutility)"
    r"|net\.securityprotocoltype|web\.httputility|diagnostics\.stopwatch|io\.memorystream"
    r"|io\.stringreader"
    r"|security\.(principal\.\w+|cryptography\.(sha\d+|md5)\w*)"
    r"|management\.automation\.(pscredential|psparser|language\.\w+)"
    r"|runtime\.interopservices\.runtimeinformation"
)
HARMLESS_TYPE = _Pattern(
    _VALUES + r"|xml|ref|scriptblock|io\.(file|directory|filesystem|drive)info|io\.fileattributes"
    r"|[\w.]*exception"
)
"""The types whose objects can be made with no effect."""
_WHOLLY_HARMLESS = _Pattern(_VALUES)
_HARMLESS_STATIC = _Pattern(
    r"io\.path::(?!gettempfilename)\w+|console::write(line)?|io\.driveinfo::getdrives"
    r"|environment::(getfolderpath|getlogicaldrives)|io\.directory::getcurrentdirectory"
    r"|net\.dns::gethostname|threading\.thread::sleep"
    r"|diagnostics\.(fileversioninfo::getversioninfo|process::get\w+)"
    r"|net\.networkinformation\.ipglobalproperties::get\w+"
    r"|microsoft\.win32\.registry::getvalue|reflection\.assemblyname::getassemblyname"
)


def is_harmless_static(owner: str, method: str) -> bool:
    return _WHOLLY_HARMLESS.fullmatch(owner) or _HARMLESS_STATIC.fullmatch(f"{owner}::{method}")


HARMLESS_TO_SET = _Pattern(
    r"(?i)^\[(system\.)?console\]::\w+encoding$|^\[(system\.)?net\.servicepointmanager\]::securityp"
    r"|^\$psstyle\.|^\$host\.ui\."
)
GIVE_TEXT = _set(
    "tostring trim trimstart trimend tolower toupper tolowerinvariant toupperinvariant substring"
    " padleft padright replace insert readalltext getstring split readtoend readline"
)
HARMLESS_ON_TEXT = _set("replace remove insert")
"""Other objects have methods of these names too. A file's `Replace` overwrites another file."""
PRINT_TEXT = _set("get-content gc cat type out-string git rg findstr split-path join-path")
HARMLESS_METHODS = (GIVE_TEXT - {"replace", "insert", "readalltext"}) | _set(
    "contains containskey containsvalue startswith endswith indexof lastindexof indexofany equals"
    " compareto tochararray toarray tolist normalize gettype gethashcode getenumerator where"
    " getbytes getbytecount getvalue getvaluenames getsubkeynames getnames getproperties"
    " getmethods getmembers getname getassemblies getfiles getdirectories enumeratefiles"
    " match matches ismatch nextmatch adddays addhours addminutes addseconds addmilliseconds"
    " addmonths addyears subtract touniversaltime tolocaltime toshortdatestring tolongdatestring"
    " toshorttimestring tounixtimeseconds tounixtimemilliseconds selectnodes selectsinglenode"
    " getattribute getelementsbytagname isinrole computehash"
    " trygetvalue item clone next dispose close"
    " hasflag getactivetcplisteners getactivetcpconnections"
)
CHANGE_A_COLLECTION = _set("add addrange append appendline enqueue dequeue push pop reverse sort")
HARMLESS_MEMBERS = HARMLESS_METHODS | _set(
    "name fullname basename extension length count path directoryname directory line linenumber"
    " filename matches groups value values key keys id processname source version definition"
    " lastwritetime creationtime owningprocess content properties psobject commandline status"
    " lastaccesstime displayname parent attributes mode target cpu starttime localport state text"
    " innertext include title message type size hash sum average maximum lines versioninfo"
)
"""What `ForEach-Object Name` may name, since it calls a method as readily as it gets a property."""
SURELY_TEXT = _Pattern(
    r"(?i)\.(fullname|name|basename|path|line|directoryname|value|content|extension|source)$"
    r"|^\$env:\w+$"
)

SPECIAL_FOLDERS = {
    "userprofile": ("USERPROFILE", ""),
    "applicationdata": ("APPDATA", ""),
    "localapplicationdata": ("LOCALAPPDATA", ""),
    "commonapplicationdata": ("PROGRAMDATA", ""),
    "programfiles": ("PROGRAMFILES", ""),
    "windows": ("WINDIR", ""),
    "system": ("WINDIR", "\\System32"),
    "startup": ("APPDATA", "\\Microsoft\\Windows\\Start Menu\\Programs\\Startup"),
    **dict.fromkeys(("desktop", "desktopdirectory"), ("USERPROFILE", "\\Desktop")),
    **dict.fromkeys(("mydocuments", "personal"), ("USERPROFILE", "\\Documents")),
    **{
        f"my{name.lower()}": ("USERPROFILE", f"\\{name}")
        for name in ("Pictures", "Music", "Videos")
    },
}
"""Where `GetFolderPath` usually points: a variable, and a path below that."""
PROFILE = "\\Documents\\PowerShell\\Microsoft.PowerShell_profile.ps1"

_FILE, _FOLDER = "[io.file]::", "[io.directory]::"


def _methods(owner: str, names: str) -> str:
    return "|".join(owner + name for name in names.split())


def _call(work: Work, text: int = 0) -> Form:
    return Form(work, style="none", text=text)


HOLD_A_PATH = ("[io.fileinfo]::new", "[io.directoryinfo]::new")
"""What these make stands for its file, as what `Get-Item` gives does."""
_READERS = _methods(_FILE, "readalltext readalllines readallbytes readlines openread opentext")
_READERS += "|[io.streamreader]::new|[io.compression.zipfile]::openread"
_ASKERS = "|".join(
    (
        *HOLD_A_PATH,
        _methods(_FILE, "exists getlastwritetime getcreationtime getattributes"),
        _methods(_FILE, "getlastwritetimeutc getcreationtimeutc getlastaccesstime"),
        _methods(_FOLDER, "enumeratefilesystementries getfilesystementries getparent"),
        _methods(_FOLDER, "exists getfiles getdirectories enumeratefiles enumeratedirectories"),
    )
)
_WRITERS = "|".join(
    (
        _methods(_FILE, "writealltext writealllines writeallbytes appendalltext appendalllines"),
        _methods(_FILE, "create createtext appendtext open openwrite setattributes"),
        _methods(_FILE, "setlastwritetime encrypt"),
        f"{_FOLDER}createdirectory|[io.streamwriter]::new|[io.filestream]::new",
        "[xml.xmlwriter]::create|[xml.xmltextwriter]::new",
    )
)
_REMOVERS = "|".join(
    (
        f"{_FILE}delete|{_FOLDER}delete|.delete",
        _methods("[microsoft.visualbasic.fileio.filesystem]::", "deletefile deletedirectory"),
    )
)
_MOVERS = f"{_FILE}move|{_FILE}replace|{_FOLDER}move|.moveto"
_COPIERS = f"{_FILE}copy|" + _methods(
    "[io.compression.zipfile]::", "createfromdirectory extracttodirectory"
)
# Objects other than files have methods of these names too, so their class of work is not known.
_OPEN_TO_WRITE = ".create|.createtext|.appendtext|.open|.openwrite|.encrypt"

FORMS: dict[str, Form | Work] = {
    f"{_READERS}|{_ASKERS}": _call(READ),
    f"{_WRITERS}|{_REMOVERS}|{_MOVERS}|{_COPIERS}|.save": _call(WRITE),
    _methods("[environment]::", "getenvironmentvariable getenvironmentvariables"): _call(READ, ALL),
    "[environment]::expandenvironmentvariables": _call(READ, ALL),
    "[environment]::setenvironmentvariable|.replace|.foreach": _call(UNKNOWN, ALL),
    f"{_OPEN_TO_WRITE}|.openread|.opentext|.copyto": _call(UNKNOWN),
    ".kill|.terminate|.closemainwindow": _call(SERVICE, ALL),
    ".downloadstring|.downloaddata|.uploadstring|.getasync|.getstringasync|.connect": _call(
        NETWORK, ALL
    ),
    ".deletefile|.deletefolder": _call(WRITE),
    ".downloadfile|.uploadfile": _call(NETWORK, 2),
    "[diagnostics.process]::start": Form(SERVICE, style="none", text=ALL, starts="process"),
    "[scriptblock]::create|[management.automation.scriptblock]::create|[powershell]::create"
    "|[diagnostics.processstartinfo]::new|[activator]::createinstance"
    "|[reflection.assembly]::load|.invoke|.invokereturnasis|.invokewithcontext|.invokescript"
    "|.invokemember|.begininvoke|.newscriptblock|.expandstring|.addscript|.run|.exec"
    "|.shellexecute|.getscriptblock": Form(style="none", text=ALL, starts="hidden"),
}
USES: dict[str, Use] = {
    _READERS: Use(takes=(READS,)),
    _ASKERS: Use(takes=(NAMES,)),
    _WRITERS: Use(takes=(WRITES,)),
    _REMOVERS: Use(takes=(DELETES,)),
    _MOVERS: Use(takes=(DELETES, WRITES)),
    f"{_COPIERS}|.copyto": Use(takes=(READS, WRITES)),
    _OPEN_TO_WRITE: Use(takes=(WRITES, READS)),
    ".deletefile|.deletefolder": Use(takes=(NAMES, DELETES)),
    ".save": Use(takes=(NAMES, WRITES)),
    ".downloadfile": Use(WRITES),
}
