"""What a path alone says about whether its file holds secrets."""

import re
from enum import IntEnum
from fnmatch import translate

from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets.names import word_set


class Odds(IntEnum):
    NO = 0
    MAYBE = 1
    """Secret only if the file is on the disk and has a secret in it."""
    LIKELY = 2
    """Secret unless the file is on the disk and has no secret in it."""
    SURE = 3


def _any_of(globs: str) -> Regex:
    return Regex("|".join(map(translate, globs.split())))


_DATA = "json yaml yml toml ini cfg conf txt properties xml csv tfvars auto.tfvars"
_BY_NAME = {  # the first that matches counts
    Odds.MAYBE: """
        .env.test .env.testing .env.ci .env.defaults .env.public .envrc .npmrc .yarnrc .yarnrc.yml
        .flaskenv *.tfvars *.tfvars.json local.settings.json auth.json pip.conf .mcp.json
        *-prod*.properties local.properties token.json debug.keystore""",
    Odds.SURE: """
        .env .env.* .env-* .env_* .dev.vars .dev.vars.* id_rsa* id_dsa* id_ecdsa* id_ed25519*
        .netrc _netrc .pgpass pgpass.conf .git-credentials .vault-token .vault_pass* .vault-pass*
        vault_pass vault-pass vault_password .htpasswd .s3cfg .passwd-s3fs .mylogin.cnf master.key
        *.p12 *.pfx *.jks *.keystore *.kdbx *.ppk *.p8 *.keytab *.keychain *.keychain-db
        ssh_host_*_key secring.gpg wallet.dat kubeconfig *.kubeconfig credentials.tfrc.json
        application_default_credentials.json *.publishsettings *.pubxml.user ntds.dit""",
    Odds.LIKELY: """
        *.env .envrc.local .envrc.private *.key *.pem *.tfstate *.tfstate.backup .pypirc .my.cnf
        .pg_service.conf .boto .dockercfg .dockerconfigjson .sentryclirc .terraformrc .authinfo
        wp-config.php .secret .secrets *.secret *.secrets .token .credentials .credentials.json
        service*account*.json *-service-account.json *firebase-adminsdk*.json client_secret*.json
        *[-_]key.json key.json keyfile.json sa.json *-sa.json *accesskeys.csv rootkey.csv
        kubeconfig[.-]* *-kubeconfig *_rsa *_ed25519 *_ecdsa deploy[-_]key private[-_]key
        *priv*key*.asc *private*.asc *secret*.asc *.ovpn vault[-_]pass*.txt key.properties
        keystore.properties signing.properties *secret*.properties """
    + " ".join(
        f"{stem}.{suffix}"
        for stem in ("secrets", "secrets.*", "*[-_.]secrets", "credentials", "*[-_]credentials")
        for suffix in _DATA.split()
    ),
}
_NAMES = [(odds, _any_of(globs)) for odds, globs in _BY_NAME.items()]
# One quick test that nearly every ordinary name fails, since a walk asks about thousands.
_HINT = Regex(
    r"env|rc\b|key|secre|cred|pass|token|auth|id_|_rsa|_e[cd]|vars|kube|tfstate|wallet|account|admin"
    r"|sa\.json|properties|settings|signing|mcp|wp-|pubxml|ntds"
    r"|\.(?:p12|pfx|jks|kdbx|ppk|p8|pem|ovpn|boto)|c[fn][gf]|conf"
)

