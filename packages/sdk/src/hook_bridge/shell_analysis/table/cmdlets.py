"""PowerShell's cmdlets, by their names in lower case.

The role `subjects` marks the files that a cmdlet works on, which a pipe can give it too.
"""

from typing import Any

from hook_bridge._access import DELETES, EDITS, NAMES, READS, WRITES
from hook_bridge._generated.shell import Work
from hook_bridge.shell_analysis.forms import (
    CHECK,
    INSTALL,
    NETWORK,
    READ,
    SERVICE,
    TEST,
    UNKNOWN,
    WRITE,
    Form,
    Use,
)
from hook_bridge.shell_analysis.table.cmdlet_names import ANY_CMDLET, OWN_FUNCTION

_PATHS, _PATH = "-Path -LiteralPath", "-Path|-LiteralPath"
_FILTERS = "-Filter -Include -Exclude -Credential"
_ELSEWHERE = "-ComputerName -CimSession -PSSession -Session"
_OWN_COMMANDS = r"(?i)^(-\w+:)?(\S*\\)?(function|alias|variable):"
"""A path on one of these drives can redefine a command."""


def _cmdlet(work: Work, **fields: Any) -> Form:
    return Form(work, style="cmdlet", **fields)


def _query(values: str = "", **fields: Any) -> Form:
    """A cmdlet that reads the state of this machine, or of another if it is told to."""
    return _cmdlet(READ, values=f"{values} {_ELSEWHERE}", when={_ELSEWHERE: NETWORK}, **fields)


def _change(work: Work, switches: str = "", **fields: Any) -> Form:
    """A cmdlet that does nothing under `-WhatIf`."""
    when = {_ELSEWHERE: work, "-WhatIf": READ} if work == SERVICE else {"-WhatIf": READ}
    if work == SERVICE:
        fields["values"] = f"{fields.get('values', '')} {_ELSEWHERE}"
    return _cmdlet(work, switches=f"{switches} -Force -Confirm -PassThru", when=when, **fields)


def _on_files(switches: str = "", values: str = "", order: str = "", **fields: Any) -> Form:
    fields |= {"subjects": _PATHS, "values": f"{values} {_FILTERS}", "order": f"{_PATH} {order}"}
    return _change(WRITE, switches, hides_if=_OWN_COMMANDS, **fields)


def _reader(switches: str = "", values: str = "", order: str = "") -> Form:
    values = f"{values} {_FILTERS}"
    return _cmdlet(
        READ,
        subjects=_PATHS,
        values=values,
        switches=f"{switches} -Force",
        order=f"{_PATH} {order}",
    )


