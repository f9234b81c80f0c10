"""Where programs take a credential, and which take none. Lists are separated by spaces.

A flag whose name says that it holds a secret, such as `--password`, needs no entry.
"""

from typing import NamedTuple


class Secret(NamedTuple):
    """The arguments of one program that are credentials."""

    flags: str = ""
    """The flags whose value is one, in the next word or in the same."""
    attached: str = ""
    """The flags that take one in the same word only."""
    pairs: str = ""
    """The flags whose value is a user and a password, as in `me:password` or `me%password`."""
    settings: str = ""
    """The flags whose value is a name and a credential, as in `name=password`."""
    after: str = ""
    """The words after which an operand is one. `add_user:2` means the second operand after it."""
    last: str = ""
    """The words after which the last operand is one."""
    only_with: str = ""
    """If given, the rest holds only when one of these words is among the arguments."""


_SECRETS = {
    "mysql mariadb mysqldump mariadb-dump mysqlshow mysqlcheck mysqlimport mysqlpump mysqlsh"
    " mysqlbinlog mysqlslap 7z 7za 7zr 7zz": Secret(attached="-p"),
    "rar unrar": Secret(attached="-p -hp"),
    "mysqladmin mariadb-admin": Secret(attached="-p", after="password"),
    "sshpass mongo mongosh mongodump mongorestore mongoexport mongoimport mongostat mongotop"
    " mongofiles cqlsh cypher-shell mycli twine rabbitmqadmin useradd usermod groupadd ncftpput"
    " ncftpget ncftpls wsk iscsiadm jfrog unar evil-winrm rdesktop mydumper myloader": Secret("-p"),
    "docker podman buildah nerdctl skopeo oras crane helm oc az cf regctl fly": Secret(
        "-p",
        pairs="--src-creds --dest-creds",
        settings="--from-literal",
        only_with="login copy generic",
    ),
    "sqlcmd bcp osql isql tsql zip unzip zipcloak mosquitto_pub mosquitto_sub ipmitool": Secret(
        "-P"
    ),
    "redis-cli valkey-cli keydb-cli redis-benchmark": Secret(
        "-a", after="auth AUTH requirepass masterauth"
    ),
    "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldapcompare": Secret("-w"),
    "ldappasswd slappasswd": Secret("-w -s -a"),
    "curl": Secret("-b --oauth2-bearer", pairs="-u -U --user --proxy-user"),
    "http https xh": Secret(pairs="-a --auth"),
    "ab": Secret(pairs="-A -P"),
    "hey": Secret(pairs="-a"),
    "lftp etcdctl": Secret(pairs="-u --user"),
    "smbclient rpcclient smbget winexe": Secret(pairs="-U --user"),
    "ssh-keygen": Secret("-N -P"),
    "openssl": Secret("-k -K -hmac -macopt -passin -passout", last="passwd"),
    "htpasswd": Secret(last="-b -bc -cb -bB -Bb -nb -bn -nbB -Bbn -bnB -bBc -cbB -Bbc -nBb"),
    "mosquitto_passwd": Secret(last="-b"),
    "mkpasswd wpa_passphrase": Secret(last="mkpasswd wpa_passphrase"),
    "rabbitmqctl": Secret(after="add_user:2 change_password:2 authenticate_user:2"),
    "vault bao": Secret(after="login unseal"),
    "nomad consul": Secret("-encrypt"),
    "nuget dotnet choco": Secret("-k", after="setApiKey setapikey", only_with="push setApiKey"),
    "kubectl k kustomize": Secret(settings="--from-literal", only_with="secret"),
    "cargo": Secret(after="login"),
    "poetry": Secret("-p", only_with="publish"),
    "uv hatch pdm": Secret("-p -t -a -P", only_with="publish"),
    "gh glab": Secret("-b --body -v --value", only_with="secret"),
    "aws gcloud doppler": Secret(
        "--value --secret-string --secret-binary", only_with="put-parameter secretsmanager"
    ),
    "security": Secret("-p -w -P -k"),
    "signtool taskkill tasklist systeminfo getmac takeown": Secret("/p /P"),
    "schtasks": Secret("/p /P /rp /RP"),
    "psexec psexec64 certutil": Secret("-p"),
    "sc": Secret(after="password="),
    "wmic": Secret(attached="/password:"),
    "xfreerdp": Secret(attached="/p:"),
    "cmdkey": Secret(attached="/pass: /PASS:"),
    "plink pscp psftp": Secret("-pw"),
    "net": Secret(after="user:2 use:2 use:3 use:4"),
    "nmcli": Secret(after="password wifi-sec.psk"),
    "networksetup": Secret(after="-setairportnetwork:3"),
    "snmpget snmpwalk snmpset snmpbulkwalk": Secret("-c -A -X"),
    "ngrok": Secret(after="authtoken add-authtoken add-api-key"),
    "snyk": Secret(after="auth"),
    "mc": Secret(last="set", only_with="alias"),
    "rclone": Secret(after="obscure pass"),
    "bw": Secret("--session", after="unlock login:2"),
    "wrangler vercel netlify": Secret("-t", after="env:set:2"),
    "doctl influx codecov": Secret("-t"),
    "qpdf": Secret(after="--encrypt --encrypt:2"),
    "pdftk": Secret(after="input_pw user_pw owner_pw"),
    "ansible-vault": Secret(after="encrypt_string"),
    "oathtool": Secret(last="oathtool"),
    "x11vnc": Secret("-storepasswd"),
    "neo4j-admin": Secret(after="set-initial-password"),
    "grafana-cli grafana": Secret(after="reset-admin-password"),
    "ConvertTo-SecureString": Secret("-String", after="ConvertTo-SecureString"),
}
SECRETS = {name: secret for names, secret in _SECRETS.items() for name in names.split()}

