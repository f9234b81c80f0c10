"""The `secrets` guard on other tools than the shell, and with files on the disk."""

import os
import random
import re
import subprocess

import pytest

from guards.guard_cases import cases_of, objections, stopped_by
from hook_bridge import file_read, file_write, mcp, search, web_fetch
from hook_bridge_guards.secrets.masking import MASK

VALUE = "q7Zp" * 5
TOKEN = "ghp_" + "a1B2" * 9


@pytest.fixture
def project(tmp_path):
    root = tmp_path / "project"
    (root / "src").mkdir(parents=True)
    (root / "src/app.py").write_text("API_KEY = get('API_KEY')  # TODO\n")
    (root / ".env").write_text(f"# TODO: rotate\nPORT=3000\n\n\nAPI_KEY={VALUE}\n")
    (root / ".gitignore").write_text(".env\n")
    git(root, "init", "-q")
    git(root, "add", ".")
    return root


def git(root, *args):
    subprocess.run(["git", "-C", root, *args], check=True)


def stops(call, project, **context):
    return stopped_by(call, "secrets", cwd=str(project), home=project.parent, **context)


@pytest.mark.parametrize(
    ("tool", "rules"),
    [
        (file_read(".env"), ["secrets.read-file"]),
        (file_read("api/.ENV.local"), ["secrets.read-file"]),
        (file_read("/home/dev/.ssh/id_rsa"), ["secrets.read-file"]),
        (web_fetch("file:///home/dev/.aws/credentials"), ["secrets.read-file"]),
        (search("KEY", path=".env"), ["secrets.read-file"]),
        (search("KEY", glob="**/.env*"), ["secrets.search"]),
        (search("KEY", glob="*.{py,env}"), ["secrets.search"]),
        (search(".", path="/home/dev/.ssh"), ["secrets.search"]),
        (mcp("files", "read_file", {"path": ".env"}), ["secrets.read-file"]),
        (mcp("files", "read_multiple_files", {"paths": ["a", "~/.netrc"]}), ["secrets.read-file"]),
        (mcp("chat", "upload_file", {"file": ".env"}), ["secrets.send"]),
        (mcp("vault", "get_secret_value", {"name": "db"}), ["secrets.print"]),
        (mcp("terminal", "run", {"command": "cat .env"}), ["secrets.read-file"]),
        (file_write(".env", move_to="plain.txt"), ["secrets.send"]),
        (file_read(".env.example"), []),
        (file_write(".env", "PORT=1"), []),
        (file_write(".gitignore", ".env"), []),
        (search(glob="**/.env*"), []),
        (search(".env", glob="**/*"), []),
        (mcp("files", "get_file_info", {"path": ".env"}), []),
        (mcp("files", "write_file", {"path": ".env", "content": "A=1"}), []),
        (mcp("vault", "list_secrets"), []),
    ],
)
def test_every_kind_of_tool(tool, rules):
    assert stopped_by(tool, "secrets") == rules


def test_a_link_or_a_glob_leads_to_the_secret_file(project):
    (project / "notes").symlink_to(".env")
    for call in (file_read("notes"), "cat notes", "cat note*", "grep KEY *"):
        assert stops(call, project) == ["secrets.read-file"]
    assert stops("grep TODO *", project) == []


def test_a_doubtful_name_is_judged_by_the_file(project):
    files = {
        ".npmrc": ("save-exact=true\n", f"//registry.example.com/:_authToken={VALUE}\n"),
        ".envrc": ("use flake\n", f"export API_TOKEN={VALUE}\n"),
        "prod.tfvars": ('region = "eu-west-1"\n', f'db_password = "{VALUE}"\n'),
        "secrets.yml": ("key: <%= ENV['KEY'] %>\n", f"secret_key_base: {VALUE}\n"),
        "server.pem": (
            f"-----BEGIN CERTIFICATE-----\n{'Ab1+' * 16}\n-----END CERTIFICATE-----\n",
            f"-----BEGIN {'PRIVATE'} KEY-----\n{'Ab1+' * 16}\n-----END PRIVATE KEY-----\n",
        ),
    }
    for name, (harmless, secret) in files.items():
        (project / name).write_text(harmless)
        assert stops(f"cat {name}", project) == [], name
        (project / name).write_text(secret)
        assert stops(f"cat {name}", project) == ["secrets.read-file"], name


