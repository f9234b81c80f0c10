"""What a place in a command explains, and what the name of a flag, variable or field adds to it."""

import re
from typing import NamedTuple

from hook_bridge_work.record.redaction.vocabulary import listed


class Expected(NamedTuple):
    """What a place in a command explains, besides common words, paths, hosts and small numbers."""

    names: bool = False
    """Any name made of words, as of a file, a branch or a package."""
    ids: bool = False
    """Hashes, UUIDs and long numbers."""
    identifiers: bool = False
    """Names such as `apply_discount`, of which at least half the words are common."""
    words: bool = False
    """One short rare word, or a short hash."""
    mixed: int = 0
    """Any mix of letters and digits, in runs of up to this length."""
    paths: bool = True
    """Anything that looks like a path. A script for `sed` may look so too."""
    labels: bool = True
    """Whatever a name within the text explains, as in `id=...`."""

    def without_names(self) -> "Expected":
        return self._replace(names=False, ids=False, mixed=0)


NOTHING = Expected()
IDENTIFIERS = Expected(identifiers=True)
TEXT = Expected(identifiers=True, words=True)
A_NAME = Expected(names=True, identifiers=True)
A_THING = Expected(names=True, ids=True, identifiers=True, mixed=16)
AN_ID = A_THING._replace(mixed=128)

HARMLESS_KEY = re.compile(
    r"(?i)(?:public|pub|sort|cache|primary|foreign|partition|project|idempotency|routing|parameter"
    r"|object|s3|tag|label|topology|row|shard|dedupe?|group|issue|unique|range|lookup|state|kms"
    r"|text|meta|attribute|column|field|translation|i18n|jsx"
    r"|recv|user\.signing)[_.-]?keys?$|(?:existing|pull|tls)[_.-]?secrets?$"
    r"|(?:page|next|PublicKey|\b(?:eos|bos|pad|unk|sep|cls))[_-]?token$"
)
"""The names that end as a secret's does, and hold none."""

_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SECRET_TALK = re.compile(
    r"(?<!by)(?<!com)pass(?!e[ds]|ing|enger|ive|thr|port|key)|pwd|\bpw\b|secret|token(?!i[sz])|cred(?!it)"
    r"|auth(?!ors?\b)|key(?!board|cloak|word|space|frame|event|code|s\(\))|log[io]n|crypt|cookie"
    r"|vault|unlock|netrc|(?<!de)(?<!as)sign(?!al)|licen[cs]e|\bt?otp\b|\bpin\b|^/user:"
)
_HOLDS_A_SECRET = re.compile(
    r"(?i:pass(?:w|phrase|[_.-])|pwd|secret|token(?!i[sz]|s)|key[_.-]|creds?[_.-]|wallet|otp)|Key[A-Z]"
)
_NUMBERING = re.compile(r"(?i)(?:version|status|exit|error|build)[_.-]?code$|with-lease$")
_CREDENTIAL_ID = re.compile(
    r"(?i)(?:secret|client|external|session|sess|token|access|auth|(?<![_.-])app)\W{0,4}_?id$"
)