_TAKE_NAMES = (
    "ls cd pushd cat head tail less more wc cp mv rm rmdir mkdir touch ln chmod chown chgrp stat "
    "file du df tree find fd diff cmp sort uniq cut nl tar gzip gunzip which type whereis man "
    "realpath readlink dirname basename source . tee git kill pkill pgrep killall ps lsof "
    "systemctl journalctl service code open"
)
TAKE_NAMES = frozenset(_TAKE_NAMES.split())
"""The programs whose operands name files, refs, tasks or processes, and are no credentials."""

_TAKE_TEXT = "echo printf grep egrep fgrep rg ag ack sed awk yes for"
TAKE_TEXT = frozenset(_TAKE_TEXT.split())
"""The programs whose operands are any text, so that none of them is a subcommand."""

TAKE_VALUES = frozenset({"sqlplus", "sqlldr", "impdp", "expdp", "set", "[", "[[", "test", ":"})
"""The programs whose operands may be credentials, with no subcommand to say so."""

_TAKE_CODE = (
    "psql pgcli mysql mariadb sqlite3 duckdb sqlcmd cqlsh clickhouse-client snowsql trino mongo"
    " mongosh rails mix spark-sql beeline"
)
TAKE_CODE = frozenset(_TAKE_CODE.split())
"""The programs, besides interpreters, that take a query or a program after a flag."""

_MANAGING_VERBS = (
    "get describe show view inspect list ls info status log logs tail watch wait history top diff"
    " restart start stop kill terminate cancel pause unpause resume suspend retry rerun resend"
    " delete del remove rm rmi destroy drop purge prune uninstall unset rollback rollout undo"
    " revert scale drain cordon uncordon promote download pull fetch checkout result retrieve boot"
    " shutdown erase launch explain trigger backfill clear upgrade downgrade stamp resolve force"
    " generate forward taint untaint cp sync ttl hget hgetall lrange llen smembers zrange xlen"
    " xrange exists scan serve"
)
MANAGING_VERBS = frozenset(_MANAGING_VERBS.split())
"""The subcommands whose operands name what is read or managed."""

_SETTING_VERBS = (
    "set put add write create register login connect join attach activate init setup run send"
    " reset change rotate store save encrypt decrypt hash seed input type install admin edit"
    " adduser useradd setuser"
)
SETTING_VERBS = frozenset(_SETTING_VERBS.split())
"""The subcommands whose operands may be values, and so credentials."""
