"""What is known of single programs: their flags, operands and names. No command here is run."""

import pytest

from hook_bridge import shell


def tool(command):
    return shell(command, cwd="/p")


def lines(text):
    return pytest.mark.parametrize("command", [each.strip() for each in text.strip().splitlines()])


@lines(r"""
    ifconfig wlan0 -promisc
    ifconfig -v wlan0 -arp
    xxd -r -ps in out
    ptx -G in out
    nm --plugin ./a.so b
    diff3 --diff-program=x a b c
    less '+!x' a
    less --lesskey-src=keys a
    pidstat -e x
    jobs -x x
    pkg-config --log-file=f a
    pmap -n
    lspci -q
    lsof -Db
    nvidia-smi --accounting-mode=1
    journalctl --smart-relinquish-var
    mount --label=a
    man -u ls
    ip -ba f addr
    hostnamectl -H a
    apt-cache --pkg-cache=f show a
    svn status -u
    scc --format-multi json:f
    cloc -out=f
    bat --generate-config-file
    identify -write f a
    zstd -c --trace f a
    jstat -J-javaagent:a.jar
    podman --url=ssh://a ps
    tmux capture-pane
    tmux display -pI
""")
def test_a_reader_with_a_flag_that_acts_is_no_read(command):
    assert not tool(command).is_read_only


@lines(r"""
    ifconfig -a; ifconfig eth0
    xxd -ps -l 16 a
    less +G a; less +/word a
    nvidia-smi --query-gpu=name --format=csv -i 0
    lsof -iUDP -P
    tmux capture-pane -p -t main -S -100
    tmux -L a capture-pane -pJC
    tmux list-panes -a -F '#{pane_id}'; tmux has-session -t a
    gls -l; gcat a
""")
def test_a_reader_is_still_a_read(command):
    assert tool(command).is_read_only


@lines(r"""
    tmux capture-pane -p \; new-window x
    tmux kill-session -t 'a;' new-window x
    tmux display -p '#(x)'
    tmux -c x ls
    tmux send-keys x Enter
    mise exec node@20 x
    bash /dev/stdin
    bash ../../dev/fd/0
    bash /tmp/../proc/self/fd/0
    cd /dev; bash stdin
    curl a | awk -f -
    ls *(e:x:)
    env =echo x
    git >! push -f
    rm -r >! a
""")
def test_is_not_understood(command):
    assert not tool(command).is_understood


@pytest.mark.parametrize(
    ("command", "programs"),
    [
        ("bash dev/setup.sh; . ../dev/env.sh; sh /home/me/dev/a/run; sh proc/a.sh", "bash . sh sh"),
        ("mise exec node@20 python@3 -- x -a", "mise x"),
        ("mise x -c 'x; y'", "mise x y"),
        ("direnv exec . x -a", "direnv x"),
        ("rtk -v git push", "rtk git"),
        ("rtk proxy x", "rtk x"),
        ("rtk err 'x; y'", "rtk x y"),
        ("rtk gain --history", "rtk"),
        ("=git push -f; sudo =x", "git sudo x"),
        ("nocorrect x; repeat 2 y", "nocorrect x repeat y"),
        ("genv gxargs x", "genv gxargs x"),
    ],
)
def test_programs(command, programs):
    assert [each.program for each in tool(command).commands] == programs.split()
    assert tool(command).is_understood


@pytest.mark.parametrize("operator", [">! ", ">!", ">>! ", "&>! ", ">&! ", "2>! ", ">>| ", ">>& "])
def test_the_redirections_of_zsh_write_their_target(operator):
    call = tool(f"echo a {operator}out")
    assert [(each.path, each.writes) for each in call.redirections] == [("/p/out", True)]
    assert call.commands[0].args == ("a",)
    assert call.is_understood


def test_an_argument_that_zsh_looks_up_is_not_literal():
    assert [each.is_literal for each in tool("rm =git; rm '=git' ==").commands] == [False, True]


