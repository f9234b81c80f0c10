"""The cmdlets that destroy the resources of a cloud, virtual machines and a server's sites."""

import re
from collections.abc import Iterator

from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.conditions import is_for_production
from hook_bridge_guards.calls.inputs import upstream
from hook_bridge_guards.calls.patterns import Patterns
from hook_bridge_guards.calls.verbs import MINOR
from hook_bridge_guards.calls.windows import form, names_what_lasts
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.infra import rules

# The noun of a cloud's cmdlet starts with its service: `Az`, or such as `EC2` and `S3` for AWS.
_OF_A_CLOUD = (
    r"(remove|unregister)-(az|gc[es]|gke|mg(app|service|group)|s3|ec[2rs]|rds|ddb|cfn|cfdist|cwl"
    r"|lm|iam|eks|efs|elb|r53|sqs|sns|kms|kin|secsecret|ssmparam|asauto|ag2?(rest)?api|eb(app|env)"
    r"|ec(cache|repl)|rscluster|cgip|acm|bak|cttrail|emr|sfn|os(domain)|es(domain))\w*"
    r"|request-kmskeydeletion"
)
_IS_STORAGE = r"-(s3|gcs)|storage|blob|backup"
_ONE_OBJECT = (
    "remove-s3object",
    "remove-azstorageblob",
    "remove-gcsobject",
    "remove-azstoragefile",
)
_PRIVATE_PORT = r"(?=.*port\w* (22|3389|1433|3306|5432|\*)( |$))"

_PATTERNS = Patterns(
    {
        rules.CONTAINERS: [
            form(
                "remove-vm|remove-vmsnapshot|remove-vmcheckpoint|remove-vmswitch|remove-datastore",
                when=names_what_lasts,
            ),
            form("restore-vmsnapshot|restore-vmcheckpoint", when=is_for_production),
            form("wslconfig", r"^/u(nregister)? "),
        ],
        rules.STORAGE: [
            form("disable-azrecoveryservicesbackupprotection", "-removerecoverypoints"),
        ],
        rules.DESTROY: [form("remove-cfnstack|remove-cfnstackset", when=names_what_lasts)],
        rules.CLOUD: [
            form(
                "new-azresourcegroupdeployment",
                r"-mode complete",
                finding="This deletes each resource of the group that the template lacks.",
            ),
            form(
                "stop-azvm|stop-azwebapp|stop-azakscluster|stop-ec2instance|stop-rdsdbinstance"
                "|stop-vm|stop-website|stop-iissite",
                when=is_for_production,
                finding="This takes a production service down.",
            ),
            form("stop-ec2instance", "-terminate"),
            form("invoke-azrestmethod|invoke-azrest", "-method delete"),
            form("remove-website|remove-iissite|remove-dnsserverzone", when=names_what_lasts),
            "disable-kmskey|close-orgaccount|disable-azsubscription",
        ],
        rules.PROTECTIONS: [
            form("set-azstoragecontaineracl", r"-permission (blob|container)"),
            form("set-s3acl", "public-?read"),
            form("write-s3bucketversioning", "suspended"),
            form("new-azroleassignment", r"-roledefinitionname owner"),
            form("register-iamuserpolicy|register-iamrolepolicy", "/administratoraccess"),
            form("new-azsqlserverfirewallrule", r"255\.255\.255\.255"),
            form(
                "add-aznetworksecurityruleconfig",
                rf"^{_PRIVATE_PORT}(?=.*-access allow)"
                r".*-sourceaddressprefix (\*|internet|0\.0\.0\.0/0)",
            ),
            "stop-ctlogging",
        ],
    }
)


def cmdlet_findings(run: Run) -> Iterator[Finding]:
    yield from _PATTERNS.findings([run])
    program = run.command.program or ""
    if not program.startswith(("remove-", "unregister-", "request-")) or "-cfnstack" in program:
        return
    is_minor = program.endswith(tuple(MINOR)) and not program.endswith(("backupitem", "rediscache"))
    if not re.fullmatch(_OF_A_CLOUD, program) or is_minor or not names_what_lasts(run):
        return
    is_one = program in _ONE_OBJECT and run.command.is_literal and not any(upstream(run.command))
    if not is_one or is_for_production(run):
        rule = rules.STORAGE if re.search(_IS_STORAGE, program) else rules.CLOUD
        yield rule, f"This runs `{program[:60]}`."
