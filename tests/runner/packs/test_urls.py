import pytest

from hook_bridge_runner.packs import urls
from hook_bridge_runner.packs.errors import PackError
from hook_bridge_runner.packs.pins import Pin


@pytest.mark.parametrize(
    "url",
    [
        "https://example.com/team/policy.git",
        "https://me@example.com:8443/policy",
        "https://me:p@ss@example.com/policy",
        "ssh://git@[::1]:22/policy",
        "git@example.com:team/policy.git",
        "git@example.com:@team/policy",
        "example:policy",
        "file:///srv/policy",
        "../policy",
        "/srv/@team/policy",
    ],
)
@pytest.mark.parametrize("rev", [None, "v3", "release/2.x"])
def test_a_url_and_its_revision_are_told_apart(url, rev, tmp_path):
    assert urls.split_revision(f"{url}@{rev}" if rev else url, str(tmp_path)) == (url, rev)
    assert Pin.read({"url": url, "rev": rev or "HEAD", "commit": "a" * 40}).name == "policy"


def test_a_folder_may_have_an_at_sign_in_its_name(tmp_path):
    (tmp_path / "a@b").mkdir()
    assert urls.split_revision("a@b", str(tmp_path)) == ("a@b", None)
    assert urls.split_revision("a@b@v1", str(tmp_path)) == ("a@b", "v1")


@pytest.mark.parametrize(
    "url",
    [
        "",
        "--upload-pack=SECRET",
        "ext::sh -c SECRET",
        "fd::3",
        "helper://SECRET/x",
        "ssh://-oProxyCommand=SECRET/x",
        "ssh://-oProxyCommand=SECRET@example.com/x",
        "git@-oSECRET:x",
        "example.com:-SECRET",
        "https://me:SECRET/more@example.com/x",
        "https://example.com/x?token=SECRET",
        "https://example.com/x\nSECRET",
    ],
)
def test_what_is_no_plain_url_is_refused_and_not_quoted(url):
    with pytest.raises(PackError) as raised:
        urls.check(url)
    assert "SECRET" not in str(raised.value)


@pytest.mark.parametrize("rev", ["", "-x", "+main", "a:b", "a b", "a*", "HEAD~1", "a..b", "a@{1}"])
def test_a_revision_is_only_a_name(rev):
    with pytest.raises(PackError):
        urls.check_revision(rev)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("https://me:p@ss@example.com/a@b", "https://example.com/a@b"),
        ("https://token@example.com/x", "https://example.com/x"),
        ("ssh://git:word@example.com/x", "ssh://git@example.com/x"),
        ("git@example.com:x", "git@example.com:x"),
    ],
)
def test_credentials_are_dropped(typed, kept):
    assert urls.without_credential(typed) == kept


def test_one_repository_has_one_identity():
    forms = "https://Example.com/a/b.git/", "git@example.com:a/b", "ssh://git@example.com/a/b.git"
    assert {urls.identity(each) for each in forms} == {"example.com:a/b"}


@pytest.mark.parametrize("base", ["https://example.com/team/", "git@example.com:team/", "../"])
def test_a_relative_url_in_a_pack_is_beside_that_pack(base):
    assert urls.join(f"{base}web.git", "../base.git") == f"{base}base.git"