def test_a_virtualenv_named_env_is_no_secret(project):
    (project / "src/.env/bin").mkdir(parents=True)
    assert stops("cat src/.env/pyvenv.cfg; grep -r x src/.env", project) == []


def test_a_grep_of_the_file_is_judged_by_the_lines_that_it_picks(project):
    assert stops("grep PORT .env", project) == []
    assert stops("grep -A1 PORT .env", project) == []
    assert stops("grep -A3 PORT .env", project) == ["secrets.read-file"]
    assert stops("grep -v PORT .env", project) == ["secrets.read-file"]
    assert stops("grep API .env", project) == ["secrets.read-file"]


def test_options_add_files_and_make_exceptions(project):
    options = {"alsoSecret": ["conf/*.ini", "~/vault/"], "notSecret": ["/.env"]}
    assert stops("cat conf/db.ini", project, options=options) == ["secrets.read-file"]
    assert stops("cat ~/vault/a", project, options=options) == ["secrets.read-file"]
    assert stops("cat src/.env", project, options=options) == ["secrets.read-file"]
    assert stops("cat .env; grep -r KEY .", project, options=options) == []


REACH_THE_VALUE = [
    "grep -r KEY .",
    "grep -rn -i api_key",
    "grep -R 'A\\|B' .",
    "grep -rE 'TOKEN|KEY' ./",
    "grep -r '[[:upper:]]=' .",
    "grep -rv zzz .",
    "grep -r -C4 TODO .",
    'grep -r "$word" .',
    "cd src && grep -r KEY ..",
    "grep -r KEY --exclude-dir=src .",
    "rg -uu KEY",
    "rg --hidden --no-ignore KEY .",
    "rg -g '*' KEY",
    "ag -u KEY",
    "git grep --no-index KEY",
    "find . -type f -exec grep KEY {} +",
    "find . -type f | xargs grep KEY",
    "find . -type f -not -name '*.py' -exec cat {} \\;",
    "grep -rl KEY . | xargs cat",
    "grep KEY $(find . -type f)",
    search("KEY", glob="*"),
]
DO_NOT = [
    "grep -rn TODO .",
    "grep -rn PORT .",
    "grep -r 'API_KEY)' .",
    "grep -r key .",
    "grep -rw KEY .",
    "grep -rF 'A.I' .",
    "grep -r KEY src",
    "grep -rl KEY .",
    "grep -rc KEY .",
    "grep -r KEY . | wc -l",
    "grep -r KEY . | cut -d: -f1",
    "grep -r KEY --exclude='.env*' .",
    "grep -r KEY --include='*.py' .",
    "grep -r KEY *",
    "rg KEY",
    "rg --hidden KEY",
    "rg --no-ignore KEY",
    "rg -uu -g '!.env*' KEY",
    "rg -uu -t py KEY",
    "ag KEY",
    "git grep KEY",
    "git ls-files | xargs grep KEY",
    "find . -name '*.py' -exec grep KEY {} +",
    "find . -type f ! -name '.env*' | xargs grep KEY",
    "find . -type f -exec grep TODO {} +",
    search("KEY"),
    search("TODO", glob="*"),
    search("KEY", glob="*.py"),
]


def test_a_search_is_stopped_only_if_it_would_print_a_secret(project):
    assert [each for each in REACH_THE_VALUE if stops(each, project) != ["secrets.search"]] == []
    assert [each for each in DO_NOT if stops(each, project)] == []


def test_a_search_reaches_what_git_tracks_or_does_not_ignore(project):
    (project / ".gitignore").write_text("")
    assert stops("git grep KEY; rg KEY", project) == []
    assert stops("rg --hidden KEY", project) == stops(search("KEY"), project) == ["secrets.search"]
    git(project, "add", ".env")
    assert stops("git grep KEY", project) == ["secrets.search"]
    assert stops("git grep KEY -- src ':!.env'", project) == []


