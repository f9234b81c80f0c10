"""The commands that print a token or a stored secret."""

import re

from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.conditions import Condition, has_word, lacks, says
from hook_bridge_guards.calls.patterns import Pattern, Patterns
from hook_bridge_guards.calls.windows import form
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.secrets.rules import PRINT
from hook_bridge_guards.secrets.setting_names import may_hold_secret

_KUBE = "kubectl|oc|k|microk8s|k3s|minikube"
_NODE = "npm|pnpm|yarn"
_SECRET_FIELD = Regex(
    r"(?i)secret(?!list)|value|token|pass|key(?!name|id)|connection|(?:credentials|parameters?)\W*\Z"
)
_SECRET_DATA = Regex(
    r"\.data\b(?!\.\w+\\\.crt)|\.stringData|annotations|\{\.?\}|\{\.items\[\*?\]\}"
)


def _names_a_secret(run: Run) -> bool:
    """Whether an operand, such as the name of a setting, sounds secret."""
    return any(may_hold_secret(each.rpartition("/")[2]) for each in run.command.operands[1:])


def _asks_for_a_secret(run: Run) -> bool:
    """The same, for a subcommand that reads a setting and, given a value too, sets it."""
    return len(run.command.operands) > 1 and may_hold_secret(run.command.operands[-1])


def _ends_with(*words: str) -> Condition:
    """No other subcommand follows, though the value of a flag may."""

    def test(run: Run) -> bool:
        args = run.command.args
        at = max((args.index(each) for each in words if each in args), default=len(args))
        return all(word.startswith("-") for word in args[at + 1 : at + 2])

    return test


def _shows_secret_data(run: Run) -> bool:
    command = run.command
    kinds = {kind.partition("/")[0] for each in command.operands[1:3] for kind in each.split(",")}
    if "get" not in command.operands[:2] or kinds.isdisjoint({"secret", "secrets"}):
        return False
    forms = command.flag_values("-o", "--output", "--template")
    if command.has_flag("--template") and not forms:
        return True
    lists_keys = re.search(r"range \$\w+, *(\$\w+) *:=(?!.*\1)", " ".join(forms))
    return not lists_keys and any(
        each in ("yaml", "json") or _SECRET_DATA.search(each) for each in forms
    )


def _selects_a_secret(run: Run) -> bool:
    """False if `--query` picks only fields that are no secret, such as names and dates."""
    query = re.search(r"--query[ =](.*?)(?: -|\Z)", " ".join(run.command.args))
    return query is None or _SECRET_FIELD.search(query[1]) is not None


def _names_nothing(run: Run) -> bool:
    return len(run.command.operands) == 1


def _is_bare_pass(run: Run) -> bool:
    """`pass NAME` shows the entry."""
    operands = run.command.operands
    return len(operands) == 1 and "/" in operands[0] and not run.command.has_flag("-c", "--clip")


def _cloud(words: str, flags: str = "") -> Pattern:
    return Pattern(words, flags, when=_selects_a_secret)