@pytest.mark.parametrize(
    ("command", "paths"),
    [
        ("sed -n -e 'w out' -e '1r .env' a", "/p/a /p/out /p/.env"),
        ("sed 's/a/b/gw /out' a", "/p/a /out"),
        ("sed -f s -e 'R b' a", "/p/a /p/s /p/b"),
        ("sed 's/w x/r y/' a", "/p/a"),
        ("""awk '{ print > "f"; printf("%s", $1) >> "g" }' a""", "/p/a /p/f /p/g"),
        ("""awk 'BEGIN { while ((getline line < ".env") > 0) print line }'""", "/p/.env"),
        ("""awk -v out=f 'BEGIN { g = "h"; print > out; print > g }'""", "/p/f /p/h"),
        ("""awk 'BEGIN { ARGV[1] = ".env"; ARGC = 2 } 1'""", "/p/.env"),
        ("""awk '$1 > "a" { print ($2 > "b") > "/dev/stderr" }'""", ""),
        ("aws iam put --document file://conf/a.json", "/p/conf/a.json"),
        ("aws x --a=fileb://./b --c file://~/d --e Key=file://f", "/h/d /p/f /p/b"),
        ("curl file://localhost/a file:///b/../c", "/a /c"),
        ("curl -d u=http://a -T @file:///b", "/b"),
        ("git clone file://host/a", "/a"),
        ('cd /srv && rm -rf "$d" $(x) "$d/a" "b/$d"', "/srv /$d/a /srv/b/$d"),
        ("newtool --file=$d/a.txt", "/$d/a.txt"),
        ("aws s3 rb s3://x", ""),
        ("aws s3 cp build s3://x", "/p/build"),
        ("aws s3api put-object --bucket b --body secrets", "/p/secrets"),
        ("gcloud compute instances delete web", ""),
        ("git stash pop; git worktree add a; cargo run; git stash -- b", "/p/a /p/b"),
        ("python -m pip install -r a.txt flask", "/p/a.txt"),
        ("chmod -R 755 2024; chmod -x a; chown me:us b", "/p/2024 /p/a /p/b"),
    ],
)
def test_paths(command, paths, monkeypatch):
    monkeypatch.setenv("HOME", "/h")
    assert tool(command).paths == paths.split()


@pytest.mark.parametrize(
    ("command", "operands"),
    [
        ("mysqladmin -u root -h db -psecret -f drop shop", "drop shop"),
        ("dropdb -U me -e -f shop", "shop"),
        ("redis-cli -h db -n 2 -c flushall", "flushall"),
        ("psql -h db -U me shop", "shop"),
        ("kubectl --as me delete pod a", "delete pod a"),
        ("python -m pip install -U flask", "install flask"),
    ],
)
def test_the_value_of_a_flag_is_no_operand(command, operands):
    assert list(tool(command).commands[0].operands) == operands.split()


@pytest.mark.parametrize(
    ("command", "wanted", "expected"),
    [
        ("pip3 install a", "pip install", True),
        ("pip3.12 install a", "pip3 install", True),
        ("python3.12 -I -m pip -q install a", "pip install", True),
        ("py -mpip install a", "pip install", True),
        ("python3 -m pytest", "python", True),
        ("grm -r a", "rm", True),
        ("gsed p", "sed", True),
        ("docker-compose -f a.yml down", "docker compose down", True),
        ("python -m pip show install", "pip install", False),
        ("python a.py -m pip install", "pip install", False),
        ("uv pip install a", "pip install", False),
        ("python3 a", "python2", False),
        ("rm a", "grm", False),
        ("git a", "it", False),
    ],
)
def test_a_program_is_seen_under_its_other_names(command, wanted, expected):
    assert tool(command).runs(*wanted.split()) is expected


def test_flags_and_class_hold_under_another_name():
    pip, rm = tool("python -m pip install --user a; grm --rec a").commands
    assert pip.has_flag("--user")
    assert (rm.has_flag("--recursive"), rm.work) == (True, "filesystem_write")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("git push -n", True),
        ("git commit -n", False),
        ("make -n deploy", True),
        ("kubectl delete -n a b", False),
        ("newtool wipe --dry-run", True),
        ("newtool wipe --dry-run=false", False),
    ],
)
def test_a_dry_run_is_known_by_each_programs_own_flag(line, expected):
    assert shell(line).commands[0].is_dry_run is expected


def test_a_package_starts_its_program_and_a_site_alias_is_no_subcommand():
    assert shell("npx firebase-tools@13 deploy").runs("firebase", "deploy")
    assert shell("wp @prod db reset").runs("wp", "db", "reset")


def test_a_checked_variable_is_filled_in_unless_the_check_fails():
    assert shell('d=/a; rm -r "${d:?}"/b', cwd="/p").deletes == ["/a/b"]
    assert shell('d=; rm -r "${d:?}"/b').deletes == ["/${d:?}/b"]


@pytest.mark.parametrize(
    ("line", "programs"),
    [
        ("ansible all -m ansible.builtin.reboot", ["reboot"]),
        ("ansible all -m reboot --check", []),
        ("ansible all -m user -a \"name='a; b' state=absent\"", ["userdel"]),
        ("ansible all -m user -a 'name=a state=present'", []),
        ("salt '*' cmd.run 'a; b'", ["a", "b"]),
        ("""aws ssm send-command --parameters 'commands=["a 1","b"]'""", ["a", "b"]),
    ],
)
def test_a_module_for_a_fleet_amounts_to_a_remote_command(line, programs):
    assert [each.program for each in shell(line).remote_commands] == programs
