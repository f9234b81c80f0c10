"""Finds the words that could be credentials, because nothing else explains them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hook_bridge_work.record.redaction.marks import MASKS
from hook_bridge_work.record.redaction.vocabulary import WORDS, is_common, is_compound

Span = tuple[int, int]


class Expected(NamedTuple):
    """What a place in a command explains, besides common words, paths, hosts and small numbers."""

    names: bool = False
    """Any name made of words, as of a file, a branch or a package."""
    ids: bool = False
    """Hashes, UUIDs and long numbers."""
    identifiers: bool = False
    """Names such as `apply_discount`, of which at least half the words are common."""
    paths: bool = True
    """Anything that looks like a path. A script for `sed` may look so too."""

    def without_names(self) -> "Expected":
        return self._replace(names=False, ids=False)


NOTHING = Expected()
_IN_A_PATH = Expected(names=True, ids=True)

_CHUNK = re.compile(r"""[^\s'"`]+""")
_FIELD = re.compile(r"[^=,;:(){}\[\]<>|&?]+")
_ATOM = re.compile(r"[^\W_]+")
_HUMP = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_ESCAPE = re.compile(r"(?<!\\)\\++(?:[bnrt]|033|x1b)|%[23][\dA-F]")
_WINDOWS_PATH = re.compile(r"(?:[A-Za-z]:|[.~%]|\$env:\w+)\\|^[\w.-]+(?:\\[\w.*-]+)+\.\w{1,6}$")
_VARIABLE = re.compile(r"\$(?:env:)?(?:\{[#!]?\w+|[A-Z_][A-Z\d_]*+(?![a-z]))")
_SHORT = re.compile(
    r"[a-z]{1,3}\d{0,2}|[A-Z]{1,3}\d{0,4}|[A-Z][a-z]{1,2}|[a-z][A-Z]|[a-z]\d{1,4}|\d{1,5}|\d{1,2}0{3,}"
    r"|\d{1,4}(?:[a-zA-Z]{1,2}|[KMG]iB|min|days?)\d{0,2}|\d{1,4}x\d{1,4}|20\d\d[01]\d[0-3]\d|X+"
)
_ID = re.compile(r"[a-f\d]+|[A-F\d]+")
_UUID = re.compile(r"(?i)[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}")
_IN_HUMPS = re.compile(r"(?:[a-z]+|[A-Z]+(?![a-z])|(?=[A-Z]))(?:[A-Z]+[a-z]{2,}+)*+[A-Z]*+")
_DRESSED_UP = re.compile(
    r"^[A-Z][a-z]{3,}[@#$%*_.-]?\d+\W*$|[A-Za-z\d][!#^][A-Za-z\d]*\d|\d[A-Za-z]*[!#]$|\w[$@]{2}"
    r"|[A-Za-z][@$*]\d{3,}(?!\w|\.\d)|^(?i:pass[a-z]*|secret|admin|root)\d+$"
)
_LONG_FLAG = re.compile(r"--\d?[a-z][a-z\d]*+(?:[-._][a-z\d]++|[A-Z][a-z]++)*+")
_CLUSTER = re.compile(r"-(?:[A-Za-z]{1,5}|[A-Za-z]{0,3}\d{1,5}[A-Za-z]?)")
_FILE_OR_HOST = re.compile(
    r"\.(?:[a-z][a-z\d]{0,2}|json|ya?ml|toml|html|lock|java|conf|scss|less|jpeg|webp|webm|dart|test"
    r"|xlsx|docx|pptx|[aw]sgi|wasm|dump|diff|patch|spec|orig|info|sock|bash|plist|cloud|local|internal|proto|swift|scala|svelte|gradle|service|properties"
    r"|csproj|gemspec|ipynb|jsonl|graphql|sqlite3?|parquet|config|example|tfvars|tfstate|keystore)$"
)
_PATH = re.compile(r"(?:[~.]{0,2}|\$\w*)[/\\]|\.[a-z]|[\w.*-]+/(?:$|\*)")
_NAMES_AN_ID = re.compile(
    r"(?i)(?:sha\d*|commit|rev|revision|ref|digest|checksum|version|(?:^-*|(?:run|job|user|order|build)[_-])p?ids?"
    r"|size|count|limit|timeout|port|arn:.{0,40})$"
)
_NAMES_A_THING = re.compile(
    r"(?i)(?:name|namespace|author|user|owner|package|project|profile|model|image|branch|host"
    r"|bucket|table|database|cluster|context|service|target|format|filter|dir|file|output|label"
    r"|repo|features|scheme)$"
)
_IDENTIFIER = re.compile(r"(?<![\w-])[A-Za-z]++(?:[_-]++[A-Za-z]++)*+(?!\w)")
_POD = re.compile(
    r"(?<=[a-z])(?:-[b-df-hj-np-tv-z2-9]{8,10})?-[b-df-hj-np-tv-z2-9]{5}$|^i-0\w{16}$"
)
_REPOSITORY = re.compile(r"(?:(?:ghcr|docker|quay|gcr)\.io|(?:github|gitlab)\.com)/|@[a-z-]+/[a-z]")
_URL = re.compile(r"[a-z][a-z\d+.-]{1,20}://(?:[^?#]{0,300}@(?=[a-z][\w-]*+[.:]))?([\w.-]*)")
_USER = re.compile(r"[a-z.+-]{1,30}")
_SEGMENT = re.compile(r"[^/]+")
_NUMBERS = re.compile(r"^[\d.-]{1,12}(?![\w-])|%[\dA-F]{2}")
_CODE_HOST = re.compile(r"(?:^|\.)(?:github|githubusercontent|gitlab|bitbucket|pypi|npmjs)\.\w+$")
_NEXT_SETTING = re.compile(
    r"[&,;](?=[A-Za-z_][a-z_.-]{2,}=)|@(?=[a-z][\w-]*+\.\w|\d+\.\d+\.|tcp\()"
)


def unexplained(text: str, expected: Expected) -> Iterator[Span]:
    """Where the text has something that could be a credential."""
    if "[" in text:
        text = MASKS.sub(_blank, text)
    if ("\\" in text or "%" in text) and not _WINDOWS_PATH.search(text):
        text = _ESCAPE.sub(_blank, text)
    if "$" in text:
        text = _VARIABLE.sub(lambda found: "$".ljust(len(found[0]), "_"), text)
    for chunk in _CHUNK.finditer(text):
        if chunk[0] not in WORDS:
            for start, end in _in_chunk(chunk[0], expected):
                yield chunk.start() + start, chunk.start() + end


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def expected_after(name: str, otherwise: Expected) -> Expected:
    """What the name of a flag or a setting explains of its value, as `--commit` does a hash."""
    names, ids = bool(_NAMES_A_THING.search(name[-20:])), bool(_NAMES_AN_ID.search(name[-50:]))
    return otherwise._replace(names=names or otherwise.names, ids=ids or otherwise.ids)


def is_file(text: str) -> bool:
    """Whether a text is plainly the name of a file."""
    looks_so = _PATH.match(text) or _FILE_OR_HOST.search(text)
    return bool(looks_so) and " " not in text and not any(unexplained(text, NOTHING))


def random_in_url(url: str) -> Iterator[Span]:
    """As `unexplained`, but the path of a page may have any words and numbers."""
    found = _URL.match(url)
    path_end = len(url.partition("?")[0].partition("#")[0])
    if found and not _CODE_HOST.search(found[1]):
        for segment in _SEGMENT.finditer(url, found.end(), path_end):
            if not _is_made_as(_NUMBERS.sub("", segment[0]), Expected(names=True)):
                yield segment.span()
    for start, end in unexplained(url[path_end:], NOTHING):
        yield path_end + start, path_end + end


def _in_chunk(chunk: str, expected: Expected) -> Iterator[Span]:
    """A password may hold any punctuation, so a mask runs on to where something else starts."""
    done = sure_up_to = 0
    url = _URL.search(chunk) if "://" in chunk else None
    for field in _FIELD.finditer(chunk):
        start, text = field.start(), field[0]
        if start < done:
            continue
        here = expected
        before = chunk[max(start - 50, 0) : start]
        if before.endswith("="):
            here = expected_after(before[:-1], expected.without_names())
        elif before.endswith("::"):  # a test or a member
            here = expected._replace(names=True)
        elif before.endswith(":"):  # not by `expected_after`, or `user:` would explain a password
            here = expected._replace(names=False, ids=bool(_NAMES_AN_ID.search(before[:-1])))
        elif before.endswith((",", "[", "(")):
            here = expected.without_names()
        elif chunk.startswith(":/", field.end()):  # a host
            here = expected._replace(names=True)
        if url and start >= url.start():
            skip = _explained_of_url(field, url)
        else:
            skip = _explained_of(text, here)
        if skip is None:
            if len(text) > 3 or text.lower() in WORDS or not start:
                sure_up_to = field.end() + 1
            continue
        following = _NEXT_SETTING.search(chunk, start + skip + 1)
        done = following.start() if following else len(chunk.rstrip("),;"))
        yield start + skip if skip else min(start, sure_up_to), done
        sure_up_to = done + 1


def _explained_of_url(field: re.Match[str], url: re.Match[str]) -> int | None:
    """The path of a URL is no file's: that of a webhook is its credential."""
    is_code = bool(_CODE_HOST.search(url[1]))
    is_path = field.string.find("?", url.end(), min(field.start(), url.end() + 2000)) < 0
    at = sure_up_to = 0
    for segment in field[0].split("/"):
        is_host = field.start() + at < url.end() and field.start() + at + len(segment) >= url.end()
        is_in_repository = is_code and is_path and field.start() + at > url.end()
        expected = _IN_A_PATH if is_in_repository else Expected(names=is_host, identifiers=is_path)
        if not _is_made_as(segment, expected):
            return sure_up_to
        at += len(segment) + 1
        if is_host or (not segment and at <= 2) or is_common(segment):
            sure_up_to = at
    return None


def _explained_of(field: str, expected: Expected) -> int | None:
    """None if the whole field is explained. Otherwise, how much of its start may stay."""
    if field[0] == "-":
        if _CLUSTER.fullmatch(field) or (len(field) < 60 and _LONG_FLAG.fullmatch(field)):
            return None
        is_attached = field[1:2] != "p" and _is_explained(field[2:], expected)
        return None if is_attached or _is_explained(field[1:], NOTHING) else 2
    return None if _is_explained(field, expected) else 0


def _is_explained(field: str, expected: Expected) -> bool:
    if not expected.paths:
        return _is_made_as(field, expected)
    if _PATH.match(field) or _REPOSITORY.match(field):
        return _is_made_as(field, _IN_A_PATH)
    if _FILE_OR_HOST.search(field):
        user, _, rest = field.rpartition("@")  # a host does not explain what stands before it
        of_user = expected._replace(names=expected.names or bool(_USER.fullmatch(user)))
        return _is_made_as(user, of_user) and _is_made_as(rest, _IN_A_PATH)
    return _is_made_as(field, expected)


def _is_made_as(field: str, expected: Expected) -> bool:
    if expected is not _IN_A_PATH and _DRESSED_UP.search(field[:200]):
        return False
    if len(field) >= 36 and _UUID.search(field):
        if not expected.ids:
            return False
        field = _UUID.sub("", field)
    if expected.identifiers:
        field = _IDENTIFIER.sub(_unless_mostly_common, _POD.sub("", field))
    return all(_is_plain(atom, expected) for atom in _ATOM.findall(field))


def _unless_mostly_common(identifier: re.Match[str]) -> str:
    """An identifier, or nothing if its words explain it."""
    words = _HUMP.findall(identifier[0])
    rare = [word for word in words if not is_common(word.lower())]
    long = [word for word in rare if len(word) > 3]
    is_mostly_common = len(long) <= len(words) - len(rare) >= len(words) / 3
    is_wordlike = len(identifier[0]) >= 3 * len(words) and all(len(word) < 12 for word in long)
    return "" if is_mostly_common and is_wordlike else identifier[0]


def _is_plain(atom: str, expected: Expected) -> bool:
    """Judge one run of letters and digits."""
    if is_common(atom.lower()) or _SHORT.fullmatch(atom):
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
