"""Secrets and contents go, and the rest of a command stays readable."""

import base64
import json
import random
import uuid
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hook_bridge_work.record.redaction import KEPT, redact, redact_command

SECRETS = r"""
curl -H "Authorization: Bearer @@" https://example.com
curl -H 'authorization:token @@' -H 'X-Api-Key: @@' -H "PRIVATE-TOKEN: @@" x
curl -H 'Cookie: a=1; b=@@' --cookie b=@@ -b c=@@ x
curl -u me:@@ x; curl -sSu 'me:@@' x; curl --user=me:@@ x
curl -d '{"user": "me", "password": "two @@"}' -d "{\"client_secret\":\"@@\"}" x
curl -d "user=me&password=@@&a=1" 'https://x/?a=1&access_token=@@&sig=@@'
API_KEY=@@ DB_PASSWORD='two @@' export githubToken="@@ two" PGPASSWORD=a\ @@
env "STRIPE_SK=two @@" MYSQL_PWD=@@ DB_PW=a&@@ x
docker run -e AWS_SECRET_ACCESS_KEY=@@ --env=SESSION_ID=@@ x
git clone https://me:@@@example.com/x; psql postgres://me:a/b@@@db/x redis://:@@@db
tool --password @@ --api-key '@@ two' --token=@@ -passphrase @@ --client-secret   @@
mysql -u root -p@@ db; sshpass -p @@ ssh x; docker login -u me -p @@; redis-cli -a @@
echo @@ | docker login --password-stdin; printf %s '@@' | gh auth login --with-token
aws configure set aws_secret_access_key @@; npm config set //example.com/:_authToken @@
gh secret set NAME --body @@; kubectl create secret generic a --from-literal=b=@@
psql -c "ALTER USER a PASSWORD '@@'"; mysql -e "CREATE USER a IDENTIFIED BY '@@'"
openssl enc -k1 -passin pass:@@; java -Ddb.password=@@ -jar a; helm install --set auth.token=@@
python -c 'connect(password="@@", api_key = "@@")'; os.environ["TOKEN"] = "@@"
raised ValueError: password: @@ (line 3)
""".strip().splitlines()
SHAPES = ["ghp_" + "a1" * 18, "sk-ant-" + "b2" * 15, "AKIA" + "C3" * 8, "xoxb-" + "1" * 20]
SHAPES += ["eyJ" + "d4" * 10 + ".eyJe5e5.f6f6f6f6", "glpat-" + "g7" * 10, "aB3" * 12]
CASES = Path(__file__).parent / "cases"
EVERYDAY = Path(__file__).parents[2] / "sdk/cases/everyday.jsonl"
DRAW = random.Random(1).randbytes
PASSWORDS = ["hunter2", "s3cr3t", "Winter2026!", "correcthorse", "p@ss/w0rd", "493817", "Admin@123"]
PASSWORDS += ["blue-tiger-lamp", "xK9#mQ2$vL", DRAW(16).hex(), DRAW(20).hex()]
PASSWORDS += [base64.b64encode(DRAW(25)).decode(), str(uuid.UUID(bytes=DRAW(16)))]
HARMLESS = """
git commit -m "Fix the token parser" && git push origin main
git show 3f786850e387550fdab836ed7e6dc881de23001b -- src/auth/keys.py
NODE_ENV=production CI=1 npm test -- --grep auth
mkdir -p a/b && docker run -p 80:80 -u 1:1 img && curl http://localhost:80/a@b
pytest tests/test_password.py::test_secret -k 'token or key'
git add secrets.py keys.py; git log --author me; docker login --password-stdin host
echo $((1 << 2)) > marker; ssh-keygen -t ed25519; task-runner-with-a-long-name go
uv add 'passlib[bcrypt]>=1.7.4' && docker run -e HF_TOKEN vllm/vllm-openai:v0.6.3
spark-submit --conf spark.auth.provider=com.example.auth.TokenProvider --no-password job.py
git tag -a v1 -m 'Fix the lost token' 8d3f0a6; gitleaks detect --log-opts=b19e4c7..HEAD
apksigner sign --ks-pass env:KS_PASS a.apk; python train.py data.text_key=body
prefect flow-run logs 7a3e0c95-d28f-4b16-8e47-19f5b6c0a2d3; sudo mount /dev/nvme1n1 /data
""".strip().splitlines()


