"""PowerShell's aliases, verbs and common parameters."""

from hook_bridge.shell_analysis.forms import Role

ANY_CMDLET = "verb-noun"
"""The table's entry for a cmdlet that has none of its own."""
OWN_FUNCTION = "own-function"
"""The table's entry for a call of a function that the line defines."""

_ALIASES = """
    add-content:ac clear-content:clc clear-history:clhy clear-host:clear,cls clear-item:cli
    clear-itemproperty:clp clear-variable:clv compare-object:compare,diff convert-path:cvpa
    convertfrom-string:cfs copy-item:copy,cp,cpi copy-itemproperty:cpp enter-pssession:etsn
    export-alias:epal export-csv:epcsv foreach-object:%,foreach format-custom:fc format-hex:fhx
    format-list:fl format-table:ft format-wide:fw get-alias:gal get-childitem:dir,gci,ls
    get-ciminstance:gcim get-clipboard:gcb get-command:gcm get-computerinfo:gin
    get-content:cat,gc,type get-error:gerr get-help:help,man get-history:ghy,h,history
    get-item:gi get-itemproperty:gp get-itempropertyvalue:gpv get-job:gjb get-location:gl,pwd
    get-member:gm get-module:gmo get-process:gps,ps get-psdrive:gdr get-pssession:gsn
    get-service:gsv get-timezone:gtz get-unique:gu get-variable:gv get-wmiobject:gwmi
    group-object:group import-alias:ipal import-csv:ipcsv import-module:ipmo
    invoke-cimmethod:icim invoke-command:icm invoke-expression:iex invoke-history:ihy,r
    invoke-item:ii invoke-restmethod:irm invoke-webrequest:curl,iwr,wget invoke-wmimethod:iwmi
    measure-object:measure move-item:mi,move,mv move-itemproperty:mp new-alias:nal
    new-item:md,mkdir,ni new-module:nmo new-psdrive:mount,ndr new-pssession:nsn new-variable:nv
    out-gridview:ogv out-host:oh pop-location:popd push-location:pushd receive-job:rcjb
    remove-ciminstance:rcim remove-item:del,erase,rd,ri,rm,rmdir remove-itemproperty:rp
    remove-job:rjb remove-module:rmo remove-psdrive:rdr remove-pssession:rsn remove-variable:rv
    remove-wmiobject:rwmi rename-item:ren,rni rename-itemproperty:rnp resolve-path:rvpa
    select-object:select select-string:sls set-alias:sal set-clipboard:scb set-content:sc
    set-item:si set-itemproperty:sp set-location:cd,chdir,sl set-timezone:stz set-variable:set,sv
    sort-object:sort start-job:sajb start-process:saps,start start-service:sasv start-sleep:sleep
    stop-job:spjb stop-process:kill,spps stop-service:spsv tee-object:tee wait-job:wjb
    where-object:?,where write-output:echo,write
"""
ALIASES = {
    alias: entry.partition(":")[0]
    for entry in _ALIASES.split()
    for alias in entry.partition(":")[2].split(",")
}
ALSO_PROGRAMS = frozenset(
    "cat cp curl diff kill ls man mkdir mount mv ps rm rmdir sc sleep sort tee wget".split()  # noqa: SIM905
)
"""The aliases that PowerShell lacks on some system, or in some version."""

VERBS = frozenset(
    """add approve assert backup block build checkpoint clear close compare complete compress
    confirm connect convert convertfrom convertto copy debug deny deploy disable disconnect
    dismount edit enable enter exit expand export find format get grant group hide import
    initialize install invoke join limit lock measure merge mount move new open optimize out ping
    pop protect publish push read receive redo register remove rename repair request reset resize
    resolve restart restore resume revoke save search select send set show skip split start step
    stop submit suspend switch sync test trace unblock undo uninstall unlock unprotect unpublish
    unregister update use wait watch write""".split()  # noqa: SIM905
)

SET_A_VARIABLE = (
    *("-OutVariable", "-ErrorVariable", "-WarningVariable", "-InformationVariable"),
    *("-PipelineVariable", "-Variable"),
)
COMMON: dict[str, Role] = {
    **dict.fromkeys(("-ErrorAction", "-WarningAction", "-InformationAction"), "value"),
    **dict.fromkeys(("-ProgressAction", "-OutBuffer", *SET_A_VARIABLE[:-1]), "value"),
    **dict.fromkeys(("-Verbose", "-Debug"), "switch"),
}
USUAL_SWITCHES = frozenset(
    "-Force -Recurse -Confirm -WhatIf -PassThru -AsPlainText -AsJob -Wait -All".split()  # noqa: SIM905
)
"""The parameters that take no value on any cmdlet."""
OF_THE_DRIVE = frozenset(
    "-File -Directory -Hidden -ReadOnly -System -Attributes -FollowSymlink".split()  # noqa: SIM905
)
"""The parameters that the file system adds to a cmdlet."""
PARAMETER_ALIASES = {
    alias: tuple(entry.partition(":")[0].split("|"))
    for entry in """
        -ErrorAction:-ea -WarningAction:-wa -InformationAction:-infa -ProgressAction:-proga
        -OutVariable:-ov -ErrorVariable:-ev -WarningVariable:-wv -InformationVariable:-iv
        -PipelineVariable:-pv -OutBuffer:-ob -Verbose:-vb -Debug:-db -WhatIf:-wi -Confirm:-cf
        -LiteralPath|-FilePath:-lp,-pspath -FilePath:-path -TotalCount:-head,-first -Tail:-last
        -ItemType:-type -Value:-target -Recurse:-s -Directory:-ad -File:-af -Hidden:-ah,-h
        -ReadOnly:-ar -System:-as -ArgumentList:-args -ComputerName:-cn -Name:-processname
        -Id:-pid -NoClobber:-nooverwrite -ScriptBlock:-command -NoNewWindow:-nnw
        -RedirectStandardOutput:-rso -RedirectStandardError:-rse -Object:-message,-msg
    """.split()  # noqa: SIM905
    for alias in entry.partition(":")[2].split(",")
}
"""The parameters that each alias may stand for, if a cmdlet has one of them."""