FORMS: dict[str, Form | Work] = {
    ANY_CMDLET: _cmdlet(UNKNOWN, files=f"{_PATHS} -FilePath -InputFile -InFile -OutFile"),
    OWN_FUNCTION: _cmdlet(READ),
    # Reading files
    "get-childitem": _reader(
        "-Recurse -Name -File -Directory -Hidden -ReadOnly -System -FollowSymlink",
        "-Depth -Attributes",
        "-Filter",
    ),
    "get-content": _reader(
        "-Raw -Wait -AsByteStream", "-TotalCount -Tail -ReadCount -Encoding -Delimiter -Stream"
    ),
    "get-item|get-acl|resolve-path|convert-path": _reader(
        "-Relative -Audit", "-Stream -RelativeBasePath"
    ),
    "get-itemproperty|get-itempropertyvalue": _reader("", "-Name", "-Name"),
    "test-path": _reader("-IsValid", "-PathType -NewerThan -OlderThan"),
    "get-filehash": _reader("", "-Algorithm", "-Algorithm"),
    "import-csv": _reader("-UseCulture", "-Delimiter -Header -Encoding", "-Delimiter"),
    "format-hex|import-clixml|import-powershelldatafile": _reader(
        "-Raw", "-Count -Offset -Encoding -InputObject"
    ),
    "get-authenticodesignature": _cmdlet(
        READ, subjects="-FilePath -LiteralPath", order="-FilePath"
    ),
    "select-string": _cmdlet(
        READ,
        subjects=_PATHS,
        values="-Pattern -Context -Encoding -Include -Exclude -InputObject -Culture",
        switches="-SimpleMatch -CaseSensitive -Quiet -List -NotMatch -AllMatches -Raw -NoEmphasis",
        order=f"-Pattern {_PATH}",
    ),
    "select-xml": _cmdlet(
        READ, subjects=_PATHS, values="-XPath -Xml -Content -Namespace", order=f"-XPath {_PATH}"
    ),
    "test-json": _cmdlet(READ, files=f"{_PATHS} -SchemaFile", values="-Json -Schema"),
    "set-location|push-location": _cmdlet(
        READ, subjects=_PATHS, values="-StackName", switches="-PassThru", order=_PATH
    ),
    "pop-location|get-location": _cmdlet(READ, values="-StackName"),
    # Changing files
    "remove-item": _on_files("-Recurse", "-Stream"),
    "clear-content|clear-item|unblock-file": _on_files("", "-Stream"),
    "set-content|add-content|set-item": _on_files(
        "-NoNewline -AsByteStream", "-Value -Encoding -Stream", "-Value"
    ),
    "new-item": _on_files("", "-Name -ItemType -Value"),
    "copy-item|move-item": _on_files(
        "-Recurse -Container", "-Destination -ToSession -FromSession", "-Destination"
    ),
    "rename-item": _on_files("", "-NewName", "-NewName"),
    "set-itemproperty|new-itemproperty|remove-itemproperty|clear-itemproperty"
    "|rename-itemproperty": _on_files("", "-Name -Value -PropertyType -Type", "-Name -Value"),
    "set-acl": _on_files("", "-AclObject", "-AclObject"),
    "export-csv|export-clixml|start-transcript": _on_files(
        "-NoTypeInformation -Append -NoClobber -UseCulture", "-Encoding -Delimiter -InputObject"
    ),
    "out-file": _change(
        WRITE,
        "-Append -NoClobber -NoNewline",
        subjects="-FilePath -LiteralPath",
        values="-Encoding -Width -InputObject",
        order="-FilePath|-LiteralPath -Encoding",
    ),
    "tee-object": _cmdlet(
        READ,
        subjects="-FilePath -LiteralPath",
        values="-Variable -InputObject -Encoding",
        switches="-Append",
        when={"-FilePath -LiteralPath": WRITE},
        order="-FilePath|-LiteralPath",
    ),
    "compress-archive|expand-archive": _on_files(
        "-Update", "-DestinationPath -CompressionLevel", "-DestinationPath"
    ),
    "new-temporaryfile|clear-recyclebin|stop-transcript": _change(WRITE),
    # Values and output
    "write-output": _cmdlet(
        READ, values="-InputObject", switches="-NoEnumerate", order="-InputObject"
    ),
    "write-host": _cmdlet(
        READ,
        values="-Object -ForegroundColor -BackgroundColor -Separator",
        switches="-NoNewline",
        order="-Object",
    ),
    "where-object": _cmdlet(READ, values="-Property -Value -FilterScript -InputObject"),
    "select-object": _cmdlet(
        READ,
        values="-Property -ExpandProperty -ExcludeProperty -First -Last -Skip -SkipLast -Index",
        switches="-Unique -Wait",
        order="-Property",
    ),
    "sort-object": _cmdlet(
        READ,
        values="-Property -Top -Bottom -Culture -InputObject",
        switches="-Descending -Unique -CaseSensitive -Stable",
        order="-Property",
    ),
    "compare-object": _cmdlet(
        READ,
        values="-ReferenceObject -DifferenceObject -Property -SyncWindow -Culture",
        switches="-IncludeEqual -ExcludeDifferent -CaseSensitive -PassThru",
    ),
    "start-sleep": _cmdlet(READ, values="-Seconds -Milliseconds -Duration"),
    "write-error|write-warning|write-verbose|write-debug|write-information|write-progress"
    "|measure-object|group-object|get-unique|get-member|add-member|join-string|join-path|split-path"
    "|format-table|format-list|format-wide|format-custom|out-string|out-null|out-host|out-default"
    "|convertto-json|convertfrom-json|convertto-csv|convertfrom-csv|convertto-xml|convertto-html"
    "|convertfrom-stringdata|convertfrom-string|convertto-securestring|convertfrom-securestring"
    "|get-date|get-random|new-guid|new-timespan|clear-host|set-strictmode|read-host"
    "|get-variable|get-alias|get-history|get-error|get-host|get-culture|get-uiculture|get-verb"
    "|get-psdrive|get-psprovider|get-executionpolicy|get-clipboard|get-timezone|get-uptime"
    "|get-job|wait-job|receive-job|wait-process|get-psreadlineoption|get-psrepository"
    "|get-installedmodule|get-installedpsresource|get-package|get-typedata"
    "|convertfrom-markdown|convertfrom-yaml|convertto-yaml|get-pfxcertificate|get-pscallstack"
    "|get-packageprovider|get-packagesource|get-installedscript|get-experimentalfeature": _cmdlet(
        READ
    ),
    "get-command": _cmdlet(READ, values="-Name -CommandType -Module -Verb -Noun", order="-Name"),
    "get-help": _cmdlet(READ, values="-Name -Parameter", when={"-Online -ShowWindow": NETWORK}),
    "new-object": _cmdlet(
        READ,
        values="-TypeName -ArgumentList -Property -ComObject",
        order="-TypeName|-ComObject -ArgumentList",
        starts="constructor",
        quirk="object",
    ),
    "add-type": _cmdlet(
        UNKNOWN,
        values="-AssemblyName -TypeDefinition -MemberDefinition",
        files=_PATHS,
        quirk="assembly",
    ),
    "set-variable|new-variable|remove-variable|clear-variable": _cmdlet(
        UNKNOWN, hides_if="(?i)PSDefault"
    ),
    "set-alias|new-alias|import-alias|invoke-history|enter-pssession|register-objectevent"
    "|update-typedata|set-psbreakpoint": _cmdlet(UNKNOWN, starts="hidden"),
    # Running code
    "foreach-object": _cmdlet(
        READ,
        starts="blocks",
        values="-Process -Begin -End -MemberName -Parallel -ThrottleLimit -ArgumentList"
        " -InputObject",
        order="-Process",
        quirk="member",
    ),
    "measure-command": _cmdlet(READ, starts="blocks", values="-Expression", order="-Expression"),
    "invoke-command": _cmdlet(
        READ,
        starts="blocks",
        files="-FilePath",
        values="-ScriptBlock -ArgumentList -Credential -ComputerName -Session -HostName -VMName"
        " -VMId -ContainerId -ConnectionUri -SSHConnection",
        when={
            "-ComputerName -Session -HostName -VMName -VMId -ContainerId -ConnectionUri"
            " -SSHConnection": NETWORK,
            "-FilePath": UNKNOWN,
        },
        order="-ScriptBlock",
        quirk="session",
    ),
    "start-job|start-threadjob": _cmdlet(
        SERVICE,
        starts="blocks",
        files="-FilePath",
        values="-ScriptBlock -Name -ArgumentList",
        folder="-WorkingDirectory",
        order="-ScriptBlock",
    ),
    "invoke-expression": _cmdlet(READ, starts="expression", values="-Command", order="-Command"),
    "start-process": _cmdlet(
        SERVICE,
        starts="process",
        values="-FilePath -ArgumentList -Verb -WindowStyle -Credential -Environment",
        files="-RedirectStandardOutput -RedirectStandardError -RedirectStandardInput",
        folder="-WorkingDirectory",
        switches="-Wait -NoNewWindow -PassThru -LoadUserProfile -UseNewEnvironment -WhatIf",
        order="-FilePath -ArgumentList",
    ),
    "invoke-item": _cmdlet(UNKNOWN, subjects=_PATHS, order=_PATH),
    "invoke-pester": _cmdlet(TEST, files="-Path", order="-Path"),
    "invoke-scriptanalyzer": _cmdlet(CHECK, subjects="-Path", when={"-Fix": WRITE}, order="-Path"),
    # The machine
    "get-process": _query(
        "-Name -Id", switches="-IncludeUserName -Module -FileVersionInfo", order="-Name"
    ),
    "get-service": _query("-Name -DisplayName", order="-Name"),
    "get-ciminstance|get-wmiobject": _query(
        "-ClassName -Class -Filter -Query -Namespace -Property"
    ),
    "get-module": _query("-Name", switches="-ListAvailable -All"),
    "get-computerinfo|get-hotfix|get-counter|get-winevent|get-eventlog|get-cimclass|get-disk"
    "|get-volume|get-partition|get-physicaldisk|get-pnpdevice|get-printer|get-smbshare"
    "|get-smbmapping|get-localuser|get-localgroup|get-localgroupmember|get-scheduledtask"
    "|get-scheduledtaskinfo|get-appxpackage|get-startapps|get-mppreference|get-mpcomputerstatus"
    "|get-windowsoptionalfeature|get-windowsfeature|get-winsystemlocale|get-winuserlanguagelist"
    "|get-nettcpconnection|get-netudpendpoint|get-netipaddress|get-netipconfiguration"
    "|get-netipinterface|get-netadapter|get-netroute|get-netneighbor|get-netconnectionprofile"
    "|get-netfirewallrule|get-netfirewallprofile|get-netfirewallportfilter|get-dnsclientcache"
    "|get-dnsclientserveraddress|get-vm|get-vmswitch|get-bitlockervolume|get-tpm|get-pssession"
    "|get-website|get-iissite|get-iisapppool|get-windowscapability|get-psbreakpoint"
    "|get-netadapterstatistics|get-nettcpsetting|get-dnsclient|get-netnat|get-smbconnection"
    "|get-netfirewallapplicationfilter|get-netfirewalladdressfilter|get-pnpdeviceproperty"
    "|get-mpthreat|get-mpthreatdetection|get-computerrestorepoint|get-windowsdriver"
    "|get-storagepool|get-diskimage|get-printjob|get-pssessionconfiguration|get-webbinding"
    "|get-odbcdriver|get-odbcdsn": _query(),
    "stop-process": _change(SERVICE, values="-Id -Name -InputObject", order="-Id"),
    "start-service|stop-service|restart-service|set-service|new-service|remove-service"
    "|suspend-service|resume-service": _change(
        SERVICE, "-NoWait", values="-Name -DisplayName -StartupType -Status", order="-Name"
    ),
    "stop-job|remove-job|stop-computer|restart-computer|start-vm|stop-vm|restart-vm"
    "|start-scheduledtask|stop-scheduledtask|restart-webapppool|start-website"
    "|stop-website": _change(SERVICE),
    "set-executionpolicy": _cmdlet(
        UNKNOWN,
        values="-ExecutionPolicy -Scope",
        switches="-Force",
        order="-ExecutionPolicy -Scope",
    ),
    "install-module|uninstall-module|update-module|save-module|install-script|install-package"
    "|uninstall-package|install-psresource|install-packageprovider|add-appxpackage"
    "|remove-appxpackage|add-windowscapability|install-windowsfeature"
    "|enable-windowsoptionalfeature": _cmdlet(INSTALL, values="-Name -Scope", order="-Name"),
    # The network
    "invoke-webrequest|invoke-restmethod": _cmdlet(
        NETWORK,
        values="-Uri -Method -Headers -Body -Form -ContentType -TimeoutSec -UserAgent -Credential"
        " -Token -Authentication -Proxy -WebSession -SessionVariable -MaximumRedirection",
        files="-OutFile -InFile",
        switches="-UseBasicParsing -UseDefaultCredentials -SkipCertificateCheck -PassThru"
        " -SkipHttpErrorCheck -Resume -DisableKeepAlive -AllowUnencryptedAuthentication -NoProxy",
        order="-Uri",
    ),
    "start-bitstransfer": _cmdlet(
        NETWORK, files="-Source -Destination", order="-Source -Destination"
    ),
    "invoke-sqlcmd": _cmdlet(
        NETWORK,
        values="-Query -ServerInstance -Database -Username -Password -ConnectionString",
        files="-InputFile",
        switches="-TrustServerCertificate",
        order="-Query",
    ),
    "test-connection|test-netconnection|tnc|resolve-dnsname|test-wsman|send-mailmessage"
    "|find-module|find-package|find-psresource|publish-module|publish-script|publish-psresource"
    "|new-pssession|update-help": _cmdlet(NETWORK, files="-Path -Attachments"),
}

