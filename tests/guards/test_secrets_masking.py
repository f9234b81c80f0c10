"""What the `secrets` guard masks in the output of a tool."""

import os
from unittest import mock

import pytest

from hook_bridge import file_read, shell, tool_after
from hook_bridge_guards.secrets import mask_secrets
from hook_bridge_guards.secrets.masking import MASK
from hook_bridge_guards.secrets.masking import masked as masked_text

VALUE = "q7Zp" * 5
BODY = "a1B2" * 9


@pytest.fixture
def seen(tmp_path):
    """The text that the model gets."""

    def after(output, tool=None, variables=(), **context):
        ctx = tool_after(tool or shell("make"), output, cwd=str(tmp_path), **context)
        with mock.patch.object(os, "environ", {"HOME": "/home/dev", **dict(variables)}):
            verdicts = mask_secrets.dispatch(ctx)
        assert all(each.rule == "secrets.mask" and each.text != output for each in verdicts)
        return verdicts[0].text if verdicts else output

    return after


def test_tokens_of_known_shapes(seen):
    tokens = [
        *(prefix + BODY for prefix in ("ghp_", "github_pat_", "glpat-", "npm_", "hf_", "AIza")),
        *(prefix + BODY for prefix in ("sk-", "sk-ant-api03-", "sk_live_", "xoxb-1-", "ya29.")),
        "AKIA" + "A1B2" * 4,
        f"SG.{BODY}.{BODY}",
        f"eyJ{BODY}.eyJ{BODY}.{BODY}",
    ]
    for token in tokens:
        for frame in ("%s", "é key=%s\n", '{"a":"x\\n%s"}', "\x1b[31m%s\x1b[0m"):
            assert seen(frame % token) == frame % MASK


def test_secrets_after_a_label(seen):
    for frame, secret in {
        "postgres://app:%s@db.example.com/shop": "s3cr@t!x",
        "redis://:%s@cache.example.com": "hunter2",
        "aws_secret_access_key = %s": "a1B/" * 10,
        '"SecretAccessKey": "%s",': "a1B/" * 10,
    }.items():
        assert seen(frame % secret) == frame % MASK


@pytest.mark.parametrize("joint", ["\n", "\r\n", "\\n", "\n    12\t", "\nkeys/a.pem:3:"])
def test_private_keys(seen, joint):
    start, end = (f"-----{each} RSA PRIVATE KEY-----" for each in ("BEGIN", "END"))
    text = joint.join([start, "Ab1+" * 16, "Cd2/" * 16, "Ef3Q", end])
    assert seen(text) == joint.join([start, MASK, MASK, MASK, end])
    assert seen(joint.join([start, "Ab1+" * 16])) == joint.join([start, MASK])


def test_look_alikes_stay(seen):
    text = "\n".join(
        [
            "commit " + "3f9a" * 10,
            "task-scheduler-configuration-service1234567890abcdef",
            "sk-learn-is-a-library-for-learning",
            "ghp_" + "x" * 36,
            "AKIA" + "IOSFODNN7EXAMPLE",
            "npm_config_user_agent_and_some_more_words_here",
            "postgres://postgres:postgres@localhost:5432/app",
            "postgres://user:${DB_PASSWORD}@db/app https://example.com:8080/@scope/a",
            'if line == "-----BEGIN PRIVATE KEY-----": return parse_the_key_from_these_lines()',
            "sha512-" + "Ab1+" * 21 + "==",
        ]
    )
    assert seen(text) == text


def test_only_the_values_that_look_secret(seen, tmp_path):
    (tmp_path / ".env").write_text(
        f"API_KEY={VALUE}\nDEBUG=true\nPORT=3000\nHOST=localhost\nNODE_ENV=development\n"
        "AUTH=true\nTOKEN_TTL=86400000\nKEY_FILE=/etc/app/key\nBUCKET=acme-assets-prod\n"
        f"OTHER={BODY}\nDB=mysql://app:p4ss-w0rd@db/app\nCONN=Server=db;Password=Tr0ub4dor;\n"
    )
    plain = "true 3000 localhost development AUTH=true 86400000 /etc/app/key acme-assets-prod"
    assert seen(plain) == plain
    assert seen(f"{VALUE} {BODY} p4ss-w0rd Tr0ub4dor") == " ".join([MASK] * 4)


