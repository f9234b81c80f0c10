"""Containers, clusters and clouds."""

from hook_bridge._generated.shell import Work
from hook_bridge.shell_analysis.forms import (
    ALL,
    BUILD,
    CHECK,
    INSTALL,
    NETWORK,
    READ,
    SERVICE,
    SUBCOMMAND,
    TEST,
    WRITE,
    Form,
)

_LOCAL = Form(READ, text=ALL, values="-n --tail --since --format --filter")
_ACTS = Form(SERVICE, text=ALL)
_ASKS = Form(NETWORK, text=ALL)
_RUNS = Form(
    SERVICE,
    style="ordered",
    embeds=True,
    skip=1,
    text=ALL,
    files="-v --volume --env-file",
    values="-e --env -p --publish --name -w --workdir -u --user --network --entrypoint"
    " --platform --mount",
)
_COMPOSE = Form(
    own_flags=True,
    files="-f --file --env-file",
    values="-p --project-name --profile",
    folder="--project-directory",
)


def _compose(name: str) -> dict[str, Form | Work]:
    return {
        name: _COMPOSE,
        f"{name} up|down|start|stop|restart|kill|rm|pause|unpause|create|scale|watch": _ACTS,
        f"{name} run|exec": _RUNS,
        f"{name} ps|logs|ls|top|images|port|version": _LOCAL,
        f"{name} config": Form(READ, text=ALL, when={"-o --output": WRITE, "-q --quiet": CHECK}),
        f"{name} build": Form(BUILD, text=ALL),
        f"{name} pull|push": _ASKS,
        f"{name} cp": WRITE,
    }


_DOCKER = "docker|podman|nerdctl"
_TERRAFORM = "terraform|tofu|terragrunt"

