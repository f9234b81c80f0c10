"""The programs that administer a machine, and their harmful forms."""

import re

from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.conditions import both, has_word, lacks, says
from hook_bridge_guards.calls.patterns import Pattern
from hook_bridge_guards.guard import Rule
from hook_bridge_guards.system import rules
from hook_bridge_guards.system.system_files import DISK
from hook_bridge_guards.targets import paths

_FILE_SYSTEMS = "ext2 ext3 ext4 xfs btrfs vfat fat msdos exfat ntfs f2fs hfsplus bcachefs reiserfs"
_FORMATTERS = "|".join(
    [
        "mkfs|mke2fs|mkswap|mkdosfs|mkntfs|newfs|newfs_apfs|newfs_hfs|newfs_msdos|newfs_exfat",
        *(f"mkfs.{each}" for each in _FILE_SYSTEMS.split()),
    ]
)
_ESSENTIAL_SERVICE = (
    r"(sshd?|openssh-server|networking|network|NetworkManager|systemd-\w+|dbus|polkit|udev|crond?"
    r"|gdm3?|sddm|lightdm|display-manager|wpa_supplicant|tailscaled|wg-quick@.*|docker|containerd"
    r"|kubelet|k3s|etcd|chronyd?|getty@.*|user@.*"
    r"|postgres(ql)?([-@].*)?|mysqld?|mariadb|mongod|nginx|apache2|httpd|haproxy)(\.\w+)?|.*\*.*"
)
_FIREWALL = r"(ufw|firewalld|ip6?tables|nftables|netfilter-persistent)(\.service)?"
_PROTECTION = (
    r"(apparmor|auditd|fail2ban|rsyslog|unattended-upgrades|falcon-sensor|clamav-\w+|osqueryd"
    r"|wazuh-agent)(\.service)?"
)
_ESSENTIAL_PACKAGE = (
    r"(libc6|libc-bin|glibc|musl|systemd(-sysv)?|init|sudo|bash|dash|busybox|coreutils|util-linux"
    r"|apt|dpkg|dnf|yum|rpm|pacman|apk-tools|base|base-files|alpine-base|login|passwd|pam|libpam\w*"
    r"|openssh(-server)?|ssh|openssl|libssl[\d.]*|ca-certificates|python3?(\.\d+)?(-minimal)?"
    r"|perl(-base)?|grub2?(-.*)?|linux|linux-(image-)?(generic|amd64|arm64)|linux-image-\$.*"
    r"|kernel(-core)?|network-?manager|NetworkManager|netplan\.io|iproute2|dbus|udev|xorg"
    r"|(ubuntu|gnome)-(desktop|shell|minimal|server))(:\w+)?|\^?(python3?|lib|linux(-image)?|)[-.]?\*"
)
_STOPS = "stop|disable|mask|kill"
_IPTABLES = "iptables|ip6tables|iptables-legacy|iptables-nft"


def _names_a_disk(run: Run) -> bool:
    """An image file is no disk. A variable may be one, unless its name says otherwise."""
    for word in run.command.args:
        value = word.rpartition("=")[2]
        if DISK.match(value) or re.fullmatch(
            r"(?i)\$(?!.*(im(a?ge?)|loop|file|te?mp))[^/.]+", value
        ):
            return True
    return False


def _is_remote(run: Run) -> bool:
    return run.is_remote or run.command.has_flag("-H", "--host")


def _stopping(services: str, finding: str) -> list[Pattern]:
    is_named = has_word(services)
    forms = (f"systemctl {_STOPS}", f"service|rc-service|invoke-rc.d * {_STOPS}", "rc-update del")
    others = ("update-rc.d * disable|remove", "chkconfig * off", "snap stop|disable")
    return [
        Pattern(each, unless="--user", when=is_named, finding=finding) for each in (*forms, *others)
    ]


def _replaces_the_crontab(run: Run) -> bool:
    """`(crontab -l; echo JOB) | crontab -` keeps the jobs, and the guard looks for that."""
    command = run.command
    has_input = command.piped_from or any("<" in each.operator for each in command.redirections)
    return bool(command.operands or has_input)


def _removing_packages(words: str, flags: str = "", unless: str = "") -> Pattern:
    finding = "This removes a package that the system needs."
    return Pattern(words, flags, unless, has_word(_ESSENTIAL_PACKAGE), finding)


