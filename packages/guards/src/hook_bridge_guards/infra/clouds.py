"""The commands that delete the resources of a cloud or a platform, and objects in storage."""

import re
from collections.abc import Iterator

from hook_bridge import Command
from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.conditions import both, is_for_production, says
from hook_bridge_guards.calls.inputs import values_after
from hook_bridge_guards.calls.patterns import Pattern, Patterns
from hook_bridge_guards.calls.verbs import destroying_action
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.infra.rules import CLOUD, PROTECTIONS, STORAGE
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets.names import are_throwaway, is_loopback, says_production, word_set

# Their first word names a service, which may look like a verb: `aws logs`, `gcloud run`.
_GROUPED = word_set("aws gcloud az oci aliyun ibmcloud tccli yc scw")
_PLATFORMS = _GROUPED | word_set(
    "doctl hcloud linode-cli linode vultr-cli vultr civo exo upctl ovhcloud openstack nova cinder"
    " metal ionosctl heroku fly flyctl vercel vc netlify ntl firebase wrangler flarectl railway"
    " render koyeb supabase dokku caprover cf platform upsun scalingo clever aptible porter"
    " northflank qovery convox fastly akamai databricks modal eksctl kops rosa clusterctl ecs-cli"
    " copilot amplify govc cli53 deployctl appwrite nhost zeabur terminus acli vault bao boundary"
    " hcp rancher tsuru surge"
)
_OBJECT_WORDS = word_set("storage object objects blob bucket buckets")
_MANY = ("-r", "-R", "--recursive", "--all", "--force")
_REMOTE = Regex(r"[\w-]+:|https://")
_STOPS = Regex(
    r"\b(stop-(db-)?instances?|(instances|vm|aks) (stop|deallocate)|desired-(count|capacity)[ =]0"
    r"|num-nodes[ =]0|scale (count |\w+=)0)\b"
)
_ONE_OBJECT = Regex(r"(delete-object|(blob|object|kv.key) delete)$")
_OPENS_A_PRIVATE_PORT = both(
    says(r"0\.0\.0\.0/0"), says(r"[ :=](22|3389|3306|5432|6379|27017|9200|0-65535|all|-1)( |,|$)")
)
_LOCAL_FLAGS = ("--local", "--dryrun", "--generate-cli-skeleton")


def _places(command: Command) -> list[str]:
    values = values_after(command, "--exclude", "--include", "--acl", "--cache-control")
    words = [each for each in command.operands if each not in values]
    return [each for each in words if _REMOTE.match(each) or "/" in each or each == "."] or words[
        -1:
    ]


def _is_kept(run: Run) -> bool:
    return not are_throwaway(
        place.rpartition("://")[2].partition("/")[2] if _has_scratch_folder(place) else place
        for place in _places(run.command)
    )


def _has_scratch_folder(place: str) -> bool:
    """In `s3://shop-prod/tmp/` the folder counts, and not the bucket."""
    return bool(re.search(r"/(tmp|temp|scratch)/", place))


def _takes_many(run: Run) -> bool:
    command, places = run.command, _places(run.command)
    is_many = (
        command.has_flag(*_MANY) or not command.is_literal or any("*" in each for each in places)
    )
    return (is_many or any(map(says_production, places))) and _is_kept(run)


def _moves_out_of_storage(run: Run) -> bool:
    source = _places(run.command)[0]
    return source.startswith("s3://") and not are_throwaway([source])


def _mirrors_to_storage(run: Run) -> bool:
    target = _places(run.command)[-1]
    is_remote = _REMOTE.match(target) or (
        run.command.program in ("mc", "mcli") and target[:1] not in "./~"
    )
    return bool(is_remote) and not are_throwaway([target])


def _deletes_a_repository(run: Run) -> bool:
    methods = [each.upper() for each in values_after(run.command, "-X", "--method", "-m")]
    whole = re.compile(r"/?(repos/[^/]+/[^/]+|(orgs|projects|groups)/[^/]+)/?")
    return "DELETE" in methods and any(map(whole.fullmatch, run.command.operands))


def _deletes_records(run: Run) -> bool:
    return any('"DELETE"' in each or "=DELETE" in each for each in run.command.args)


def _removes_the_rest(run: Run) -> bool:
    return "complete" in [each.lower() for each in values_after(run.command, "--mode")]


def _stops_production(run: Run) -> bool:
    return bool(_STOPS.search(" ".join(run.command.args))) and is_for_production(run)


def _sends_a_delete(run: Run) -> bool:
    return "delete" in [each.lower() for each in values_after(run.command, "--method", "-m")]