def commands_in(path):
    return [json.loads(line)["command"] for line in path.read_text().splitlines()]


@pytest.mark.parametrize("command", commands_in(CASES / "secrets.jsonl"))
def test_no_run_of_a_password_stays(command):
    for password in PASSWORDS:
        result = redact_command(command.replace("{SECRET}", password))
        runs = {password[at : at + 4] for at in range(len(password) - 3)}
        assert not [run for run in runs if run in result and run not in command], result


@pytest.mark.parametrize("path", [EVERYDAY, CASES / "no-secrets.jsonl"])
def test_nearly_every_command_without_a_secret_is_unchanged(path):
    commands = commands_in(path)
    changed = [each for each in commands if redact_command(each) != each]
    assert len(changed) < 0.07 * len(commands), changed


@pytest.mark.parametrize("command", SECRETS)
def test_a_common_word_goes_where_a_secret_stands(command):
    result = redact_command(command.replace("@@", "window"))
    assert "window" not in result
    assert "two" not in result
    assert result.startswith(command.split()[0].partition("=")[0])


@pytest.mark.parametrize(
    "command",
    [
        "./add-user.sh bob @@",
        "mytool bob @@ --force",
        "mytool list -p @@",
        "sqlplus -L scott/@@",
        "sqlplus scott/@@@10.0.0.5",
        "mytool generate-hash @@",
        "(echo bob; echo @@) | ./run.exp",
        "npm run seed -- admin @@",
        "mc admin user add local bob @@",
        "python -c \"FTP('h', 'u', '@@')\"",
        "git commit -m 'Set the password to @@'",
        "sed -i 's/CHANGE_ME/@@/' config.yml",
        "API_KEY_SERVICE=@@ npm start",
    ],
)
def test_a_short_rare_word_goes_where_a_password_may_stand(command):
    assert "swordfish" not in redact_command(command.replace("@@", "swordfish"))


@pytest.mark.parametrize(
    "command", ["tool --run-id @@", "kubectl get pod @@", "aws s3api head-object --key @@"]
)
@pytest.mark.parametrize("token", SHAPES[:-1])
def test_no_place_explains_a_known_shape(command, token):
    assert redact_command(command.replace("@@", token)) == command.replace("@@", "[redacted]")


@pytest.mark.parametrize("token", SHAPES)
def test_a_known_shape_goes_wherever_it_is(token):
    assert redact(f"see /a/{token}, or ({token})") == "see /a/[redacted], or ([redacted])"


@pytest.mark.parametrize("command", HARMLESS)
def test_what_is_no_secret_stays(command):
    assert redact_command(command) == command


@pytest.mark.parametrize(
    "text",
    [
        "secrets:mask",
        "hooks/auth.py:check_token",
        "0c2f8d1e-6a4b-4f3e-9d7a-5b1c8e2f4a60",
        "https://example.com/questions/12345678/how-to-frobnicate?page=2#answers",
    ],
)
def test_a_name_or_a_page_stays(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    "url", ["https://example.com/ping/@@", "https://example.com/?id=@@&page=2"]
)
def test_a_key_in_a_url_goes(url):
    assert redact(url.replace("@@", DRAW(16).hex())) == url.replace("@@", "[redacted]")


def test_a_command_past_the_limits_is_left_out_from_there():
    result = redact_command("ls; " * 100_000 + "tool --password window")
    assert result.startswith("ls; ")
    assert result.endswith("[…]")


