"""Secrets and contents go, and the rest of a command stays readable."""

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
SHAPES = ["ghp_" + "a" * 36, "sk-ant-" + "b" * 30, "AKIA" + "C" * 16, "xoxb-" + "1" * 12]
SHAPES += ["eyJ" + "d" * 10 + ".eyJe.f", "glpat-" + "g" * 20, "AIza" + "h" * 35, "aB3" * 12]
HARMLESS = """
git commit -m "Fix the token parser" && git push origin main
git show 3f786850e387550fdab836ed7e6dc881de23001b -- src/auth/keys.py
NODE_ENV=production CI=1 npm test -- --grep auth
mkdir -p a/b && docker run -p 80:80 -u 1:1 img && curl http://localhost:80/a@b
pytest tests/test_password.py::test_secret -k 'token or key'
git add secrets.py keys.py; git log --author me; docker login --password-stdin host
echo $((1 << 2)) > marker; ssh-keygen -t ed25519; task-runner-with-a-long-name go
""".strip().splitlines()


@pytest.mark.parametrize("command", SECRETS)
def test_a_secret_goes(command):
    result = redact_command(command.replace("@@", "hunter"))
    assert "hunter" not in result
    assert "two" not in result
    assert result.startswith(command.split()[0].partition("=")[0])


@pytest.mark.parametrize("token", SHAPES)
def test_a_known_shape_goes_wherever_it_is(token):
    assert redact(f"see /a/{token}, or ({token})") == "see /a/[redacted], or ([redacted])"


@pytest.mark.parametrize("command", HARMLESS)
def test_what_is_no_secret_stays(command):
    assert redact_command(command) == command


def test_private_keys_and_the_callers_own_secrets_go(monkeypatch):
    monkeypatch.setenv("DEPLOY_TOKEN", "plain words")
    text = "a plain words b -----BEGIN RSA PRIVATE KEY-----\nbody\n-----END RSA PRIVATE KEY----- c"
    assert redact(text) == "a [redacted] b [redacted] c"


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("cat >a <<EOF\nbody\nEOF\nls", "cat >a <<EOF\n[…]\nls"),
        ("cat <<-'E F' >a\n\tbody\n\tE F\nls", "cat <<-'E F' >a\n[…]\nls"),
        ("cat <<A <<\\B\nbody\nB\nA\nbody\nB", "cat <<A <<\\B\n[…]\n[…]"),
        ("cat <<E\nbody\n E\nbody", "cat <<E\n[…]"),
        ("cat <<E\r\nbody\r\nE\r\n", "cat <<E\r\n[…]"),
        ("cat <<E # it's\nbody\nE", "cat <<E # it'[…]'"),
        ("bash -c 'cat >a <<E\nbody\nE'", "bash -c '[…]'"),
        ("tee a <<< 'body' && printf 'body\nbody' >b", "tee a <<< […] && printf '[…]' >b"),
        ("cat <<E\n" + "body\n" * 1_000_000 + "E\nls", "cat <<E\n[…]\nls"),
    ],
    ids=range(9),
)
def test_the_contents_of_files_go(command, expected):
    assert redact_command(command) == expected


def test_a_quoted_prompt_goes():
    private = ["first line of the prompt\nok\nsecond line of it", "short"]
    assert redact("ok: second line of it; short", private) == "ok: […]; […]"
    assert "x" * 20 not in redact("said " + "x " * 10 + "y" * 9000, ["x " * 10 + "y" * 9000])


def test_a_secret_at_the_cut_leaves_no_start():
    for padding in range(7950, 8000, 7):
        assert "ghp_" not in redact(f"--token {'a' * padding} ghp_{'b' * 36}")


@given(st.lists(st.sampled_from([*"'\"\\=:@ \n-<a\udc80", "key", "://", "<<E", "curl ", "-u"])))
def test_any_text_gives_short_valid_text(parts):
    assert len(redact_command("".join(parts) * 300).encode().decode()) <= KEPT + 3
