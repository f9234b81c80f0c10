"""Says whether one name, path or number is made as its place leads one to expect."""

import re

from hook_bridge_work.record.redaction.expected import Expected
from hook_bridge_work.record.redaction.vocabulary import is_common, is_compound

_VERSION = r"v?\d{1,4}(?:\.[\dx*]{1,9}){1,2}(?:[-+.]?[a-z]{1,8}[.-]?\d{0,8}){0,2}"
"""With four parts it would be an address, as in `user/password@10.0.0.5`."""
_PACKAGE = r"[a-z][a-z\d]{0,24}+(?:[._/-][a-z\d]{1,24}+){0,6}+"
_ALONE = (
    # A package or an image with its version.
    rf"@?{_PACKAGE}(?:\[[a-z\d,_-]++\])?(?:[=<>~!]=|@[\^~]?|[<>]){_VERSION}(?:,<=?[\d.]++)?",
    rf"@?{_PACKAGE}(?:\[[a-z,_-]++\]|@(?:latest|next)|:(?:latest|stable|alpine|{_VERSION}(?:-[a-z\d.]{{1,12}})*+))",
    rf"(?:{_PACKAGE}:){{2}}{_VERSION}",
    # A class or a setting with its package, as `com.example.auth.Provider`.
    r"(?:com|org|io|net|androidx?|java|spark|spring|django|airflow)(?:\.[a-z][a-z\d_]{0,19}+)++"
    r"(?:\.(?:[A-Z]+[a-z]{1,14}+)++)?",
    # A range of commits, an address in memory, and one on a blockchain.
    r"(?:[a-f\d]{7,40}|HEAD|main)\.{2,3}(?:[a-f\d]{7,40}|HEAD|main)",
    r"0x(?:[a-f\d]{1,16}|[A-Fa-f\d]{40})",
    # A disk, and the mode of a file.
    r"/dev/[a-z]{2,7}\d{1,2}(?:[nps]\d{1,2}){1,2}|[ugoa]{1,3}[-+=][rwxXst]{1,4}",
)
FORMS = re.compile(
    rf"""(?<![^\s'"=,])(?:{"|".join(_ALONE)})(?![^\s'",])"""
    r"|arn:aws[\w:/.*+=-]*+|\bsha(?:256|384|512)[-.][\w+/=]{28,}|\b\d\d?\.\d\d?\.\d{6,9}\b"
)
"""The forms that explain themselves in any place, since nobody makes a password so."""

_IN_A_PATH = Expected(names=True, ids=True)
_IN_A_FILE = _IN_A_PATH._replace(mixed=12)
_HUMP = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_ATOM = re.compile(r"[^\W_]+")
_SHORT = re.compile(
    r"[a-z]{1,3}\d{0,2}|[KMGT]iB|[A-Z]{1,3}\d{0,4}|[A-Z][a-z]{1,2}|[a-z][A-Z]|[a-z]\d{1,4}|\d{1,5}|\d{1,2}0{3,}"
    r"|\d{1,4}(?:[a-zA-Z]{1,2}|[KMG]iB|min|days?)\d{0,2}|\d{1,4}x\d{1,4}|X+"
    r"|v\d[a-z]|u?int(?:128|256)|cu\d{3}|131072|262144|524288|1048576|2097152|4194304|8388608|16777216"
    r"|20\d\d[01]\d[0-3]\d(?:T?[0-2]\d[0-5]\d(?:\d\d)?Z?)?|1[5-9]\d{8}(?:\d{3})?|\d\dT\d\d|\d{1,6}Z"
)
_ID = re.compile(r"[a-f\d]+|[A-F\d]+")
_RARE_WORD = re.compile(r"[^\W\d_][^\W\dA-Z_]{3,10}|[A-Z]{4,8}")
SHORT_HASH = re.compile(r"(?![a-f]*+\d*+$)[a-f\d]{7,12}")
_UUID = re.compile(r"(?i)[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}")
_IN_HUMPS = re.compile(r"(?:[a-z]+|[A-Z]+(?![a-z])|(?=[A-Z]))(?:[A-Z]+[a-z]{2,}+)*+[A-Z]*+")
_DRESSED_UP = re.compile(
    r"^[A-Z][a-z]{3,}[@#$%*_.-]?\d+\W*$|[A-Za-z\d][!#^][A-Za-z\d]*\d|\d[A-Za-z]*[!#]$|\w[$@]{2}"
    r"|[A-Za-z][@$*]\d{3,}(?!\w|\.\d)|^(?i:pass[a-z]*|secret|admin|root)\d+$"
)
_FILE_OR_HOST = re.compile(
    r"\.(?:[a-z][a-z\d]{0,2}|json|ya?ml|toml|html|lock|java|conf|scss|less|jpeg|webp|webm|dart|test"
    r"|xlsx|docx|pptx|[aw]sgi|wasm|dump|diff|patch|spec|orig|info|sock|bash|plist|cloud|local|internal|proto|swift|scala|svelte|gradle|service|properties"
    r"|csproj|gemspec|ipynb|jsonl|graphql|sqlite3?|parquet|config|example|tfvars|tfstate|keystore"
    r"|ndjson|avro|onnx|ckpt|gguf|safetensors|xcodeproj|xcworkspace|xcarchive|xcresult|prisma|liquid|mobileprovision|entitlements|keytab|slurm|astro|xhtml|jinja|woff2|nupkg|storyboard)$"
)
_PATH = re.compile(
    r"(?:[~.]{0,2}|\$\w*)[/\\]|\.[a-z]|[\w.*-]+/(?:$|\*|[\w./-]*\.[a-z]{2,12}$)|\w+\.[a-z]{2,4}[./]\w*/"
)
_IDENTIFIER = re.compile(r"(?<![\w-])[A-Za-z]++(?:[_-]++[A-Za-z]++)*+(?!\w)")
_POD = re.compile(
    r"(?<=[a-z])(?:-[b-df-hj-np-tv-z2-9]{8,10})?-[b-df-hj-np-tv-z2-9]{5}(?=$|\.)|^[a-z]{1,12}-0[a-f\d]{16}$"
)
_REPOSITORY = re.compile(
    r"(?:[a-z\d]{3,6}\.io|(?:github|gitlab|amazonaws)\.com|(?:google\.)?golang\.org"
    r"|gopkg\.in|go\.uber\.org)/|@[a-z-]+/[a-z]"
)
_SCALE = re.compile(r"@[234]x(?=\.)")
_USER = re.compile(r"[a-z.+-]{1,30}")


