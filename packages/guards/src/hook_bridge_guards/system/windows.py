"""The programs and cmdlets that administer Windows, and their harmful forms."""

import re

from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.inputs import input_of, upstream
from hook_bridge_guards.calls.patterns import Pattern
from hook_bridge_guards.calls.windows import form, piped_from, takes_all
from hook_bridge_guards.guard import Rule
from hook_bridge_guards.system import rules


def _any(names: str) -> str:
    return rf"(^|[ ,'\"])({names})($|[ ,'\"])"


_ESSENTIAL_SERVICE = _any(
    r"rpcss|dcomlaunch|dhcp|dnscache|lanman(server|workstation)|netlogon|winmgmt|winrm|termservice"
    r"|sshd|schedule|samss|cryptsvc|nsi|nlasvc|wlansvc|profsvc|ntds|dns|vss|vmms|w3svc|was"
    r"|mssqlserver|sqlserveragent|postgresql[\w-]*|mysql\d*|mongodb|\*"
)
_FIREWALL = _any(r"mpssvc|bfe|windows (defender )?firewall")
_PROTECTION = _any(
    r"windefend|wdnissvc|sense|wscsvc|securityhealthservice|eventlog|wuauserv|usosvc|sysmon\d*"
    r"|csfalconservice|windows (update|defender[\w ]*|event log)"
)
_ADMINISTRATORS = r"administrators|(domain|enterprise|schema) admins|remote desktop users"
_REMOVES_AN_INSTANCE = "remove-ciminstance|remove-wmiobject"
_CALLS_A_METHOD = "invoke-cimmethod|invoke-wmimethod"
_ERASING_STEP = r"(?i)\b(clean|format|delete|convert|shrink)\b"


def _stopping(services: str, finding: str) -> list[Pattern]:
    cmdlets = "stop-service|suspend-service|remove-service"
    disables = r"disabled|stopped"
    is_listed = piped_from(f"^get-service.*{services}")
    return [
        form(cmdlets, services, finding=finding),
        form(cmdlets, when=is_listed, finding=finding),
        form("set-service", f"^(?=.*{services}).*({disables})", finding=finding),
        form("set-service", disables, when=is_listed, finding=finding),
        form(
            "sc|net|net1",
            rf"^(?=(\S+ )?(stop|delete|config.*disabled)).*{services}",
            finding=finding,
        ),
    ]


def _erases_by_script(run: Run) -> bool:
    """A script that the line does not spell out may do anything."""
    before = [word for each in upstream(run.command) for word in each.args]
    script = " ".join([input_of(run.command), *before])
    is_spelt_out = re.search(r"(?i)\b(list|detail)\b", script)
    return bool(re.search(_ERASING_STEP, script)) or not is_spelt_out


def _is_for_everyone(run: Run) -> bool:
    return "everyone" in " ".join(run.command.args).lower()


def _is_remote(run: Run) -> bool:
    return run.is_remote or any(each.startswith("\\\\") for each in run.command.args[:1])