# How the paths of other secret files end. Most are in a home folder, here or on another machine.
_BY_PLACE = {
    Odds.SURE: """
        .aws/credentials .aws/sso/cache/* .aws/cli/cache/* .kube/config .gnupg/private-keys-v1.d/*
        .config/gcloud/credentials.db .config/gcloud/access_tokens.db .azure/msal_token_cache.*
        .config/gcloud/legacy_credentials/* .azure/accesstokens.json .azure/service_principal*
        .password-store/*.gpg library/keychains/* .local/share/keyrings/* .config/sops/age/*
        .cargo/credentials* .gem/credentials .config/git/credentials .codex/auth.json
        .gemini/oauth_creds.json .qwen/oauth_creds.json .local/share/opencode/auth.json
        .local/share/kilo/auth.json .pi/agent/auth.json .cline/data/settings/providers.json
        huggingface/token .huggingface/token huggingface/stored_tokens .kaggle/kaggle.json
        .config/github-copilot/hosts.json .config/github-copilot/apps.json .config/op/config
        .config/solana/id.json .ethereum/keystore/* .config/age/* .age/* sops/age/keys.txt
        etc/shadow etc/shadow- etc/gshadow etc/master.passwd etc/ssl/private/*
        etc/kubernetes/admin.conf etc/rancher/k3s/k3s.yaml etc/wireguard/*.conf
        etc/mysql/debian.cnf etc/networkmanager/system-connections/* proc/*/environ
        rancher/*/server/*token
        run/secrets/* default/login?data profile*/login?data default/cookies network/cookies
        firefox/*/logins.json key4.db cookies.sqlite cookies.binarycookies
        .config/microsoft/credentials/* .config/microsoft/protect/* .config/microsoft/vault/*
        .config/gnupg/private-keys-v1.d/* .azure/tokencache.dat .azure/azurermcontext.json
        .config/awstoolkit/registeredaccounts.json system32/config/sam system32/config/security""",
    Odds.LIKELY: """
        .docker/config.json .config/gh/hosts.yml .config/hub .config/glab-cli/config.yml
        .config/containers/auth.json .config/rclone/rclone.conf .config/doctl/config.yaml
        .config/hcloud/cli.toml .config/pypoetry/auth.toml .composer/auth.json
        .config/composer/auth.json .m2/settings.xml .m2/settings-security.xml .bundle/config
        .gradle/gradle.properties .fly/config.yml .config/netlify/config.json .netlify/config.json
        com.vercel.cli/auth.json .vercel/auth.json .wrangler/config/* .pulumi/credentials.json
        .config/configstore/firebase-tools.json .config/stripe/config.toml .databrickscfg
        .dbt/profiles.yml .snowflake/connections.toml .snowsql/config .config/ngrok/ngrok.yml
        .config/argocd/config .config/helm/registry/config.json .doppler/.doppler.yaml
        .railway/config.json .nuget/nuget/nuget.config .aliyun/config.json .config/scw/config.yaml
        .config/linode-cli .config/*/token .subversion/auth/* etc/pgbouncer/userlist.txt
        .supabase/access-token .cloudflared/*.json .talos/config .mc/config.json
        .config/openstack/clouds.yaml .kube/*config* .kube/*.yaml .msmtprc .smbcredentials
        .config/github?cli/hosts.yml .config/nuget/nuget.config .config/filezilla/sitemanager.xml
        .config/filezilla/recentservers.xml .config/netlify/config/config.json""",
    Odds.MAYBE: ".aws/config .claude.json .git/config",
}
_PLACES = [(odds, Regex(f"/(?:{_any_of(globs).pattern})")) for odds, globs in _BY_PLACE.items()]
_PLACE_HINT = Regex(
    r"/(?:\.|etc/|proc/|run/|library/|huggingface/|login|key4|cookies|com\.vercel|sops/|rancher/"
    r"|appdata/|system32/)"
)
_SECRET_FOLDER = Regex(
    r"/(?:\.ssh|\.aws|\.gnupg|\.kube|\.azure|\.password-store|\.secrets|\.config/(?:gcloud|gh|op|sops)"
    r"|library/keychains|\.local/share/keyrings|etc/ssl/private|run/secrets|etc/letsencrypt"
    r"|\.config/(?:gnupg|microsoft/(?:credentials|protect|usersecrets))"
    r"|\.aws/sso(?:/cache)?|\.gnupg/private-keys-v1\.d)\Z"
)
_IN_HOME = Regex(r"(?:\A/root|/(?:home|users)/[^/]+|/~|/\$\{?home\}?)/[^/]+\Z")

