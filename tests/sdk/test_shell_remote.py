import pytest

from hook_bridge import BoundaryError, shell, tool_before, wire


def remote(line):
    return [" ".join([str(c.program), *c.args]) for c in shell(line, cwd="/p").remote_commands]


@pytest.mark.parametrize(
    "line",
    [
        "ssh host rm -i /x",
        "ssh -p 22 -ti key u@host -o A=b 'rm -i /x'",
        "ssh -- host rm -i /x",
        "ssh host -- rm -i /x",
        "ssh host <<'E'\nrm -i /x\nE",
        "echo 'rm -i /x' | ssh -T host",
        "sudo sshpass -p a ssh host rm -i /x",
        "docker exec -it -u root -e A=1 web rm -i /x",
        "docker --context prod container exec web rm -i /x",
        "podman run --rm --cap-add ALL -p80:80 --name=a alpine:3 rm -i /x",
        "docker run --entrypoint /bin/rm alpine -i /x",
        "docker compose -p app exec -T db rm -i /x",
        "docker-compose run --rm --no-deps web rm -i /x",
        "kubectl -n prod exec -it deploy/web -c app -- rm -i /x",
        "kubectl run a --image alpine --rm -- rm -i /x",
        "oc rsh pod rm -i /x",
        "gcloud compute ssh vm --zone z --command 'rm -i /x'",
        "gcloud --project p compute ssh vm --command='rm -i /x'",
        "gcloud compute ssh vm -- rm -i /x",
        "fly ssh console -a app -C 'rm -i /x'",
        "heroku run -a app rm -i /x",
        "vagrant ssh web -c 'rm -i /x'",
        "ansible all -b -m shell -a 'rm -i /x'",
        "ansible all -a 'rm -i /x'",
        "aws ecs execute-command --task t --command 'rm -i /x'",
        "lxc exec box -- rm -i /x",
        "adb -s emulator shell rm -i /x",
    ],
)
def test_what_runs_elsewhere_is_listed_apart(line):
    tool = shell(line, cwd="/p")
    assert remote(line) == ["rm -i /x"]
    assert (tool.remote_commands[0].deletes, tool.remote_commands[0].folder) == (("/x",), None)
    assert not tool.runs("rm")
    assert not [path for path in tool.paths if path.endswith("/x")]
    assert tool.writes == tool.deletes == []


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("ssh a 'cd b && sudo make'", ["cd b", "sudo make", "make"]),
        ("ssh a ssh b docker exec c ls", ["ssh b docker exec c ls", "docker exec c ls", "ls"]),
        ("ssh a 'bash -s' <<E\nls\nE", ["bash -s", "ls"]),
        ("docker exec a sh -c 'ls | wc'", ["sh -c ls | wc", "ls", "wc"]),
        ("kubectl exec -i a -- sh <<< ls", ["sh", "ls"]),
        ("docker run hashicorp/terraform:1 destroy", ["terraform destroy"]),
        ("docker run amazon/aws-cli s3 ls", ["aws s3 ls"]),
        ("docker run python:3 python -V", ["python -V"]),
        ("ssh a 'd=/x; ls $d'; ssh b pwd", ["ls /x", "pwd"]),
        ("ssh -N -L 1:a:2 host", []),
        ("docker run -d nginx", []),
        ("docker logs exec ls", []),
        ("ansible all -m stat -a 'path=/x'", []),
        ("echo ssh host ls", []),
        ("docker exec -e", []),
    ],
)
def test_remote_lines_are_read_as_local_ones_are(line, expected):
    assert remote(line) == expected


@pytest.mark.parametrize(
    "line",
    [
        "ssh a psql <<< 'select 1'",
        "echo select 1 | docker exec -i db psql",
        "cat <<E | ssh a 'kubectl exec -i db -- sudo psql'\nselect 1\nE",
    ],
)
def test_the_input_is_passed_on(line):
    last = shell(line).remote_commands[-1]
    assert (last.program, last.stdin) == ("psql", "select 1\n")


def test_a_remote_command_has_its_own_folders_and_variables():
    first, second = shell("A=1 ssh h 'rm a ~/b'; docker exec -w /app -e B=2 c rm d").remote_commands
    assert (first.deletes, first.env) == (("/$PWD/a", "/$HOME/b"), {})
    assert (second.deletes, second.env, second.folder) == (("/app/d",), {"B": "2"}, "/app")


def test_the_local_side_keeps_its_files_and_stays_understood():
    tool = shell("ssh -i key h 'eval $x > /y; if' < in > out", cwd="/p")
    assert (sorted(tool.reads), tool.writes) == (["/p/in", "/p/key"], ["/p/out"])
    assert tool.is_understood
    assert [c.work for c in tool.commands] == ["network"]


def test_remote_commands_are_on_the_wire():
    sent = wire.encode_context(tool_before(shell("ls | ssh h 'cat | wc'")))["tool"]
    assert [(c["program"], c["piped_from_index"]) for c in sent["remote_commands"]] == [
        ("cat", None),
        ("wc", 0),
    ]


@pytest.mark.parametrize("line", ["ssh h '" + "ls;" * 70_000 + "'", "ssh h " * 5000], ids=len)
def test_past_the_limits_there_is_no_partial_list(line):
    tool = shell(line)
    assert tool.runs("ssh")
    with pytest.raises(BoundaryError):
        _ = tool.remote_commands