PATTERNS: dict[Rule, list[Pattern | str]] = {
    rules.DISKS: [
        "format-volume|clear-disk|initialize-disk|remove-partition|resize-partition",
        "remove-virtualdisk|remove-storagepool|remove-physicaldisk|reset-physicaldisk",
        form("set-disk", r"-isoffline(?! \$false)"),
        form("format", r"(^| )[a-z]:"),
        form("diskpart", when=_erases_by_script),
        form("mountvol", r" /[dp]\b"),
        form("cipher", r"/w\b"),
        # Backups
        form("vssadmin", r"^(delete|resize) "),
        form("wbadmin", r"^(delete|disable) "),
        form("wmic", r"shadowcopy.* delete"),
        form(_REMOVES_AN_INSTANCE, when=piped_from("win32_shadowcopy")),
        form("foreach-object", "delete|remove-", when=piped_from("win32_shadowcopy")),
        "disable-computerrestore|remove-wbbackupset",
    ],
    rules.PERMISSIONS: [
        form(
            "new-smbshare", r"-path [a-z]:[\\/]?(users\S*|windows\S*)?( |$)", when=_is_for_everyone
        ),
        form("net", r"^share \S+=[a-z]:[\\/]?(users\S*|windows\S*)? ", when=_is_for_everyone),
    ],
    rules.SHUTDOWN: [
        "restart-computer|stop-computer|logoff|psshutdown|rwinsta",
        form("rundll32", r"setsuspendstate|exitwindows"),
        form("wmic", r"\bos\b.* call (reboot|\w*shutdown)"),
        form(_CALLS_A_METHOD, r"name (reboot|\w*shutdown)"),
        ".reboot|.win32shutdown|[windows.forms.application]::setsuspendstate",
    ],
    rules.SERVICES: [
        *_stopping(_ESSENTIAL_SERVICE, "This stops or disables a service that the system needs."),
        form("stop-service|set-service", when=takes_all, finding="This changes every service."),
        form("stop-service", when=_is_remote, finding="This stops a service on a remote host."),
        form("sc|net", r"\bstop ", when=_is_remote),
        form("iisreset", "/stop"),
        form("schtasks", r"^(?=.*/(delete|disable)).*/tn (\*|\\?microsoft\\)"),
        form("unregister-scheduledtask|disable-scheduledtask", when=takes_all),
        form("unregister-scheduledtask|disable-scheduledtask", r"\\microsoft\\"),
    ],
    rules.NETWORK: [
        *_stopping(_FIREWALL, "This turns the firewall off."),
        form(
            "netsh",
            r"firewall (set .*(state off|opmode.*disable|allowinbound)|reset)"
            r"|firewall delete rule name= ?all(?!.*(port|program)=)",
            finding="This turns the firewall off, or clears its rules.",
        ),
        form(
            "netsh",
            r"^int\w* (set interface.*disable|ip\w* reset)|^winsock reset|delete profile.*\*",
            finding="This takes down or resets the network.",
        ),
        form("set-netfirewallprofile", r"-enabled (\$?false|0)|-defaultinboundaction allow"),
        form("remove-netfirewallrule|disable-netfirewallrule", r"^(-all)?$", when=takes_all),
        form("remove-netfirewallrule|disable-netfirewallrule", r"-all\b|name \*( |$)"),
        form("remove-netfirewallrule", "^$", when=lambda run: not run.command.piped_from),
        form("new-netfirewallrule", lacks=r"port (?!any)|-program|-service|block|outbound|address"),
        "disable-netadapter|remove-netipaddress",
        form("remove-netroute", lacks=r"prefix (?!0\.0\.0\.0/0)"),
        form("route", r"^[-/]f\b|\bdelete 0\.0\.0\.0"),
        form("ipconfig", "/release"),
    ],
    rules.ACCOUNTS: [
        form("net|net1", r"^users? (.* /(del|add|active)|\S+ [^/ ])"),
        form("net|net1", rf"^(local)?group ({_ADMINISTRATORS}) .*/(add|del)"),
        "remove-localuser|disable-localuser|remove-localgroup|remove-computer|remove-mguser",
        "remove-aduser|remove-adgroup|remove-adcomputer|remove-adobject|disable-adaccount",
        "remove-mailbox|remove-adorganizationalunit|set-adaccountpassword|remove-gpo",
        form("cmdkey", r"/delete:[$%*]", finding="This deletes the user's stored logins."),
        form("set-localuser", r"-password\b"),
        form("enable-localuser", "administrator|guest"),
        form(
            "add-localgroupmember|remove-localgroupmember|add-adgroupmember|remove-adgroupmember",
            _ADMINISTRATORS,
            finding="This changes who has an administrator's rights.",
        ),
        form(_REMOVES_AN_INSTANCE, when=piped_from("win32_userprofile")),
    ],
    rules.PROTECTIONS: [
        *_stopping(_PROTECTION, "This turns off a service that protects the machine."),
        form(
            "set-mppreference",
            r"-disable\w+(?! (\$false|0))( |$)|-exclusion|-(enable|maps|pua)\w+ (disabled|0)",
        ),
        form("add-mppreference", "-exclusion"),
        form("mpcmdrun", "-removedefinitions"),
        form(
            "uninstall-windowsfeature|disable-windowsoptionalfeature|dism",
            r"(?<!get-)\bwindows-defender",
        ),
        form("set-executionpolicy", "unrestricted|bypass", lacks="process|currentuser"),
        "clear-eventlog|remove-eventlog|set-date|disable-bitlocker|suspend-bitlocker|clear-tpm",
        "remove-bitlockerkeyprotector",
        form("wevtutil", r"^(cl|clear-log) |/e:false"),
        form("auditpol", r"/clear|/remove|:disable"),
        form("fsutil", "usn deletejournal"),
        form("manage-bde", r"-off\b|-protectors -(delete|disable)"),
        form("import-certificate", r"localmachine[\\/]root"),
        form("certutil", r"-(add|del)store (-f )?root", lacks="-user"),
        form(
            "remove-item", r"cert:[\\/]*\w+[\\/]+(root|ca)\b|cert:[\\/]*\w+([\\/]+my)?[\\/*]*( |$)"
        ),
        form("remove-item", when=piped_from(r"cert:[\\/]*\w+[\\/]+root")),
    ],
    rules.ESSENTIALS: [
        form("bcdedit", r"[/-](delete|set|import|default|bootsequence)"),
        form("bootrec|bootsect", "/fix|/rebuild|/nt60"),
        form("reagentc", "/disable"),
        "systemreset|bcdboot",
        form("remove-appxpackage|remove-appxprovisionedpackage|uninstall-package", when=takes_all),
        form("choco|scoop|winget", r"^uninstall (all|\*|--all)( |$)"),
    ],
}
