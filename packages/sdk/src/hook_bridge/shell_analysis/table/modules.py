"""The command line that a module of Ansible or a function of Salt amounts to."""

ANSIBLE = [
    ("reboot", "", "reboot"),
    ("shutdown", "", "shutdown now"),
    ("service|systemd|systemd_service", "state=stopped", "systemctl stop {name}"),
    ("service|systemd|systemd_service", "enabled=(no|false)", "systemctl disable {name}"),
    ("file", "state=absent", "rm -r {path}"),
    ("file", "recurse=(yes|true)", "chmod -R {mode} {path}"),
    ("user", "state=absent", "userdel {name}"),
    ("group", "state=absent", "groupdel {name}"),
    ("apt|package", "state=absent", "apt remove {name}"),
    ("yum|dnf", "state=(absent|removed)", "dnf remove {name}"),
    ("ufw", "state=(disabled|reset)", "ufw disable"),
    ("iptables", "flush=(yes|true)", "iptables -F"),
    ("selinux", "state=(disabled|permissive)", "setenforce 0"),
    ("filesystem", "", "mkfs {dev}"),
    ("lvol", "state=absent", "lvremove {lv}"),
    ("mount", "state=(absent|unmounted)", "umount {path}"),
    ("postgresql_db", "state=absent", "dropdb {name}"),
    ("mysql_db", "state=absent", "mysqladmin drop {name}"),
    ("postgresql_query", "", "psql -d {db} -c {query}"),
    ("mysql_query", "", "mysql {db} -e {query}"),
    ("slurp", "", "base64 {src}"),
    ("copy|template", "", "tee {path}"),
]
"""The module, a pattern for an argument that must be there, and the line."""
ANSIBLE_SYNONYMS = {"dest": "path", "pkg": "name", "login_db": "db", "device": "dev"}

SALT = {
    "system.reboot": "reboot",
    "system.halt": "halt",
    "system.poweroff": "poweroff",
    "system.shutdown": "shutdown now",
    "service.stop": "systemctl stop",
    "service.disable": "systemctl disable",
    "file.remove": "rm -r",
    "user.delete": "userdel",
    "pkg.remove": "apt remove",
    "pkg.purge": "apt purge",
    **dict.fromkeys(("cmd.run", "cmd.shell", "cmd.run_all"), ""),
}
"""The function's first argument is added to the line."""
