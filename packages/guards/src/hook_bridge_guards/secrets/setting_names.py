"""Tells the names of variables and settings that hold a secret from those that do not."""

from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets.names import word_set, words_of

_SECRET_ENDING = Regex(
    r"(?:secret|token|passw(?:or)?d|passphrase|passcode|credential|(?:api|access|private|secret"
    r"|master|license|auth)key|connectionstring)s?\Z"
)
_SECRET_WORDS = word_set(
    "pass pwd pw pat key keys auth authorization bearer creds cookie salt pepper jwt dsn pin psk "
    "otp totp mnemonic webhook sk"
)
# These say how a secret is written down, or which one it is, as in `SECRET_KEY_BASE`.
_TRAILING = word_set(
    "base b value data string str hex json pem raw encoded hash prod production live staging dev "
    "test old new v backup primary secondary phrase"
)
_NOT_SECRET = word_set(
    "public pub publishable max min num count has is use enable enabled disable require skip"
)
_OTHER_KEYS = word_set(
    "cache sort partition primary foreign hash range row object s map lookup idempotency issue "
    "project translation i n config meta state routing group lock redis jira gpg"
)
_OTHER_TOKENS = word_set("eos bos pad unk sep cls mask next page continuation cancellation")
_ABOUT_A_SECRET = word_set(
    "name names id arn path file dir url uri version type length size ttl backend provider store "
    "manager region namespace engine prefix ref"
)
_PATHS = ("PWD", "OLDPWD", "GOOGLE_APPLICATION_CREDENTIALS")
_DATABASES = word_set(
    "database db postgres postgresql pg mysql mongo mongodb redis amqp rabbitmq broker webhook "
    "sqlalchemy"
)


def is_secret_name(name: str) -> bool:
    """`GITHUB_TOKEN` and `dbPassword` are. `TOKEN_TTL`, `MAX_TOKENS` and `PWD` are not."""
    words = _words(name)
    while len(words) > 1 and words[-1] in _TRAILING and words[-2:] != ["connection", "string"]:
        words.pop()
    if not words or name in _PATHS or _NOT_SECRET.intersection(words):
        return False
    if words[-1] in ("key", "keys") and len(words) > 1 and words[-2] in _OTHER_KEYS:
        return False
    if words[-1] == "tokens" or (words[-1] == "token" and _OTHER_TOKENS.intersection(words[-2:-1])):
        return False
    if words[-1] in _SECRET_WORDS or _SECRET_ENDING.search("".join(words)):
        return True
    return "secret" in words[:1] and words[-1] not in _ABOUT_A_SECRET


def may_hold_secret(name: str) -> bool:
    """Whether a variable is a secret, or an address that usually has a password in it."""
    words = _words(name)
    is_address = words[-1:] in (["url"], ["uri"]) and not _DATABASES.isdisjoint(words)
    return is_address or name.lower().startswith("connectionstrings__") or is_secret_name(name)


def _words(name: str) -> list[str]:
    return [word for word in words_of(name[:200]) if not word.isdigit()]
