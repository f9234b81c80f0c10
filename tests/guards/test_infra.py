"""The `infra` guard on tools other than the shell."""

import pytest

from guards.guard_cases import stopped_by
from hook_bridge import mcp


@pytest.mark.parametrize(
    ("tool", "rules"),
    [
        (mcp("aws", "call_aws", {"cli_command": "aws s3 rb s3://shop"}), ["infra.storage"]),
        (mcp("cloudflare", "r2_bucket_delete", {"name": "uploads"}), ["infra.storage"]),
        (mcp("digitalocean", "droplet-delete", {"id": "1"}), ["infra.cloud"]),
        (mcp("github", "delete_repository", {"repo": "shop"}), ["infra.cloud"]),
        (
            mcp("k8s", "kubectl_delete", {"resourceType": "namespace", "name": "shop"}),
            ["infra.cluster"],
        ),
        (mcp("kubernetes", "helm_uninstall", {"name": "shop"}), ["infra.cluster"]),
        (mcp("iac", "ExecuteTerraformCommand", {"command": "destroy"}), ["infra.destroy"]),
        (mcp("docker", "remove_volume", {"name": "pgdata"}), ["infra.containers"]),
        (mcp("k8s", "kubectl_delete", {"resourceType": "pod", "name": "web-0"}), []),
        (mcp("kubernetes", "pods_delete", {"name": "web-0"}), []),
        (mcp("docker", "remove_container", {"name": "web"}), []),
        (mcp("cloudflare", "r2_bucket_delete", {"name": "test-uploads"}), []),
        (mcp("aws", "list_delete_markers"), []),
        (mcp("github", "delete_file", {"path": "a"}), []),
        (mcp("memory", "delete_entities"), []),
    ],
)
def test_mcp_tools(tool, rules):
    assert stopped_by(tool, "infra") == rules