def test_private_keys_and_the_callers_own_secrets_go(monkeypatch):
    monkeypatch.setenv("DEPLOY_TOKEN", "plain words")
    text = "a plain words b -----BEGIN RSA PRIVATE KEY-----\nbody\n-----END RSA PRIVATE KEY----- c"
    assert redact(text) == "a [redacted] b [redacted] c"


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("cat >a <<EOF\nbody\nEOF\nls", "cat >a <<EOF\n[…]\nEOF\nls"),
        ("cat <<-'E F' >a\n\tbody\n\tE F\nls", "cat <<-'E F' >a\n[…]\n\tE F\nls"),
        ("cat <<A <<\\B\nbody\nB\nA\nbody\nB", "cat <<A <<\\B\n[…]\nA\n[…]\nB"),
        ("cat <<E\nbody\n E\nbody", "cat <<E\n[…]"),
        ("cat <<E\n[…]\nbody\nE", "cat <<E\n[…]\nE"),
        ("cat <<E\r\nbody\r\nE\r\n", "cat <<E\r\n[…]\nE\r\n"),
        ("cat <<E # it's\nbody\nE", "cat <<E # it's\n[…]\nE"),
        ("bash -c 'cat >a <<E\nbody\nE'", "bash -c 'cat >a <<E\n[…]\nE'"),
        ("git commit -m \"$(cat <<'E'\nit's (\nE\n)\"", "git commit -m \"$(cat <<'E'\n[…]\nE\n)\""),
        ("tee a <<< 'body' && printf 'body\nbody' >b", "tee a <<< […] && printf '[…]' >b"),
        ("docker exec a env 'tee a <<< body'", "docker exec a env 'tee a <<< […]'"),
        ("cat <<E\n" + "body\n" * 1_000_000 + "E\nls", "cat <<E\n[…]\nE\nls"),
        ("@'\nit's a\nbody\n'@ | Set-Content a", "[…] | Set-Content a"),
        ('echo @"\r\nsay "a body"\r\n"@ >a', "echo […] >a"),
        ("ls; echo 'never closed", "ls; echo […]"),
        ("ls " + "$(echo " * 5000 + "body", "ls […]"),
    ],
    ids=lambda text: text[:20],
)
def test_the_contents_of_files_go(command, expected):
    assert redact_command(command) == expected


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("cd build\nrm -rf dist", "cd build\nrm -rf dist"),
        ("mysql -h db \\\n  -psecret shop", "mysql -h db \\\n  -p[redacted] shop"),
        ("curl -u 'me:secret' localhost", "curl -u 'me:[redacted]' localhost"),
        ("psql postgres://me:secret@db/shop", "psql postgres://me:[redacted]@db/shop"),
        (
            "TOKEN=$(cat a.txt) make; tool --token $TOKEN",
            "TOKEN=$(cat a.txt) make; tool --token $TOKEN",
        ),
        ("tool --token $token --password '$ecret'", "tool --token $token --password '[redacted]'"),
        ("tool --password Tr0ub&4dor", "tool --password [redacted]&[redacted]"),
        (
            "ssh db 'mysql -psecret; git show 4e7d1f9'",
            "ssh db 'mysql -p[redacted]; git show 4e7d1f9'",
        ),
    ],
)
def test_the_rest_of_a_command_stays(command, expected):
    assert redact_command(command) == expected


@pytest.mark.parametrize("separator", ["\n", " && "])
def test_a_long_command_keeps_the_part_that_was_denied(separator):
    filler = [f"touch src/file{number}.py" for number in range(400)]
    command = separator.join(["cd app", *filler, "git push --force origin main", *filler])
    result = redact_command(command, keep=["A force push to main would discard commits."])
    assert len(result) <= KEPT
    assert result.startswith("cd app")
    assert "git push --force origin main" in result


def test_a_secret_at_the_cut_leaves_no_start():
    for padding in range(3950, 4000, 7):
        assert "ghp_" not in redact(f"--token {'a' * padding} ghp_{'b1' * 18}")


@given(st.lists(st.sampled_from([*"'\"\\=:@ \n-<a\udc80", "key", "://", "<<E", "curl ", "-u"])))
def test_any_text_gives_short_valid_text(parts):
    assert len(redact_command("".join(parts) * 300).encode().decode()) <= KEPT