USES: dict[str, Use] = {
    ANY_CMDLET: Use(flags={"-OutFile": WRITES}),
    OWN_FUNCTION: Use(),
    "get-childitem|get-item|get-acl|resolve-path|convert-path|get-itemproperty"
    "|get-itempropertyvalue|test-path|set-location|push-location": Use(NAMES),
    "get-content|select-string": Use(READS, rule="included"),
    "remove-item": Use(DELETES, rule="items"),
    "clear-content|clear-item|unblock-file|set-item|set-itemproperty|new-itemproperty|set-acl"
    "|remove-itemproperty|clear-itemproperty|rename-itemproperty": Use(WRITES),
    "set-content|add-content|out-file|tee-object|export-csv|export-clixml|start-transcript": Use(
        WRITES, takes_piped=False
    ),
    "new-item": Use(WRITES, rule="new", here=".", takes_piped=False),
    "copy-item": Use(READS, rule="destination"),
    "move-item": Use(DELETES, rule="destination"),
    "rename-item": Use(DELETES, rule="rename"),
    "compress-archive|expand-archive": Use(READS, rule="archive"),
    "invoke-scriptanalyzer": Use(when={"-Fix": Use(EDITS)}),
    "invoke-webrequest|invoke-restmethod": Use(flags={"-OutFile": WRITES}),
    "start-bitstransfer": Use(flags={"-Destination": WRITES}),
    "start-process": Use(flags={"-RedirectStandardOutput -RedirectStandardError": WRITES}),
}
