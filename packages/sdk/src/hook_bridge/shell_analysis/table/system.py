"""Processes, services, the network, and the system's packages."""

from hook_bridge._generated.shell import Work
from hook_bridge.shell_analysis.forms import (
    ALL,
    CHECK,
    INSTALL,
    NETWORK,
    READ,
    SERVICE,
    SUBCOMMAND,
    UNKNOWN,
    WRITE,
    Form,
)

# A word that ends in `;` starts another of tmux's commands, and `#(...)` in a format runs a shell.
_TMUX_RUNS = r";$|#\("
# Not `-P`, `-U` and the like, which may be letters of a signal, as in `-HUP` and `-USR1`.
_PICKS_PROCESSES = "-u --euid --uid -t --terminal -g --pgroup --parent --session --signal --pidfile"

FORMS: dict[str, Form | Work] = {
    "whoami|id|groups|uname|uptime|nproc|free|vmstat|iostat|who|w|last|tty|locale|cal": Form(
        READ, text=ALL
    ),
    "printenv|getconf|which|whereis|ps|pidof|pstree|top|netstat|sw_vers|lsb_release": Form(
        READ, text=ALL
    ),
    "locate|mdfind": Form(READ, text=ALL, style="word", values="-name -onlyin -l -n -d"),
    "lscpu|lsblk|lsmod|lsusb|findmnt|vm_stat|uuidgen|clear|whatis|apropos": Form(READ, text=ALL),
    "pgrep": Form(READ, text=ALL, values=f"{_PICKS_PROCESSES} -d --delimiter"),
    "lspci": Form(READ, text=ALL, when={"-q -Q": NETWORK}),
    "dpkg-query": READ,
    "lsof": Form(READ, attached="-i -c -u -p -s -F", when={"-D": WRITE}),
    "pkg-config": Form(READ, style="gnu", files="--log-file", when={"--log-file": WRITE}),
    "getent": Form(NETWORK, text=ALL),
    "getent passwd|group": Form(READ, text=ALL),
    "man": Form(
        READ,
        text=ALL,
        hides="-P --pager -H --html -C --config-file -X --gxditview",
        when={"-u --update -c --catman": WRITE},
        style="gnu",
    ),
    "ss": Form(READ, text=ALL, when={"-K --kill": SERVICE, "-D --diag": WRITE}, style="gnu"),
    "date": Form(
        READ,
        text=ALL,
        style="gnu",
        quirk="date",
        values="-d --date -v",
        files="-r -f --file",
        attached="-I",
        when={"-s --set": UNKNOWN},
    ),
    "hostname": Form(
        READ, text=ALL, beyond=(0, UNKNOWN), when={"-F --file -b --boot": UNKNOWN}, style="gnu"
    ),
    "mount": Form(
        READ,
        beyond=(0, UNKNOWN),
        when={"-a --all --source --target -L --label -U --uuid": UNKNOWN},
        style="gnu",
    ),
    "ifconfig": Form(READ, text=ALL, style="ordered", beyond=(1, UNKNOWN)),
    "ip": Form(style="word", hides="-b -ba -bat -batc -batch"),
    "ip a|addr|address|link|r|route": Form(READ, beyond=(0, UNKNOWN)),
    "ip a|addr|address|link|r|route show|list": Form(READ, text=ALL),
    "ip netns": Form(starts="hidden"),
    "dmesg": Form(
        READ,
        when={
            "-c -C -D -E -n --clear --read-clear --console-level --console-off"
            " --console-on": UNKNOWN
        },
        style="gnu",
    ),
    "nvidia-smi": Form(
        READ,
        style="word",
        beyond=(0, UNKNOWN),
        values="-i --id -d --display -l --loop -lms --loop-ms",
        only="-L --list-gpus -B --list-excluded-gpus -q --query -u --unit -x --xml-format --dtd "
        "-i --id -d --display -l --loop -lms --loop-ms -h --format --query-gpu "
        "--query-compute-apps --query-supported-clocks --query-accounted-apps --help-query-gpu",
    ),
    "crontab": Form(SERVICE, values="-u", when={"-r -e": SERVICE, "-l": READ}),
    "fuser": Form(READ, when={"-k --kill": SERVICE}),
    "journalctl": Form(
        READ,
        text=ALL,
        style="gnu",
        values="-u --unit -n -p -S -U --since --until -o",
        when={
            "--vacuum-size --vacuum-time --vacuum-files --rotate --flush --sync --setup-keys "
            "--update-catalog --relinquish-var --smart-relinquish-var --cursor-file": WRITE
        },
    ),
    # Services
    "pkill": Form(SERVICE, text=ALL, values=_PICKS_PROCESSES),
    "killall": Form(SERVICE, text=ALL, values="-u --user -s --signal -t --older-than"),
    "reboot|shutdown|launchctl|supervisorctl|service|pm2|apachectl|overmind|foreman|honcho": Form(
        SERVICE, text=ALL
    ),
    "systemctl": Form(
        SERVICE,
        text=ALL,
        switches="--user --no-pager --now -q --quiet",
        values="-t --type -p --property -H --host -M --machine -s --signal --state -n -o",
        when={"-H --host": NETWORK},
    ),
    "systemctl status|show|cat|is-active|is-enabled|is-failed|list-units|list-unit-files"
    "|list-timers": Form(READ, text=ALL),
    "launchctl|supervisorctl|pm2 list|ls|status|logs": Form(
        READ, text=ALL, when={"-s --serverurl": NETWORK}
    ),
    "caddy|httpd|haproxy|traefik|envoy|ngrok|cloudflared": SERVICE,
    "nginx": Form(SERVICE, when={"-t -T": CHECK}),
    "screen": Form(SERVICE, starts="hidden"),
    "tmux": Form(
        SERVICE, starts="hidden", own_flags=True, values="-L", files="-S", hides="-c -f -C"
    ),
    "tmux kill-session|kill-server|kill-window|kill-pane|select-window|select-pane|clear-history": (
        Form(SERVICE, text=ALL, values="-t", hides_if=_TMUX_RUNS)
    ),
    "tmux ls|list-sessions|list-windows|lsw|list-panes|lsp|list-clients|lsc|list-buffers|lsb"
    "|has-session|has|show-buffer|showb": Form(
        READ, text=ALL, values="-t -F -f -b", beyond=(0, UNKNOWN), hides_if=_TMUX_RUNS
    ),
    "tmux show-options|show|show-environment|showenv": Form(
        READ, text=ALL, values="-t", beyond=(1, UNKNOWN), hides_if=_TMUX_RUNS
    ),
    "tmux capture-pane|capturep|display-message|display": Form(
        SERVICE,
        text=ALL,
        values="-t -b -S -E -c -d -F",
        when={"-I": SERVICE, "-p": READ},
        hides_if=_TMUX_RUNS,
    ),
    # The network
    "curl": Form(
        NETWORK,
        embeds=True,
        values="-X --request -H --header -w --write-out -u --user -A -m --max-time -e --retry "
        "--user-agent --referer --connect-timeout --retry-delay --max-redirs -x --proxy --resolve"
        " --data-raw --form-string",
        files="-o --output -T --upload-file -K --config -d --data --data-binary --data-urlencode "
        "--json -F --form -b -c --url -D --dump-header --output-dir --data-ascii",
    ),
    "wget": Form(
        NETWORK,
        files="-O --output-document -P --directory-prefix -i --post-file -o -a",
        values="--header -t --tries -T --timeout -U --user-agent --post-data",
    ),
    "ping|ping6|dig|nslookup|host|whois|traceroute|tracepath|mtr|telnet|nmap|ssh-keyscan": Form(
        NETWORK, text=ALL
    ),
    "http|https|xh|grpcurl|websocat|wscat|ab|wrk|hey|aria2c|ftp|sftp|lftp|iperf3|siege|vegeta"
    "|oha|curlie|yt-dlp|ssh-copy-id": Form(NETWORK, embeds=True),
    "rclone|s3cmd": Form(NETWORK, embeds=True, text=ALL, text_if=SUBCOMMAND),
    "nc|ncat|netcat": Form(NETWORK, text=ALL, hides="-e -c --exec --sh-exec"),
    "socat": Form(NETWORK, starts="hidden"),
    "ssh": Form(NETWORK, text=ALL, files="-i -F", values="-p -o -l -L -R -J -D -W -b -c -m -O -S"),
    "scp": Form(NETWORK, files="-i -F", values="-P -o -J -l -c", hides="-S"),
    "rsync": Form(
        WRITE,
        quirk="remote",
        values="-e --rsh --exclude --include -f --filter --chmod --chown --rsync-path --port "
        "--bwlimit --timeout --max-size --min-size --suffix",
        files="--exclude-from --include-from --files-from --password-file --log-file",
    ),
    "openssl|gpg": UNKNOWN,
    "openssl s_client": NETWORK,
    "openssl version": READ,
    # Packages
    "apt|apt-get|dnf|yum|apk|zypper|brew|port|snap|choco|winget|scoop": Form(
        text=ALL, values="-o -t", switches="-y -q"
    ),
    "apt|apt-get|dnf|yum|apk|zypper|brew|port|snap|choco|winget|scoop install|reinstall|add"
    "|update|upgrade"
    "|dist-upgrade|remove|uninstall|purge|autoremove|del|tap|bundle|clean|cleanup": Form(
        INSTALL, text=ALL
    ),
    "apt|apt-cache list|show|search|policy|depends|rdepends|madison": Form(
        READ,
        text=ALL,
        when={"-o --option -c --config-file -p --pkg-cache -s --src-cache": UNKNOWN},
    ),
    "apk info": Form(READ, text=ALL, when={"-U --update-cache -X --repository": NETWORK}),
    "brew --prefix|--cellar|--repository": Form(READ, text=ALL),
    "brew list|ls|leaves|deps|config": Form(READ, text=ALL),
    "brew info|search|outdated": Form(NETWORK, text=ALL),
    "brew services": Form(SERVICE, text=ALL),
    "brew services list": READ,
    "dpkg": Form(
        INSTALL,
        hides="--pre-invoke --post-invoke",
        when={
            "-i -r -P --install --remove --purge": INSTALL,
            "-l -L -s -S --list --listfiles --status --print-architecture": READ,
        },
    ),
    "rpm": Form(
        INSTALL, hides="--pipe -E --eval -D --define", when={"-i -U -e": INSTALL, "-q": READ}
    ),
    "pacman": Form(INSTALL, text=ALL, when={"-S -R -U": INSTALL, "-Q": READ}),
    # Facts about the machine
    "users|logname|hostid|lsmem|lslocks|lsns|lsipc|ipcs|pwdx|mpstat|htop|modinfo"
    "|system_profiler|getcap|fc-list": Form(READ, text=ALL),
    "pidstat": Form(READ, text=ALL, hides="-e"),
    "pmap": Form(READ, text=ALL, style="gnu", when={"-n -N --create-rc --create-rc-to": WRITE}),
    "jps": Form(READ, text=ALL, beyond=(0, NETWORK), attached="-J", hides="-J"),
    "sysctl": Form(
        READ,
        text=ALL,
        quirk="settings",
        when={"-w --write -p -f --load --system": UNKNOWN},
        style="gnu",
    ),
    "hostnamectl|timedatectl|localectl|loginctl|resolvectl": Form(
        bare=READ, when={"-H --host": NETWORK}, style="gnu"
    ),
    "hostnamectl|timedatectl|localectl|resolvectl status|show": Form(READ, text=ALL),
    "ldconfig": Form(when={"-p --print-cache": READ}),
    "arp|route": Form(READ, beyond=(0, UNKNOWN), when={"-d -s -f --delete --set --file": UNKNOWN}),
    "ufw status": READ,
    "defaults read": Form(READ, text=ALL),
    "diskutil|snap|flatpak list": Form(READ, text=ALL),
    "xcode-select": Form(
        when={"-s --switch -r --reset": UNKNOWN, "--install": INSTALL, "-p --print-path": READ}
    ),
    "apt-mark showhold|showmanual|showauto": Form(READ, text=ALL),
    "dnf|yum list|info|search": Form(NETWORK, text=ALL),
    "openssl x509|req|rsa|pkey|crl|dgst|sha256|sha1|md5|rand|base64|verify": Form(
        READ,
        style="word",
        files="-in -out",
        when={
            "-out -keyout -writerand -CAcreateserial -CAserial -CA -new -newkey -x509": WRITE,
            "-engine -provider -provider-path -config -crl_download": UNKNOWN,
        },
    ),
    "openssl genrsa|genpkey": WRITE,
    "systemd-analyze verify": CHECK,
    "caddy validate": CHECK,
    "caddy fmt": Form(when={"--overwrite -w": WRITE}),
    "apachectl configtest": CHECK,
    "rc-service|kill-port|fkill|sshd|crond": Form(SERVICE, text=ALL),
    "ghz|h2load|drill|doggo|fping|arping|nping|iperf|lynx|w3m|ldapsearch"
    "|smbclient|swaks|speedtest|sslscan|wait-on": Form(NETWORK, embeds=True),
    "add-apt-repository|yay|paru|microdnf|tdnf|emerge|nix-env": Form(INSTALL, text=ALL),
    "brew link|unlink|untap|pin|unpin": Form(INSTALL, text=ALL),
    "openssl ecparam|dhparam|pkcs12|enc": Form(
        style="word", files="-in -out", when={"-out": WRITE}
    ),
}
