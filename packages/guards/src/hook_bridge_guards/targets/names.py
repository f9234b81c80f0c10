"""What the name of a file, a database, a resource or a host says: scratch, or production."""

from collections.abc import Iterable

from hook_bridge_guards.regex import Regex

_WORD = Regex(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_TEMPORARY = frozenset({"tmp", "temp", "scratch", "throwaway", "ephemeral"})
_THROWAWAY = _TEMPORARY | {"test", "tests", "testing", "testdb", "pytest", "fixture", "fixtures"}
_OF_ONE_RUN = Regex(r"(?i)(?<![a-z\d])(e2e|(pr|ci|preview|review)[-_]\d+)(?![a-z])|_ci$")
_PRODUCTION = frozenset({"prod", "production", "prd", "live", "backup", "backups"})
_LOOPBACK = Regex(r"(\w+://)?([\w.-]+\.)?(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])([:/]|$)")
_MADE_BY_TOOLS = Regex(
    r"(^|/)(node_modules|__pycache__|\.(\w+[_-])?cache|\.(next|nuxt|turbo|tox|nox|venv|svelte-kit)"
    r"|\.DS_Store|Thumbs\.db|[^/]*\.(py[co]|egg-info))(/|$)"
)
_BUILD_OUTPUT = Regex(
    r"(?i)(^|/)\.?(build|dist|out|target|obj|coverage|htmlcov|generated|te?mp|scratch|caches?|venv)"
    r"(/|$)|\.(te?mp|orig|rej|swp|pid|sock|lock|o|class)$"
)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def words_of(name: str) -> list[str]:
    """The words of `delete-stack`, `pg:reset`, or `DeleteDBInstance`, in lower case."""
    return [word.lower() for word in _WORD.findall(name)]


def says_temporary(name: str) -> bool:
    return not _TEMPORARY.isdisjoint(words_of(name))


def is_throwaway(name: str) -> bool:
    """Whether the name is that of a scratch or test thing, such as `shop_test` or `pr-12`."""
    says_so = not _THROWAWAY.isdisjoint(words_of(name)) or _OF_ONE_RUN.search(name)
    return bool(says_so) and not says_production(name)


def are_throwaway(names: Iterable[str]) -> bool:
    """Whether there are names, and each is that of a scratch or test thing."""
    return {is_throwaway(name) for name in names} == {True}


def points_to_throwaway(words: Iterable[str]) -> bool:
    """Whether one of the words that name a single place says test, and none says production."""
    words = list(words)
    return any(map(is_throwaway, words)) and not any(map(says_production, words))


def says_production(name: str) -> bool:
    """Whether the name is that of something live, or of a backup."""
    return not _PRODUCTION.isdisjoint(words_of(name))


def is_loopback(address: str) -> bool:
    """Whether a URL or an image's name points to this machine."""
    return bool(_LOOPBACK.match(address[:300]))


def is_made_by_tools(path: str) -> bool:
    """Whether the path has a name that only tools use, such as `node_modules`."""
    return bool(_MADE_BY_TOOLS.search(path))


def looks_like_build_output(path: str) -> bool:
    """Whether the path has a name that usually means build output or leftovers."""
    return is_made_by_tools(path) or bool(_BUILD_OUTPUT.search(path))