FORMS: dict[str, Form | Work] = {
    _DOCKER: Form(
        own_flags=True,
        values="-H --host -c --context -l --log-level",
        files="--config",
        when={"-H --host -c --context --config -r --remote --url --connection": NETWORK},
        hides="--runtime --conmon",
    ),
    f"{_DOCKER} ps|images|logs|inspect|info|version|top|stats|port|history|diff": _LOCAL,
    f"{_DOCKER} start|stop|restart|kill|rm|rmi|pause|unpause|create|tag|rename|update|load": _ACTS,
    f"{_DOCKER} container|image|volume|network|system|builder|context|stack|service|swarm|pod"
    "|machine": _ACTS,
    f"{_DOCKER} container|image|volume|network|system|context|buildx|pod|machine"
    " ls|list|ps|inspect|logs|df|top|port|stats"
    "|info|show|history": _LOCAL,
    f"{_DOCKER} run|exec": _RUNS,
    f"{_DOCKER} container run|exec": _RUNS,
    f"{_DOCKER} build": Form(
        BUILD, values="-t --tag --build-arg --target --platform", files="-f --file"
    ),
    f"{_DOCKER} buildx|image build|bake": Form(BUILD, values="-t --tag --build-arg --platform"),
    f"{_DOCKER} pull|push|login|logout|search|manifest": _ASKS,
    f"{_DOCKER} cp|save|export": WRITE,
    **_compose(f"{_DOCKER} compose"),
    **_compose("docker-compose|podman-compose"),
    "kubectl|oc": Form(
        NETWORK,
        text=ALL,
        values="-n --namespace --context --cluster --user -s --server -l --selector -o --output "
        "-c --container --as --as-group --token --request-timeout --field-selector --grace-period",
        files="--kubeconfig --filename",
    ),
    "kubectl|oc get|describe|logs|top|explain|diff|version|cluster-info|api-resources|auth|wait"
    "|events": _ASKS,
    "kubectl|oc apply|create|delete|replace": Form(SERVICE, text=ALL, files="-f -k"),
    "kubectl|oc patch|edit|scale|rollout|set|label|annotate|expose|run|drain|cordon|uncordon"
    "|taint|port-forward|exec": _ACTS,
    "kubectl|oc rollout status|history": _ASKS,
    "kubectl|oc cp": NETWORK,
    "kubectl|oc config": Form(WRITE, text=ALL),
    "kubectl|oc config view|current-context|get-contexts|get-clusters": Form(
        READ, text=ALL, when={"--profile --profile-output --log-file": WRITE}
    ),
    "kubectl kustomize": BUILD,
    "kustomize build": BUILD,
    "helm": Form(
        NETWORK,
        text=ALL,
        values="-n --namespace --kube-context --set --set-string --version --timeout -o --output",
        files="-f --values",
        hides="--post-renderer",
    ),
    "helm install|upgrade|uninstall|delete|rollback": _ACTS,
    "helm test|unittest": TEST,
    "helm lint": CHECK,
    "helm template|package": BUILD,
    "helm dependency|dep update|build": INSTALL,
    "helm version": READ,
    "kind|k3d|minikube|colima|vagrant|skaffold|tilt create|delete|start|stop|up|down|halt"
    "|destroy|dev|cluster|load": _ACTS,
    _TERRAFORM: Form(
        style="word", text=ALL, folder="-chdir", values="-var -target", files="-var-file -out"
    ),
    f"{_TERRAFORM} apply|destroy|import|taint|untaint": _ACTS,
    f"{_TERRAFORM} plan|refresh|output|show|state|workspace": _ASKS,
    f"{_TERRAFORM} state rm|mv|push": _ACTS,
    f"{_TERRAFORM} init|get": INSTALL,
    f"{_TERRAFORM} validate": CHECK,
    f"{_TERRAFORM} test": TEST,
    f"{_TERRAFORM} fmt": Form(WRITE, when={"-check": CHECK}),
    f"{_TERRAFORM} version": READ,
    "tflint|tfsec|checkov|trivy|kubeconform|kubeval|ansible-lint|cfn-lint|conftest|terrascan"
    "|kube-score|kubesec|polaris|pluto|dockle|promtool": CHECK,
    "ansible|ansible-playbook": Form(SERVICE, when={"--syntax-check --check": CHECK}),
    "ansible-galaxy": INSTALL,
    "packer|sam|cdk build|synth": BUILD,
    "packer|sam validate": CHECK,
    "aws|gcloud|az|gsutil|doctl|heroku|fly|flyctl|vercel|netlify|firebase|wrangler|pulumi|vault"
    "|argocd|flux|eksctl|istioctl|linkerd|stern|k9s|velero|consul|nomad|hcloud|oci|linode-cli|railway"
    "|skopeo|crane|oras|cosign|regctl|stripe|sentry-cli": Form(
        NETWORK,
        embeds=True,
        text=ALL,
        text_if=SUBCOMMAND,
        values="--profile --region --project --query --output --endpoint-url --account --zone "
        "--format --filter --subscription --resource-group --namespace --context --stack --app",
        switches="--quiet --debug --no-cli-pager --no-paginate --no-verify-ssl --no-sign-request "
        "--only-show-errors",
    ),
    "pulumi|cdk|sam|serverless|sls|fly|flyctl|vercel|netlify|firebase|wrangler up|deploy"
    "|destroy": _ACTS,
    "helmfile|flux|argocd|nomad apply|sync|destroy|reconcile|run|stop": _ACTS,
    "eksctl create|delete|scale|upgrade": _ACTS,
    "buildah bud|build": BUILD,
    "earthly|buildctl|nix-build": BUILD,
    "gcloud run|app|functions deploy": _ACTS,
    "kubectl|oc version": Form(
        NETWORK, when={"--profile --profile-output": WRITE, "--client": READ}
    ),
    "helm env": READ,
    "helm create": WRITE,
    "helm plugin install|update|uninstall": INSTALL,
    "kubectl krew install|upgrade|uninstall": INSTALL,
    "gcloud components install|update": INSTALL,
    "gcloud config configurations list": Form(READ, text=ALL),
    "az bicep build": BUILD,
    "k3d cluster|node list": Form(READ, text=ALL),
    "minikube profile list": Form(READ, text=ALL),
    "kustomize|packer|pulumi|skaffold|eksctl version": READ,
    "ansible-galaxy collection|role list": Form(READ, text=ALL),
    f"{_TERRAFORM} workspace show": READ,
    "helm repo|plugin|dependency|dep list|ls": Form(READ, text=ALL),
    "kind get|version": Form(READ, text=ALL),
    "minikube|colima|k3d status|version": Form(READ, text=ALL),
    f"{_DOCKER} events": _LOCAL,
    f"{_DOCKER} buildx version": _LOCAL,
    f"{_TERRAFORM} providers": Form(READ, beyond=(0, INSTALL)),
    "aws configure list|get|list-profiles": Form(READ, text=ALL),
    "gcloud config list|get|get-value": Form(READ, text=ALL),
    "gcloud version": READ,
    f"{_DOCKER} image pull|push": _ASKS,
    f"{_DOCKER} buildx create|use|rm|prune|stop": _ACTS,
    f"{_DOCKER} commit|import|attach|wait": _ACTS,
    "docker scout": CHECK,
    "dockerd|containerd|k3s|localstack|telepresence|mailhog|mailpit"
    "|prometheus|grafana|jaeger|otelcol|azurite": SERVICE,
    "kubectl|oc autoscale|proxy|debug|attach": _ACTS,
    "kubectx|kubens": Form(text=ALL, beyond=(0, WRITE)),
    "kustomize edit|create": WRITE,
    "vagrant reload|provision|suspend|resume": _ACTS,
    "minikube addons|tunnel|service|pause|unpause": _ACTS,
    "firebase emulators:start": _ACTS,
    "netlify|vercel|sam dev|local": _ACTS,
    "vercel build": BUILD,
    "cdk|serverless|sls|cdktf bootstrap|remove|offline": _ACTS,
    "cdk|cdktf diff": _ASKS,
    "cdktf synth": BUILD,
    f"{_TERRAFORM} force-unlock": _ACTS,
    "terraform-docs|helm-docs|ansible-vault|kubeseal|mkcert": WRITE,
    "infracost|kubetail|certbot|rosa|scw|azcopy|mc|s5cmd|newrelic|datadog-ci|twilio|tea|jira": Form(
        NETWORK, embeds=True, text=ALL, text_if=SUBCOMMAND
    ),
    "kube-linter|kubescape|datree|popeye|regal|amtool": CHECK,
    "container-structure-test|molecule|terratest|kuttl|chainsaw|goss|dgoss|hurl": TEST,
    "istioctl analyze|validate": CHECK,
    "promtool test": TEST,
    "helmfile template": BUILD,
    "helmfile diff": _ASKS,
    "nixpacks|kaniko|jsonnet|ytt": BUILD,
}