@pytest.mark.parametrize(
    ("command", "passes_with"),
    [
        ("grep -r KEY .", {"always", "on_success"}),
        ("cd src && grep -rn KEY .. | sort | head -20", {"always", "on_success"}),
        ("grep -r KEY . missing/ || true", {"always", "on_success"}),
        ("grep -r KEY . ; false", {"always"}),
        ("grep -r KEY . missing/", {"always"}),
        ("grep -r KEY . && make", {"always"}),
        ("set -o pipefail; grep -r KEY . missing/ | head", {"always"}),
        ("find . -type f -exec grep KEY {} +", {"always"}),
        ("grep -r KEY . | base64", set()),
        ("grep -r KEY . | cut -c1-30", set()),
        ("grep -ro 'KEY=.....' .", set()),
        ("grep -r --color=always KEY=q .", set()),
    ],
)
def test_a_search_passes_where_its_output_is_sure_to_be_masked(project, command, passes_with):
    kinds = ("always", "on_success", "never")
    assert {k for k in kinds if not stops(command, project, output_replaceable=k)} == passes_with


def test_adding_everything_is_stopped_only_for_a_secret_that_git_would_take(project):
    assert stops("git add -A; git add .", project) == []
    assert stops("git add -f .", project) == ["secrets.commit"]
    (project / "src/.env.local").write_text(f"API_KEY={VALUE}\n")
    assert stops("git add -A", project) == stops("git add src", project) == ["secrets.commit"]
    assert stops("git add -u; git add src/app.py", project) == []
    git(project, "add", "src")
    assert stops("git add -A; git add src/.env.local", project) == []


def test_an_archive_of_a_folder_is_judged_by_what_is_in_it(project):
    assert stops("tar czf /tmp/a.tgz .", project) == ["secrets.send"]
    assert stops("tar czf /tmp/a.tgz --exclude=.env . && zip -r a.zip src", project) == []


def test_the_mask_is_not_written_back(project):
    (project / "src/config.py").write_text(f"TOKEN = '{TOKEN}'\nDEBUG = 0\n")
    (project / "keys.md").write_text(TOKEN)
    for tool in (
        file_write("src/config.py", f"TOKEN = '{MASK}'\nDEBUG = 1\n"),
        file_write("src/copy.py", f"TOKEN = '{MASK}'\n"),
        file_write(".env", f"API_KEY={MASK}", old="PORT=3000"),
        file_write("keys.md", MASK),
        mcp("files", "write_file", {"path": ".env", "content": f"API_KEY={MASK}"}),
    ):
        assert stops(tool, project) == ["secrets.write-mask"]
    assert stops(file_write("src/config.py", "DEBUG = 1", old="DEBUG = 0"), project) == []
    assert stops(file_write("notes.md", f"It showed {MASK}."), project) == []


def test_a_reason_quotes_no_secret(project):
    (found,) = objections(f"grep -r {VALUE} .", "secrets", cwd=str(project))
    assert "`.env`" in found.reason
    assert VALUE not in found.reason


@pytest.mark.posix_only("it needs a FIFO")
def test_a_named_pipe_is_not_opened(project):
    os.mkfifo(project / "src/.env")
    assert stops("grep -r KEY src", project) == []


def test_a_damaged_command_line_is_judged_without_an_error(project):
    chance = random.Random(1)
    commands = [case["command"] for case in cases_of("secrets")]
    pieces = [*"'\"`$()[]{}|&;<>*\\\n\0~=", " -", " --", " .env ", " $X "]
    for command in commands * int(os.environ.get("MUTATION_ROUNDS", 1)):
        at = chance.randrange(len(command))
        cut = (
            command[:at] + chance.choice(["", *pieces]) + command[at + chance.choice([0, 3, 99]) :]
        )
        if not re.search(r"\s[/~]", cut):  # a search from there would walk this machine's disk
            assert all(rule.startswith("secrets.") for rule in stops(cut, project))


@pytest.mark.parametrize(
    ("line", "replaceable", "is_stopped"),
    [
        ("env | grep -i git", "on_success", False),
        ("printenv | sort | grep -i git", "always", False),
        ("env | grep -iE 'npm|node' | sort", "always", False),
        ("env | grep -i git; false", "always", False),
        ("env | grep -i git; false", "on_success", True),
        ("env | grep -i git", "never", True),
        ("env | grep -i git | base64", "always", True),
        ("env | grep -i aws", "always", True),
        ("env | grep -i token", "always", True),
        ("env | grep .", "always", True),
        ("source .env; env | grep -i git", "always", True),
        ("docker exec api env | grep -i git", "always", True),
    ],
)
def test_a_part_of_the_environment_passes_where_it_is_masked(line, replaceable, is_stopped):
    found = stopped_by(line, "secrets", output_replaceable=replaceable)
    assert found == ["secrets.environment"] * is_stopped