_CLOUDS: list[Pattern | str] = [
    _cloud("aws secretsmanager get-secret-value|batch-get-secret-value"),
    _cloud("aws ssm get-parameter*", "--with-decryption"),
    _cloud("aws sts get-session-token|get-federation-token|assume-role*|assume-root"),
    _cloud("aws iam create-access-key|create-service-specific-credential"),
    _cloud(
        "aws * get-authorization-token|get-login-password|get-login|get-token|get-password-data"
    ),
    _cloud("aws * get-role-credentials|get-cluster-credentials|generate-db-auth-token"),
    _cloud("aws apigateway get-api-key*", "--include-value --include-values"),
    "aws kms decrypt",
    Pattern("aws ecs describe-task-definition", when=says(r"--query[ =]\S*environment\W*$")),
    Pattern("aws", when=says(r"--query[ =]\S*\.(ClientSecret|SecretAccessKey|Password)\b")),
    "aws configure export-credentials",
    Pattern("aws configure get", when=_names_a_secret),
    Pattern("aws lambda get-function*", when=says(r"--query[ =]\S*Environment")),
    "aws-vault export",
    Pattern("aws-vault exec", "--json -j"),
    "gcloud ... print-access-token|print-identity-token|print-refresh-token|get-key-string",
    Pattern("gcloud ... secrets versions access", unless="--out-file"),
    "gcloud ... config config-helper",
    "gcloud ... redis instances get-auth-string",
    _cloud("az account get-access-token"),
    _cloud("az keyvault secret show"),
    _cloud("az ... keys|admin-key|query-key|appsettings|connection-string list|show"),
    _cloud("az acr credential show|renew"),
    _cloud("az ... list-keys|show-connection-string|list-publishing-*|list-connection-strings"),
    _cloud("az ad sp create-for-rbac"),
    _cloud("az ad ... credential reset"),
    Pattern("az acr login", "--expose-token -t"),
    Pattern("az containerapp secret", "--show-values"),
    Pattern("az aks get-credentials", when=says(r"(?:-f|--file)[ =]-(?: |\Z)")),
    Pattern("gcloud ... keys create", when=says("/dev/stdout| - ")),
    "azd auth token",
    "azd env get-values",
    "doctl auth token",
    "doctl ... kubeconfig show",
    "doctl databases|db connection",
    "doctl registry docker-config",
    "oci secrets secret-bundle get*",
    "ibmcloud iam oauth-tokens",
    "openstack token issue",
    "yc iam create-token",
    "databricks auth token",
    "databricks secrets get-secret",
    "cf oauth-token|env|service-key",
    Pattern("sf|sfdx org display", "--verbose"),
]
_HOSTS: list[Pattern | str] = [
    "gh|glab auth token",
    Pattern("gh|glab auth status", "-t --show-token"),
    Pattern("gh|glab config get", when=_names_a_secret),
    "gh auth git-credential get",
    Pattern("glab variable get", when=_names_a_secret),
    "glab variable export",
    "git credential fill",
    "git credential-* get",
    Pattern("git config", unless="--unset --unset-all", when=_asks_for_a_secret),
    "heroku auth:token|authorizations:create|pg:credentials:url|redis:credentials",
    Pattern("heroku config:get", when=_names_a_secret),
    Pattern("vercel|vc env pull", when=says("/dev/stdout")),
    "rclone config show|dump",
    "rclone reveal",
    "fly|flyctl auth token",
    "fly|flyctl tokens create",
    Pattern("netlify|ntl env:get", when=_names_a_secret),
    Pattern("netlify|ntl env:list", "--plain --json"),
    "firebase functions:secrets:access|functions:config:get|login:ci",
    "supabase projects api-keys",
    "wrangler auth token",
    "turso ... tokens create",
    "turso auth token",
    "neon|neonctl connection-string",
    "pscale password create",
    Pattern("stripe config", "--list"),
    Pattern(f"{_NODE} config get", when=_names_a_secret),
    "npm token create",
    Pattern("pip|poetry|composer|bundle config", unless="--unset", when=_asks_for_a_secret),
    "hf|huggingface-cli auth token",
]
_CLUSTERS: list[Pattern | str] = [
    Pattern(_KUBE, when=_shows_secret_data),
    Pattern(f"{_KUBE} config view", "--raw --flatten"),
    f"{_KUBE} create token",
    f"{_KUBE} view-secret",
    Pattern("oc whoami", "-t --show-token"),
    Pattern("oc extract", when=says(r"secret.*--to[ =]-")),
    "kubeadm token create|list",
    "argocd account generate-token",
    "argocd admin initial-password",
    Pattern("kubeseal", "--recovery-unseal"),
    "docker swarm join-token|unlock-key",
    Pattern("podman secret inspect", "--showsecret"),
    "docker-credential-osxkeychain|docker-credential-desktop|docker-credential-pass get",
    "docker-credential-secretservice|docker-credential-ecr-login|docker-credential-gcloud get",
    Pattern("terraform|tofu|terragrunt output", when=_names_a_secret),
    Pattern(
        "terraform|tofu|terragrunt output",
        "-json --json",
        when=_names_nothing,
    ),
    Pattern("pulumi", "--show-secrets"),
    Pattern("pulumi config get", when=_names_a_secret),
    "pulumi env open",
    "esc open",
]
_VAULTS: list[Pattern | str] = [
    "vault|bao kv get",
    Pattern(
        "vault|bao read",
        when=lacks(r"\b(?:sys|auth)/(?!.*secret-id)|/(?:roles?|config|metadata|cert)\b"),
    ),
    "vault|bao print token",
    "vault|bao token create",
    "vault|bao unwrap",
    Pattern("consul kv get", when=_names_a_secret),
    Pattern("op read", unless="-o --out-file"),
    Pattern("op item get", "--reveal --otp --fields --field --format"),
    Pattern("op document get", unless="-o --out-file --output"),
    Pattern("op inject", unless="-o --out-file"),
    "op get item|document|totp",
    "bw get password|item|totp|notes",
    "bw list items",
    "bw export",
    "bws secret get|list",
    "rbw get|code",
    "lpass show|export",
    Pattern("pass|gopass|passage show|cat|otp|grep", unless="-c --clip"),
    Pattern("pass|gopass|passage", when=_is_bare_pass),
    Pattern("keepassxc-cli show", "-s --show-protected -a --attributes --all"),
    "keepassxc-cli export",
    "dcli password|secret|note|read",
    "keeper|ksm ... get",
    "doppler secrets get",
    Pattern("doppler secrets download", "--no-file"),
    "doppler configure get token",
    "infisical secrets get",
    "chamber read",
    "credstash get|getall",
    "berglas access",
    "akeyless get-secret-value",
    "conjur variable get",
    "teller show|env|export",
    Pattern("sops", "-d --decrypt", unless="-i --in-place --output"),
    Pattern("sops decrypt", unless="-i --in-place --output"),
    "helm secrets view|decrypt",
    "ansible-vault view",
    Pattern("ansible-vault decrypt", when=says(r"--output[ =](?:-|/dev/stdout)(?: |\Z)")),
    Pattern("ejson decrypt", unless="-o"),
    "git-secret cat",
    "git secret cat",
    "rails|rake credentials:show|secrets:show|encrypted:show",
    "rails credentials:fetch",
    "dotnet user-secrets list",
    Pattern("dotenv|dotenvx get", when=_names_a_secret),
    Pattern("dotenvx decrypt", "--stdout"),
    "dotenvx keypair",
    "kamal secrets print",
    "mysql_config_editor print",
    Pattern("my_print_defaults", "-s --show"),
    Pattern("wp config get", when=_names_a_secret),
    "airflow connections get",
    Pattern("airflow connections|variables export", when=has_word("-|/dev/stdout")),
    Pattern("redis-cli|valkey-cli", when=says(r"config get (requirepass|masterauth)")),
    Pattern("psql|mysql", when=says(r"(passwd|rolpassword|\*) from pg_(shadow|authid)")),
    Pattern("ansible", when=says(r"\bdebug .*\bvar=\w*(password|secret|token)\b")),
    Pattern("console secrets:list", "--reveal -r"),
    "console secrets:reveal",
    Pattern("artisan config:show", when=says(r"show (database|services|mail|app\.key)$")),
    Pattern(
        "curl", when=says(r"x-vault-token.*/v1/(secret|kv)/(?!metadata)"), unless="-d --data -o"
    ),
    "cast wallet private-key|decrypt-keystore",
]
_KEYCHAINS: list[Pattern | str] = [
    Pattern("security find-generic-password|find-internet-password", "-w -g"),
    "security dump-keychain",
    Pattern("security export", when=lacks(r"-t (?:certs|pubKeys)")),
    "secret-tool lookup|search",
    "keyring get",
    Pattern("kwallet-query", "-r --read-password"),
    "keyctl print|pipe|read",
    "systemd-creds cat|decrypt",
    Pattern("gpg|gpg2", "--export-secret-keys --export-secret-key --export-secret-subkeys"),
    Pattern(
        "gpg|gpg2|age|rage",
        "-d --decrypt",
        "-o --output",
        says(r"(?i)secret|credential|passw|token|\.env|key\w*\.(?:gpg|asc|age)"),
    ),
    Pattern("nmcli", "-s --show-secrets"),
    "wg showconf",
    "wg show ... private-key|dump",
    "getent shadow|gshadow",
    Pattern(
        "curl|wget|http",
        when=says(r"security-credentials/\w|service-accounts/[^/ ]+/token|identity/oauth2/token"),
    ),
]
_WINDOWS: list[Pattern | str] = [
    form("get-secret|get-azkeyvaultsecret|convertfrom-securestring", "-asplaintext"),
    form("get-lapsadpassword|get-lapsaadpassword", "-asplaintext"),
    form("get-storedcredential", "-ascredentialobject"),
    form("get-azaccesstoken", lacks="-assecurestring"),
    "get-azstorageaccountkey|get-azcosmosdbaccountkey|get-azrediscachekey|get-azservicebuskey",
    "get-azeventhubkey|get-azcognitiveservicesaccountkey|get-azcontainerregistrycredential",
    "get-azwebapppublishingprofile|get-azfunctionappsetting|new-azadappcredential",
    "get-secsecretvalue|get-stssessiontoken|use-stsrole|new-iamaccesskey|get-ecrlogincommand",
    form(
        "get-ssmparameter|get-ssmparametervalue|get-ssmparametersbypath", r"-withdecryption(?! \$f)"
    ),
    "get-admpwdpassword|.getnetworkcredential|.retrievepassword",
    "|".join(
        f"[runtime.interopservices.marshal]::ptrtostring{each}" for each in ("auto", "bstr", "uni")
    ),
    "docker-credential-wincred|git-credential-manager|git-credential-wincred get",
    form("netsh", r"key ?= ?clear"),
    form("manage-bde", r"-protectors .*-get"),
]