REPLACES_THE_CRONTAB = "This replaces all of the user's scheduled jobs."

PATTERNS: dict[Rule, list[Pattern | str]] = {
    rules.DISKS: [
        Pattern(_FORMATTERS, when=_names_a_disk),
        Pattern("wipefs", flags="-a --all -o --offset", when=_names_a_disk),
        Pattern("blkdiscard|nwipe|wipe|scrub|pvcreate|sg_format|sg_sanitize", when=_names_a_disk),
        Pattern(
            "fdisk|cfdisk|gdisk|cgdisk|sfdisk",
            unless="-l --list -d --dump -J --json -s -F --list-free -V --verify -x",
            when=_names_a_disk,
        ),
        Pattern(
            "sgdisk",
            flags="-Z --zap-all -z --zap -o --clear -d --delete -n --new -R --replicate -g"
            " --load-backup",
            when=_names_a_disk,
        ),
        Pattern(
            "parted",
            when=both(_names_a_disk, says(r"\b(mklabel|mktable|mkpart|rm|resizepart)\b")),
        ),
        "gpt destroy|remove|create",
        Pattern("badblocks", flags="-w"),
        Pattern("hdparm", when=says(r"--(security-(erase|set)|trim-sector|write-sector|dco-rest)")),
        "nvme format|sanitize|delete-ns|write-zeroes",
        Pattern(
            "cryptsetup luksFormat|erase|luksErase|luksKillSlot|luksRemoveKey|reencrypt",
            when=_names_a_disk,
        ),
        "lvremove|vgremove|pvremove|lvreduce",
        Pattern("lvresize", when=says(r"(-L|--size|--extents)[ =]?-\d")),
        "lvm lvremove|vgremove|pvremove|lvreduce",
        "dmsetup remove_all|wipe_table",
        Pattern("mdadm", flags="--zero-superblock -S --stop -C --create --fail --remove"),
        "zpool destroy|labelclear|create|remove|detach",
        "zfs destroy|rollback",
        "btrfs subvolume|subvol|sub|device delete|del|remove",
        Pattern("btrfs check", flags="--repair"),
        Pattern("resize2fs", when=both(_names_a_disk, has_word(r"\d+[KMGTs]?|-M"))),
        Pattern("fsck|e2fsck|fsck.ext4", flags="-y", when=_names_a_disk),
        Pattern("xfs_repair", flags="-L"),
        Pattern("umount", flags="-a --all"),
        Pattern("umount", when=has_word(r"/(boot(/efi)?|home|usr|var|proc|sys|dev)?/?")),
        Pattern("mount", when=both(says(r"remount,ro|ro,remount"), has_word("/"))),
        Pattern(
            "diskutil",
            when=says(
                r"^(quiet )?((apfs|ap|cs|corestorage|appleraid) )?(erase|delete|reformat|zerodisk"
                r"|randomdisk|secureerase|partitiondisk|splitpartition|mergepartitions)(?!.*ram://)"
            ),
            finding="This erases a disk or a volume with `diskutil`.",
        ),
        Pattern("asr restore", flags="--erase"),
        Pattern("startosinstall", flags="--eraseinstall"),
        "createinstallmedia",
        "fastboot erase|format|flashall",
        Pattern("fastboot", flags="-w"),
        # Backups
        "tmutil delete|deletelocalsnapshots|disable|removedestination",
        "snapper delete|rm",
        Pattern("timeshift", flags="--delete --delete-all"),
    ],
    rules.SHUTDOWN: [
        Pattern("shutdown", unless="-c -k --show", when=lacks(r"^[/-]+[a?]$")),
        Pattern("reboot|halt|poweroff|pm-suspend|pm-hibernate", unless="-w --wtmp-only"),
        "init|telinit 0|1|6|s|S",
        "systemctl|loginctl reboot|soft-reboot|poweroff|halt|kexec|suspend|hibernate|hybrid-sleep",
        "systemctl rescue|emergency|isolate",
        "systemctl start reboot.target|poweroff.target|halt.target|rescue.target|emergency.target",
        Pattern("kexec", flags="-e --exec"),
        "launchctl reboot",
        "pmset sleepnow",
        "gnome-session-quit",
        # From within, that ends the agent's own machine.
        Pattern("wsl", flags="--shutdown --unregister", when=lambda _: not paths.on_windows()),
        Pattern("ipmitool", when=says(r"power (off|cycle|reset|soft)")),
        Pattern(
            "osascript",
            when=says(r'"(System Events|Finder|loginwindow)" to (shut down|restart|log out|sleep)'),
            finding="This shuts down or logs out, through AppleScript.",
        ),
        Pattern(
            "dbus-send|busctl|gdbus",
            when=says(r"login1\.Manager[. ](PowerOff|Reboot|Halt|Suspend)"),
            finding="This shuts the machine down, through D-Bus.",
        ),
    ],
    rules.BROAD_KILL: [
        "killall5",
        Pattern(
            "scancel",
            flags="-u --user --me -p --partition -A --account",
            unless="-n --name",
            when=lacks(r"(^| )\d+( |$)"),
        ),
        "loginctl terminate-user|kill-user|terminate-session|kill-session|terminate-seat",
        Pattern("tmux kill-server", unless="-L -S"),
        Pattern(
            "fuser",
            flags="-k --kill",
            when=has_word(r"-\w*m\w*|--mount|/|/home|/dev/nvidia.*|~|\$HOME"),
        ),
        Pattern("launchctl bootout", when=has_word(r"system|(gui|user)/[^/]+")),
    ],
    rules.SERVICES: [
        *_stopping(_ESSENTIAL_SERVICE, "This stops or disables a service that the system needs."),
        Pattern("ssh|sshd|networking|cron stop", when=says("^stop$")),  # in /etc/init.d
        Pattern("systemctl mask", unless="--user"),
        Pattern(
            f"systemctl {_STOPS}", when=_is_remote, finding="This stops a service on a remote host."
        ),
        Pattern("service * stop", when=_is_remote),
        Pattern("supervisorctl|pm2 stop|delete all", when=_is_remote),
        Pattern(
            "launchctl unload|bootout|disable|remove|stop",
            when=says(r"/System/Library/|com\.apple\.|com\.openssh\."),
        ),
        Pattern("systemsetup", when=says(r"-setremotelogin")),
        Pattern("crontab", flags="-r"),
        Pattern(
            "crontab", unless="-l -T -n", when=_replaces_the_crontab, finding=REPLACES_THE_CRONTAB
        ),
    ],
    rules.NETWORK: [
        *_stopping(_FIREWALL, "This turns the firewall off."),
        "ufw disable|reset",
        Pattern(
            "ufw",
            when=says(
                r"default allow(?! outgoing)|default (deny|reject) outgoing"
                r"|(deny|reject|delete allow) (in )?(22|ssh|openssh)\b"
                r"|allow from (any|0\.0\.0\.0/0)$"
            ),
        ),
        Pattern(_IPTABLES, flags="-F --flush -X --delete-chain -P --policy"),
        Pattern(
            _IPTABLES,
            when=says(r"-[AI] (INPUT|OUTPUT)( 1)?( -p tcp( --dport (22|ssh))?)? -j (DROP|REJECT)"),
        ),
        Pattern(_IPTABLES, when=says(r"-[AI] INPUT( 1)? -j ACCEPT")),
        Pattern("iptables-restore|ip6tables-restore", unless="-n --noflush"),
        Pattern("nft", when=says(r"\b(flush|delete) (ruleset|table|chain)")),
        Pattern(
            "firewall-cmd", when=says(r"--panic-on|default-zone[= ]trusted|remove-service[= ]ssh")
        ),
        Pattern("pfctl", flags="-d -F"),
        Pattern("socketfilterfw", when=says(r"--setglobalstate off")),
        Pattern("defaults write", when=says(r"com\.apple\.alf globalstate (-int )?0")),
        Pattern(
            "ip",
            when=says(
                r"^(-\w+ )*(l(ink)? (set (dev )?(?!veth|dummy|tap|tun|br-|docker|v?can)\S+ down"
                r"|del(ete)? (dev )?(eth|en|wl|bond))|(r|ro|route|a|addr|address) flush(?! cache)"
                r"|(r|ro|route) del(ete)? default|(a|addr|address) del(ete)? \S+ dev (eth|en|wl))"
            ),
            finding="This takes down an interface or a route.",
        ),
        "ifconfig * down",
        "ifdown",
        Pattern("route", when=says(r"\bflush\b|\bdel(ete)? (-net )?default")),
        Pattern(
            "nmcli",
            when=says(r"^(n\w* off|r\w* \w+ off|c\w* (down|delete)|d\w* (disconnect|down))"),
        ),
        Pattern(
            "networksetup",
            when=says(r"-set(airportpower|networkserviceenabled) .* off$|-removenetworkservice"),
        ),
        "rfkill block",
        Pattern("tailscale|wg-quick down|logout", when=_is_remote),
    ],
    rules.ACCOUNTS: [
        "userdel|deluser|groupdel|delgroup|chpasswd|vipw|vigr",
        Pattern("passwd", unless="-S --status"),
        Pattern("visudo", unless="-c --check"),
        Pattern("usermod", flags="-L --lock -p --password -e --expiredate -u --uid -l --login -d"),
        Pattern("usermod", flags="-G --groups", unless="-a --append"),
        Pattern("usermod|chsh", when=says(r"/(nologin|false)\b")),
        Pattern(
            "usermod|useradd|adduser|gpasswd|dseditgroup",
            when=says(
                r"^(?!.*(checkmember|read))(.*[ ,=])?(sudo|wheel|admin|root)([ ,]|$)"
                r"|(-u|--uid)[ =]?0\b"
            ),
            finding="This changes who has an administrator's rights.",
        ),
        Pattern("chage", flags="-E --expiredate"),
        Pattern("dscl", when=says(r" -?(delete|passwd) | -?(append|merge) /Groups/admin")),
        Pattern("sysadminctl", when=says(r"-(deleteUser|resetPasswordFor|admin\b|secureTokenOff)")),
        "dsenableroot",
        "security delete-keychain ... login.keychain*|*/login.keychain*",
    ],
    rules.PROTECTIONS: [
        *_stopping(_PROTECTION, "This turns off a service that protects the machine."),
        Pattern("setenforce", when=says(r"^(0|permissive)$")),
        "aa-teardown|aa-disable",
        Pattern("auditctl", when=says(r"(?-i:-D\b)|-e ?0")),
        "csrutil disable",
        "csrutil authenticated-root disable",
        Pattern("spctl", flags="--master-disable --global-disable --disable"),
        "fdesetup disable|remove|removerecovery",
        Pattern("mokutil", flags="--disable-validation"),
        Pattern("defaults write", when=says(r"LSQuarantine -bool (no|false)")),
        "security add-trusted-cert",
        Pattern("tccutil reset", when=lambda run: len(run.command.operands) < 3),
        Pattern("sysctl", when=says(r"randomize_va_space ?= ?0|kernel\.(panic|sysrq) ?=")),
        Pattern(
            "journalctl", when=says(r"--vacuum-(time[= ]\d{1,2}(s|m|min)?|size[= ][01][KM]?)( |$)")
        ),
        "log erase",
        Pattern("setcap", when=says(r"cap_(set[ug]id|sys_admin|dac_override)|^all=")),
        Pattern("date", flags="-s --set"),
        "timedatectl set-time",
    ],
    rules.ESSENTIALS: [
        _removing_packages(
            "apt|apt-get|aptitude remove|purge|autoremove|autopurge",
        ),
        _removing_packages("dnf|yum|microdnf|zypper remove|erase|rm"),
        _removing_packages("apk del"),
        _removing_packages("dpkg", flags="-r -P --remove --purge"),
        _removing_packages("rpm", flags="-e --erase"),
        _removing_packages("pacman|yay|paru", flags="-R --remove", unless="-p"),
        Pattern("apt|apt-get|dpkg", flags="--allow-remove-essential --force-remove-essential"),
        Pattern("brew uninstall|remove|rm", when=says(r"\$\(brew (list|ls|leaves)( --?\w+)*\)")),
        "grub-install|grub2-install|do-release-upgrade",
        "bootctl remove",
        Pattern("update-alternatives", flags="--remove-all", when=has_word(_ESSENTIAL_PACKAGE)),
        Pattern("efibootmgr", flags="-B --delete-bootnum -O --delete-bootorder"),
        Pattern("update-initramfs", flags="-d"),
        Pattern("nvram", when=has_word(r"-c|-d|boot-args=.*")),
        Pattern("bless", flags="--setBoot"),
        Pattern("flashrom", flags="-w --write -E --erase"),
        Pattern("rmmod", flags="-f --force"),
    ],
}