def looks_like_a_file(text: str) -> bool:
    return bool(_PATH.match(text) or _FILE_OR_HOST.search(text))


def is_explained(field: str, expected: Expected) -> bool:
    if is_made_as(field, expected):
        return True
    if not expected.paths:
        return False
    if _PATH.match(field) or _REPOSITORY.match(field):
        return is_made_as(field, _IN_A_FILE if _FILE_OR_HOST.search(field) else _IN_A_PATH)
    if _FILE_OR_HOST.search(field):  # a host does not explain what stands before it
        user, _, rest = _SCALE.sub("", field).rpartition("@")
        of_user = expected._replace(names=expected.names or bool(_USER.fullmatch(user)))
        return is_made_as(user, of_user) and is_made_as(rest, _IN_A_FILE)
    return False


def is_made_as(field: str, expected: Expected) -> bool:
    if expected is not _IN_A_PATH and not expected.mixed and _DRESSED_UP.search(field[:200]):
        return False
    if len(field) >= 36 and _UUID.search(field):
        if not expected.ids:
            return False
        field = _UUID.sub("", field)
    if expected.identifiers:
        field = _IDENTIFIER.sub(_unless_mostly_common, _POD.sub("", field))
    return all(_is_plain_enough(part, expected) for part in field.split("/"))


def _is_plain_enough(part: str, expected: Expected) -> bool:
    """Several rare words together may be a passphrase."""
    rare = [atom for atom in _ATOM.findall(part) if not _is_plain(atom, expected)]
    if len(rare) == 1 and expected.words:
        return bool(_RARE_WORD.fullmatch(rare[0]) or SHORT_HASH.fullmatch(rare[0]))
    return not rare


def _unless_mostly_common(identifier: re.Match[str]) -> str:
    """An identifier, or nothing if its words explain it."""
    words = _HUMP.findall(identifier[0])
    rare = [word for word in words if not is_common(word.lower())]
    long = [word for word in rare if len(word) > 3]
    # A random string is full of words of one or two letters, so those explain no long one.
    telling = [word for word in words if len(word) > 2 and word not in rare]
    is_mostly_common = len(long) <= len(telling) and len(words) - len(rare) >= len(words) / 3
    is_wordlike = len(identifier[0]) >= 3 * len(words) and all(len(word) < 12 for word in long)
    return "" if is_mostly_common and is_wordlike else identifier[0]


def _is_plain(atom: str, expected: Expected) -> bool:
    """Judge one run of letters and digits."""
    if len(atom) <= expected.mixed or is_common(atom.lower()) or _SHORT.fullmatch(atom):
        return True
    if expected.ids and _ID.fullmatch(atom):
        return True
    if expected.identifiers and is_compound(atom.lower()):
        return True
    if not atom.isascii():
        return expected.names or (atom.isalpha() and not atom.lower().islower())
    letters = atom.rstrip("0123456789")
    digits = len(atom) - len(letters)
    humps = _HUMP.findall(letters)
    long = [hump.lower() for hump in humps if len(hump) > 3]
    is_wordlike = len(letters) >= 3 * len(humps)
    may_be_numbered = (expected.identifiers or expected.names) and len(humps) == 1
    if long and is_wordlike and digits <= 2 * may_be_numbered and all(map(is_common, long)):
        return True
    if (
        not expected.names
        or (digits and expected is not _IN_A_PATH)
        or max(map(len, humps), default=99) > 24
    ):
        return False
    return bool(_IN_HUMPS.fullmatch(letters)) and is_wordlike