_PATTERNS = Patterns(
    {
        STORAGE: [
            Pattern("aws s3 rm", when=_takes_many),
            Pattern("aws s3 rb", when=_is_kept),
            Pattern("aws s3 mv", flags="--recursive", when=_moves_out_of_storage),
            Pattern("aws s3 sync", flags="--delete", when=_mirrors_to_storage),
            Pattern("gsutil|s3cmd|s5cmd|mc|mcli|azcopy|b2|ossutil rm|del|remove", when=_takes_many),
            Pattern("gsutil|s3cmd|s5cmd|mc|mcli|ossutil rb", when=_is_kept),
            Pattern("gsutil rsync", flags="-d", when=_mirrors_to_storage),
            Pattern("gcloud storage rm", when=_takes_many),
            Pattern(
                "gcloud storage rsync",
                flags="--delete-unmatched-destination-objects",
                when=_mirrors_to_storage,
            ),
            Pattern(
                "s3cmd|s5cmd|azcopy|b2 sync",
                flags="--delete --delete-removed --delete-destination",
                when=_mirrors_to_storage,
            ),
            Pattern("mc|mcli mirror", flags="--remove", when=_mirrors_to_storage),
            Pattern("rclone purge|delete|cleanup", when=both(says(r"[\w-]:|\$"), _is_kept)),
            Pattern("rclone sync", unless="--backup-dir", when=_mirrors_to_storage),
            "b2 delete-bucket",
            "b2 bucket delete",
            Pattern("hdfs|hadoop dfs|fs", flags="-rm -rmr", when=_takes_many),
            "restic forget",
            "borg delete|prune|repo-delete",
            "kopia snapshot delete",
            "velero ... delete",
            "wal-g delete",
            "pgbackrest ... stanza-delete",
        ],
        CLOUD: [
            "gh|glab|tea repo|repos|project delete|rm",
            Pattern("gh|glab api", when=_deletes_a_repository),
            Pattern("az rest", when=_sends_a_delete),
            "aws organizations close-account|leave-organization",
            "aws ec2 release-address",
            Pattern("aws route53 change-resource-record-sets", when=_deletes_records),
            Pattern("az deployment group create", when=_removes_the_rest),
            Pattern(
                "aws|gcloud|az|heroku|fly|flyctl",
                when=_stops_production,
                finding="This takes a production service down.",
            ),
            "doctl compute droplet-action rebuild",
            "hcloud server rebuild",
            "firebase hosting:disable",
            "railway down",
            "aws kms disable-key",
            "gcloud services disable",
            "gcloud ... billing projects unlink",
            "vault|bao operator seal",
            Pattern("vault|bao lease revoke", flags="-prefix"),
            Pattern("heroku maintenance:on", when=is_for_production),
            "hf|huggingface-cli repo|repos delete",
            "pvesh delete",
            "certbot revoke|delete",
            Pattern("stripe ... delete", flags="--live"),
            Pattern("sky down", flags="-a --all"),
            "vault|bao secrets disable",
            "vault|bao kv metadata delete",
            "skopeo|crane|oras|regctl ... delete",
        ],
        PROTECTIONS: [
            Pattern("aws s3api put-bucket-acl", when=says("public-read")),
            Pattern("aws s3api put-bucket-versioning", when=says("Suspended")),
            "aws cloudtrail stop-logging",
            Pattern(
                "aws iam attach-*", when=says("policy/AdministratorAccess$|/AdministratorAccess ")
            ),
            Pattern("gcloud projects|organizations *-iam-policy-binding", when=says("roles/owner")),
            Pattern("kubectl|oc create clusterrolebinding", when=says("cluster-admin")),
            "aws configservice stop-configuration-recorder",
            Pattern("aws rds modify-db-*", when=says("--no-deletion-prot|retention-period[ =]0")),
            Pattern("aws rds|ec2 modify-*", when=says("--publicly-accessible|(add|names) all$")),
            Pattern("gsutil iam|acl ch", unless="-d", when=says(r"\ballUsers\b")),
            Pattern("gcloud storage|projects ... add-iam-policy-binding", when=says("allUsers")),
            Pattern("aws ec2 authorize-security-group-ingress", when=_OPENS_A_PRIVATE_PORT),
            Pattern("gcloud compute firewall-rules create|update", when=_OPENS_A_PRIVATE_PORT),
        ],
    }
)


def cloud_findings(run: Run) -> Iterator[Finding]:
    command = run.command
    if any(map(is_loopback, values_after(command, "--endpoint-url", "--endpoint"))):
        return  # an emulator
    yield from _PATTERNS.findings([run])
    if command.program not in _PLATFORMS or command.has_flag(*_LOCAL_FLAGS):
        return
    action = destroying_action(command, starts_with_a_group=command.program in _GROUPED)
    if action is None or action.subcommands[-2:] in (("s3", "rm"), ("storage", "rm")):
        return
    if action.subcommands[0] == "cloudformation" and "stack" in action.words:
        return  # a rule of `stacks`
    is_one_object = _ONE_OBJECT.search(" ".join(action.subcommands))
    if "change" in action.words or (is_one_object and not any(map(says_production, command.args))):
        return  # a change set is only a plan
    is_storage = not action.words.isdisjoint(_OBJECT_WORDS)
    yield (
        STORAGE if is_storage else CLOUD,
        f"This runs `{command.program} {' '.join(action.subcommands[-3:])}`.",
    )