def test_a_short_or_plain_value_is_masked_beside_its_name(seen, tmp_path):
    (tmp_path / ".env").write_text("DB_PASSWORD=postgres\nPIN=4821\nADMIN_PASS=hunter2\n")
    for frame in ("./.env:1:DB_PASSWORD=%s", '"DB_PASSWORD": "%s"', "DB_PASSWORD: %s"):
        assert seen(frame % "postgres") == frame % MASK
    assert seen("PIN=4821, hunter2") == f"PIN={MASK}, {MASK}"
    assert seen("postgres is up, 4821 rows") == "postgres is up, 4821 rows"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffAPI_KEY=%s\r\nA=1\r\n",
        "export\tAPI_KEY = '%s'  # rotate\n",
        'API_KEY="%s" # it\'s new\n',
        "API_KEY=%s # comment\n",
        "# API_KEY=%s\n",
        "# note: it's old\nAPI_KEY=%s\nB='x'\n",
        'A="unclosed\nAPI_KEY=%s\nB="x"\n',
        'API_KEY="first line\n%s\nlast line"\n',
        'API_KEY="first line\\n%s"\n',
        'CONFIG={"token":"%s"}\n',
        "API_KEY: %s\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_files_as_users_save_them(seen, tmp_path, text, encoding):
    (tmp_path / ".env").write_bytes((text % "open$esame!").encode(encoding))
    assert seen("got open$esame! back") == f"got {MASK} back"


def test_the_files_of_a_monorepo(seen, tmp_path):
    for number in range(100):
        (tmp_path / f"packages/p{number}").mkdir(parents=True)
        (tmp_path / f"packages/p{number}/.env").write_text(f"TOKEN={VALUE}-{number}.\n")
    assert seen(f"{VALUE}-0. {VALUE}-50. {VALUE}-99.") == f"{MASK} {MASK} {MASK}"


def test_a_far_file_counts_once_a_call_reaches_it(seen, tmp_path):
    far = tmp_path / "a/b/c/d/e/f"
    far.mkdir(parents=True)
    (far / ".env").write_text(f"TOKEN={VALUE}\n")
    assert seen(VALUE, shell("grep -rh TOKEN .")) == MASK
    assert seen(VALUE, file_read(str(far / "log"))) == MASK
    assert seen(f"a/b/c/d/e/f/.env:{VALUE}") == f"a/b/c/d/e/f/.env:{MASK}"


def test_examples_and_exceptions_give_no_values(seen, tmp_path):
    for name in (".env.example", ".env.local"):
        (tmp_path / name).write_text(f"TOKEN={VALUE}\n")
    assert seen(VALUE, options={"notSecret": [".env.local"]}) == VALUE


def test_secret_variables_of_the_environment(seen):
    variables = {"DEPLOY_TOKEN": VALUE, "BUILD": BODY}
    assert seen(f"{VALUE} {BODY}", variables=variables) == f"{MASK} {BODY}"


def test_masking_twice_changes_nothing_more(seen, tmp_path):
    (tmp_path / ".env").write_text(f"TOKEN={VALUE}\nPASSWORD=secret\n")
    once = seen(f"PASSWORD=secret https://a:{VALUE}@example.com ghp_{BODY}")
    assert seen(once) == once


def test_a_long_run_of_prefixes_is_no_token(seen):
    text = "eyJ" * 300_000 + " " + "sk-" * 300_000
    assert seen(text) == text


def test_a_key_is_masked_after_many_headings_that_have_none():
    heading, body = "-----BEGIN PRIVATE " + "KEY-----\n", "a1B2" * 16
    text = masked_text(f"{heading * 2000}{body}\n-----END PRIVATE KEY-----\n")
    assert body not in text
    assert text.count(MASK) == 1