_OF_IDS = listed(
    "id uuid guid uid udid oid pid arn sha commit rev revision ref digest checksum md etag match"
    " fingerprint thumbprint cursor after before since until traceparent trace span identifier"
    " subscription tenant version recipient age marker integrity txid address sku"
)
_OF_THINGS = listed(
    "name namespace ns author owner package project profile model image branch host hostname"
    " bucket table database dbname cluster context service target format filter dir directory"
    " folder file filename path output out label repo repository feature scheme schema region zone"
    " location tag seed type kind class count size limit offset timeout ttl port prefix suffix"
    " group team org organization workspace environment stage stack release channel topic queue"
    " exchange stream index collection dataset catalog warehouse role policy instance node pod"
    " container deployment job task run build workflow pipeline experiment checkpoint step epoch"
    " arch architecture platform os device destination simulator emulator sdk abi flavor variant"
    " configuration provider driver engine backend backbone runtime mode method strategy algorithm"
    " optimizer scheduler dtype precision metric level locale lang language timezone tz encoding"
    " charset codec preset theme template style color status state reason category slug domain"
    " origin base head source src dest dst module component plugin test suite spec selector field"
    " column partition alias resource volume network subnet vpc snapshot date time timestamp at"
    " start end number num amount total max min length byte ms second campaign medium event action"
    " operation function handler exclude include only scope tier plan family worker pool processor"
    " tokenizer analyzer currency country city email site store endpoint server avd sampler"
    " lib library dependency chain"
    " assignee pretrained builder keyserver bundle artifact dag entity sweep split ticket"
)
_OF_REFERENCES = listed(
    "name id arn ref version file path dir type format ttl timeout length size count prefix alias"
    " provider method mode algorithm policy namespace region fingerprint"
)
"""What may be said of a secret without giving it away."""
_OF_RECORDS = listed(
    "order invoice customer product item user account payment charge refund cart post article"
    " message comment document doc issue record report asset upload video room booking shipment"
    " transaction request execution application connector dashboard alert incident page"
)
_OF_PEOPLE = listed("user username account reviewer member")
_OF_TEXT = listed("message msg title subject description desc summary comment note prompt text q")
_IN_DOUBT = listed(
    "value val data body payload string str literal input raw json plaintext content code hash hmac"
    " admin root master new old current basic digest bearer api app access session sid confirm dsn"
    " url uri webhook hook connection conn sas header env var variable set setting param parameter"
    " arg argument option opt config conf property define extra override community phrase private"
    " serial activation invite answer challenge nonce iv wep wpa psk jwt pat pw otp pin sig cert"
    " proxy command cmd exec eval execute grep replace send with license licence personal mfa"
)


def speaks_of_secrets(text: str) -> bool:
    return bool(_SECRET_TALK.search(text.lower()))


def is_in_doubt(name: str) -> bool:
    """Whether a name, though it is not plainly a secret's, leaves room for one."""
    return speaks_of_secrets(name) or not _IN_DOUBT.isdisjoint(_last_word(name))


def expected_after(name: str, otherwise: Expected) -> Expected:
    """What the name of a flag or a setting explains of its value, as `--commit` does a hash."""
    name = name[-60:]
    last = _last_word(name)
    if HARMLESS_KEY.search(name):  # a routing key is a topic, but PagerDuty's is a credential
        return TEXT if "routing" in name.lower() else AN_ID
    if _CREDENTIAL_ID.search(name):
        return IDENTIFIERS
    if _HOLDS_A_SECRET.search(name) and _OF_REFERENCES.isdisjoint(last):  # as `TOKEN_STAGE` does
        return otherwise.without_names()._replace(words=False)
    if not _OF_IDS.isdisjoint(last) or _NUMBERING.search(name):
        return AN_ID
    if not _OF_THINGS.isdisjoint(last):  # a header of a service's own may be its key
        return TEXT if name.lower().startswith("x-") else A_THING
    if not _OF_PEOPLE.isdisjoint(last):
        return TEXT
    if not _OF_TEXT.isdisjoint(last):
        return TEXT if otherwise.identifiers else otherwise
    return otherwise.without_names()._replace(words=False) if is_in_doubt(name) else otherwise


def is_collection(segment: str) -> bool:
    """Whether a part of a URL's path is followed by an id, as `orders` is."""
    last = _last_word(segment)
    is_listed = any(not kind.isdisjoint(last) for kind in (_OF_RECORDS, _OF_THINGS, _OF_IDS))
    is_plural = segment.endswith("s") and segment not in ("services", "status")
    return is_listed and is_plural and not speaks_of_secrets(segment)


def _last_word(name: str) -> tuple[str, ...]:
    """The last word of a name, and what it would be in the singular."""
    parts = _PART.findall(name[-30:])
    word = parts[-1].lower() if parts else ""
    return word, word.removesuffix("s"), word.removesuffix("es")
