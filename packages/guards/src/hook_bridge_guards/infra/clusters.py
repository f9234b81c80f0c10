"""The commands that destroy what runs on Kubernetes and other clusters."""

from collections.abc import Iterator

from hook_bridge import Command
from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.conditions import has_word, is_for_production, says
from hook_bridge_guards.calls.inputs import upstream, values_after
from hook_bridge_guards.calls.patterns import Pattern, Patterns
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.infra.rules import CLUSTER
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets.names import are_throwaway, is_throwaway, word_set

_KUBECTL = "kubectl|oc|k|kubecolor"
# A controller makes these again, or they hold nothing.
REPLACEABLE = word_set(
    "po pod pods job jobs rs replicaset replicasets event events ev lease leases csr"
)
_NAMESPACES = word_set("ns namespace namespaces project projects")
_LOCAL_CONTEXT = Regex(r"kind-|k3d-|(minikube|docker-desktop|rancher-desktop|orbstack|colima)$")


def _namespaces(command: Command) -> list[str]:
    return values_after(command, "-n", "--namespace")


def _deletes_what_lasts(run: Run) -> bool:
    command = run.command
    values = values_after(
        command, "--timeout", "--cascade", "--grace-period", "-n", "-l", "--context"
    )
    words = [each for each in command.operands if each not in values]
    words = words[words.index("delete") + 1 :] if "delete" in words else []
    if files := values_after(command, "-f", "--filename", "-k", "--kustomize"):
        return not (
            are_throwaway(files) or are_throwaway(_namespaces(command))
        ) or is_for_production(run)
    if not words or "/" in words[0]:
        kinds, names = (
            {each.partition("/")[0] for each in words},
            [each.partition("/")[2] for each in words],
        )
    else:
        kinds, names = set(words[0].split(",")), words[1:]
    if not words and (
        lister := next((each for each in upstream(command) if "get" in each.operands[:1]), None)
    ):
        kinds = set(",".join(lister.operands[1:2]).split(","))  # `kubectl get pods -o name | xargs`
    kinds = {kind.lower().partition(".")[0] for kind in kinds}
    if kinds & _NAMESPACES:
        return not are_throwaway(names)
    if command.has_flag("-A", "--all-namespaces"):
        return not (kinds <= REPLACEABLE and command.has_flag("--field-selector"))
    if (are_throwaway(names) or are_throwaway(_namespaces(command))) and not is_for_production(run):
        return False
    if kinds and kinds <= REPLACEABLE:
        return command.has_flag("--all") and not command.has_flag("--field-selector")
    return True


def _removes_a_lasting_release(run: Run) -> bool:
    command = run.command
    is_scratch = are_throwaway(command.operands[1:]) or are_throwaway(_namespaces(command))
    return not is_scratch or is_for_production(run)


def _stops_production(run: Run) -> bool:
    is_wide = is_for_production(run) or run.command.has_flag("--all")
    return is_wide and "0" in values_after(run.command, "--replicas")


_PATTERNS = Patterns(
    {
        CLUSTER: [
            Pattern(f"{_KUBECTL} delete", when=_deletes_what_lasts),
            f"{_KUBECTL} drain",
            "oc adm drain|prune",
            "oc delete-project",
            Pattern(f"{_KUBECTL} replace", flags="--force"),
            Pattern(f"{_KUBECTL} apply", flags="--prune"),
            Pattern(
                f"{_KUBECTL} scale",
                when=_stops_production,
                finding="This scales workloads to zero.",
            ),
            Pattern("helm uninstall|delete|del|un", when=_removes_a_lasting_release),
            "helmfile|helmsman destroy|delete",
            Pattern("skaffold|devspace|tilt delete|purge|down", when=is_for_production),
            "argocd app|appset|proj|cluster delete|rm",
            "flux|istioctl|cilium|kubectl-argo-rollouts uninstall|delete",
            "kapp|kn|tanka|tk|timoni|ko|kpt ... delete|destroy",
            "kubeadm|talosctl|k0s|k0sctl|microk8s|rke reset|remove",
            "k3s-uninstall.sh|k3s-agent-uninstall.sh|rke2-uninstall.sh",
            "openshift-install destroy",
            "etcdctl member remove",
            "nomad stop",
            "nomad job stop",
            Pattern("nomad node drain", flags="-enable"),
            Pattern(f"{_KUBECTL} taint", when=has_word(".*:NoExecute")),
            Pattern(f"{_KUBECTL} patch", when=says(r'finalizers"?: ?(null|\[\])')),
            "nomad volume|namespace delete",
            "docker stack rm|remove|down",
            "docker service|node rm|remove",
            "docker swarm leave",
            "ceph osd|fs ... delete|rm|purge|destroy",
            "rbd rm|remove",
        ]
    }
)


def cluster_findings(run: Run) -> Iterator[Finding]:
    for finding in _PATTERNS.findings([run]):
        contexts = values_after(run.command, "--context", "--kube-context")
        if not any(_LOCAL_CONTEXT.match(each) or is_throwaway(each) for each in contexts):
            yield finding
