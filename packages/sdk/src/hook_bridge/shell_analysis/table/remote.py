"""The programs that run a command on another host or in a container. See `forms.Remote`."""

from hook_bridge.shell_analysis.forms import ALL, Remote

ANSIBLE_SHELLS = r"(ansible\.(builtin|legacy)\.)?(shell|command|raw)"

_SSH_VALUES = "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -P -p -Q -R -S -W -w"
_SSH = Remote(joins=True, values=_SSH_VALUES)
_DOCKER_SWITCHES = (
    "-i -t -d -T -P -q --interactive --tty --detach --rm --privileged --init --read-only --quiet "
    "--publish-all --no-healthcheck --oom-kill-disable --sig-proxy --no-deps --no-TTY --no-tty "
    "--service-ports --use-aliases --build --remove-orphans --quiet-pull --replace --help "
    "--disable-content-trust --use-api-socket --env-host --no-hosts --rmi"
)
_EXEC = Remote(
    switches=_DOCKER_SWITCHES, env="-e --env", folder="-w --workdir", ends_at_target=True
)
_RUN = _EXEC._replace(entrypoint="--entrypoint")
_KUBERNETES = Remote(
    values="-c --container -n --namespace --context --kubeconfig -f --filename", has_dashes=True
)
_AFTER_DASHES = Remote(skip=ALL, has_dashes=True, env="--env")
_LINE_AFTER_DASHES = Remote(skip=ALL, has_dashes=True, joins=True)
_DOCKER = "docker|podman|nerdctl|finch"

REMOTES: dict[str, Remote] = {
    "ssh|dbclient": _SSH,
    "autossh": Remote(joins=True, values=f"{_SSH_VALUES} -M"),
    "tsh|tailscale|docker-machine ssh": _SSH,
    "mosh": Remote(values="-p --port --ssh", has_dashes=True),
    "pdsh|clush|pssh|parallel-ssh": Remote(
        skip=0, joins=True, values="-w -x -g -h -H -l -p -t -f -u -o -e -O -R"
    ),
    "ansible": Remote(skip=ALL, script="-a --args", module="-m --module-name"),
    # Containers and virtual machines
    f"{_DOCKER}|crictl|docker-compose|podman-compose exec": _EXEC,
    f"{_DOCKER} container|compose exec": _EXEC,
    f"{_DOCKER} run": _RUN._replace(is_image=True),
    f"{_DOCKER} container run": _RUN._replace(is_image=True),
    f"{_DOCKER} compose run": _RUN,
    "docker-compose|podman-compose run": _RUN,
    "kubectl|oc exec|rsh": _KUBERNETES,
    "kubectl|oc run|debug": _AFTER_DASHES,
    "lxc|incus|multipass|pct exec": Remote(values="--env --cwd --user -d", has_dashes=True),
    "distrobox enter": _AFTER_DASHES,
    "toolbox run": Remote(skip=0, values="-c --container -d -r"),
    "devcontainer exec": Remote(skip=0, values="--workspace-folder --container-id --config"),
    "apptainer|singularity exec": Remote(values="-B --bind --env --pwd", ends_at_target=True),
    "limactl shell": Remote(folder="--workdir", ends_at_target=True),
    "minikube|colima ssh": Remote(skip=0, joins=True, values="-n --node -p --profile"),
    "vagrant ssh": _LINE_AFTER_DASHES._replace(script="-c --command"),
    "ddev exec": Remote(skip=0, joins=True, values="-s --service", folder="-d --dir"),
    "adb shell": Remote(skip=0, joins=True),
    "nomad alloc exec": Remote(values="-task -namespace", ends_at_target=True),
    # Clouds
    "gcloud compute|cloud-shell ssh": _LINE_AFTER_DASHES._replace(script="--command"),
    "gcloud alpha|beta compute ssh": _LINE_AFTER_DASHES._replace(script="--command"),
    "aws ecs execute-command": Remote(skip=ALL, script="--command"),
    "az vm|vmss run-command invoke": Remote(skip=ALL, script="--scripts"),
    "az aks command invoke": Remote(skip=ALL, script="-c --command"),
    "az container|containerapp exec": Remote(skip=ALL, script="--exec-command --command"),
    "doctl compute ssh": Remote(skip=ALL, script="--ssh-command"),
    "fly|flyctl ssh console": Remote(skip=ALL, script="-C --command"),
    "fly|flyctl console": Remote(skip=ALL, script="-C --command"),
    "fly|flyctl machine|machines exec": Remote(joins=True, values="-a --app --timeout"),
    "heroku run|run:detached|ps:exec": Remote(
        skip=0, joins=True, values="-a --app -r --remote -s --size -e --env --type -d --dyno"
    ),
    "railway ssh": Remote(skip=0, joins=True, values="-p --project -s --service -e --environment"),
    "dokku run": Remote(),
    "cf|eb ssh": Remote(skip=ALL, script="-c --command"),
    "kamal app|server exec": Remote(skip=0, joins=True, values="-d -h --hosts -r --roles"),
    "gh codespace|cs ssh": _LINE_AFTER_DASHES,
}