_HARMLESS = Regex(
    r"(?:\A|[._-])(?:examples?|samples?|templates?|tmpl|tpl|dist|schema|dummy|fake|mock|stub|skel"
    r"|enc|encrypted|sops|sealed|external|pub|public|pubkey|baseline)(?:[._-]|\Z)"
    r"|\.(?:py|pyi|[cm]?[jt]sx?|go|rs|rb|java|kt|cs|c|h|cpp|swift|exs?|md|mdx|rst|html|j2|erb|tf"
    r"|age|crt|cer|csr|vault|default|lock)\Z"
)
_CERTIFICATE = Regex(
    r"(?!.*(?:key|priv)).*(?:cert|chain|bundle|crt|csr|crl|dhparam|root|(?<![a-z])ca(?![a-z])).*\.pem"
)
_PUBLIC_IN_FOLDER = _any_of("config config.* known_hosts* authorized_* allowed_signers rc *.sock")
_PUBLIC_IN_CLUSTER = frozenset({"namespace", "ca.crt"})
_SAMPLE_FOLDER = Regex(
    r"/(?:\.github/workflows|fixtures?|__fixtures__|testdata|test[-_]data|__mocks__|node_modules|site-packages"
    r"|templates|locales?|i18n)/"
)
_COPY = Regex(r"(?:\.(?:bak|backup|old|orig|save|tmp|copy)[\w.-]*|~)\Z")

SAMPLES = word_set(
    ".env .env.local .env.production id_rsa id_ed25519 .netrc .pgpass server.key private.pem "
    "credentials credentials.json cert.p12 terraform.tfstate environ hosts.yml shadow"
)
"""Typical names, by which to tell whether a glob aims at secret files."""


def odds_of(path: str) -> Odds:
    """For an absolute path. macOS ignores letter case in names, and so does this."""
    path = _folded(path)
    folder, _, name = path.rpartition("/")
    if not (could_be_secret(name) or is_telling(path)) or _HARMLESS.search(name):
        return Odds.NO
    odds = _by_path(path, folder, name)
    if not odds and (copy := _COPY.search(name)):
        odds = odds_of(f"{folder}/{name[: copy.start()]}")
    return odds


def could_be_secret(name: str) -> bool:
    """False for a lower-case name that is secret in no folder but one that `is_telling`."""
    return _HINT.search(name) is not None


def is_telling(path: str) -> bool:
    """Whether a lower-case path leads through a place where a file of any name may be secret."""
    return "secrets" in path or _PLACE_HINT.search(path) is not None


def is_secret_folder(path: str) -> bool:
    return _SECRET_FOLDER.search(_folded(path)) is not None


def is_among_samples(path: str) -> bool:
    """Whether the file is in a folder of test data or of installed packages."""
    return _SAMPLE_FOLDER.search(path.lower()) is not None


def _folded(path: str) -> str:
    """What a program keeps in `.config` elsewhere, it keeps in `AppData` on Windows."""
    path = path.lower()
    return (
        re.sub(r"/appdata/(?:roaming|local)/(?!temp/)", "/.config/", path)
        if "/appdata/" in path
        else path
    )


def _by_path(path: str, folder: str, name: str) -> Odds:
    if name in _PUBLIC_IN_CLUSTER or _CERTIFICATE.fullmatch(name):
        return Odds.MAYBE
    if "/.ssh/" in path:
        return Odds.NO if _PUBLIC_IN_FOLDER.match(name) or "/config.d/" in path else Odds.SURE
    if name in (".npmrc", ".yarnrc.yml") and _IN_HOME.search(path):
        return Odds.LIKELY
    for odds, pattern in _PLACES if _PLACE_HINT.search(path) else ():
        if pattern.search(path):
            return odds
    for odds, pattern in _NAMES:
        if pattern.match(name):
            return odds
    is_in_folder = folder.endswith(("/secrets", "/.secrets")) and not name.startswith(
        (".", "readme")
    )
    is_data = "." not in name or name.rpartition(".")[2] in _DATA.split()
    return Odds.LIKELY if is_in_folder and is_data and "kustomization" not in name else Odds.NO