SECRETS = Patterns({PRINT: [*_CLOUDS, *_HOSTS, *_CLUSTERS, *_VAULTS, *_KEYCHAINS, *_WINDOWS]})
"""These print one secret, or a document of them."""

SECRET_FIELDS = {
    "get-azkeyvaultsecret": "secretvaluetext",
    "get-awscredential": "getcredentials",
    "get-azwebapp": r"siteconfig\.(appsettings|connectionstrings)",
    "get-bitlockervolume": "keyprotector|recoverypassword",
    "[net.networkcredential]::new": r"\)\.password",
}
"""These give an object that prints its secret only if the line asks for that field."""

SETTINGS = Patterns(
    {
        PRINT: [
            "heroku config",
            "dokku config|config:show|config:export",
            Pattern(
                "railway variables|variable|vars",
                unless="--set -s",
                when=lacks(r"\b(?:set|delete)\b"),
            ),
            Pattern("doppler secrets", unless="--only-names", when=_ends_with("secrets")),
            Pattern("infisical secrets|export", when=_ends_with("secrets", "export")),
            "chamber env|export",
            "eb printenv",
            "convex env list",
            "sst secret|secrets list",
            "dotenv list",
            Pattern("wp config list", when=_ends_with("list")),
            "console debug:dotenv",
            "manage.py|django-admin diffsettings",
            "pm2 env",
            "direnv export|dump",
            Pattern("dotenvx get", when=_ends_with("get")),
        ]
    }
)
"""These print all of an application's settings, the secret ones among them."""

STATE = Patterns(
    {
        PRINT: [
            "terraform|tofu|terragrunt state pull",
            Pattern("terraform|tofu|terragrunt show", "-json --json", when=_names_nothing),
        ]
    }
)
"""It holds secrets, but to save it in a file is a routine backup."""

CONFIGURATION = Patterns(
    {
        PRINT: [
            "docker|podman inspect",
            "docker|podman container|service inspect",
            "docker|podman compose config",
            "helm get values|all|manifest",
            "terraform|tofu show",
            "systemctl show|cat",
            "history",
            Pattern("git config", "-l --list"),
            "aws lambda get-function*",
        ]
    }
)
"""These are everyday commands, but their output may have a secret among all the rest."""
