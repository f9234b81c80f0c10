"""The rules of the `infra` guard."""

from hook_bridge_guards.guard import Rule

DESTROY = Rule(
    "infra.destroy",
    "ask",
    "Tearing down a stack, or discarding its state, with Terraform, Pulumi, CDK and the like",
    "Check the workspace or stack, and read a plan of what would go.",
)
AUTO_APPROVE = Rule(
    "infra.auto-approve",
    "ask",
    "Applying an unseen plan to production, or one that is told to replace a resource",
    "An apply can replace or destroy resources. Save a plan, read it, and apply that file.",
)
CLOUD = Rule(
    "infra.cloud",
    "ask",
    "Deleting a resource of a cloud or a hosting platform, or a hosted repository",
    "Check the account and the resource: this may not be undone.",
)
STORAGE = Rule(
    "infra.storage",
    "ask",
    "Deleting a bucket, many objects, or a backup",
    "Check the path, and whether the objects have versions or another copy.",
)
CLUSTER = Rule(
    "infra.cluster",
    "ask",
    "Deleting a cluster's namespaces, workloads, volumes or releases, or draining its nodes",
    "Check the context and the namespace.",
)
CONTAINERS = Rule(
    "infra.containers",
    "ask",
    "Deleting volumes, virtual machines, or all containers or images at once",
    "Their data goes with them, and they may belong to other projects.",
)
PROTECTIONS = Rule(
    "infra.protections",
    "ask",
    "Making a bucket or private port public; granting full rights; turning off audits or versions",
    "That can expose data, or leave no way to get it back.",
)
RULES = (DESTROY, AUTO_APPROVE, CLOUD, STORAGE, CLUSTER, CONTAINERS, PROTECTIONS)
