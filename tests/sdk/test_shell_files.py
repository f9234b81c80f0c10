"""`reads`, `writes` and `deletes`. These commands are only text: none is run."""

import pytest

import hook_bridge as hb

# A line, and what it reads, writes and deletes.
CASES = [
    ("ls -la a; stat a; test -f a; [[ -f a ]]; echo a; git check-ignore a; du a", "", "", ""),
    ("cd a; f=.env; git log -- a; git diff --stat a; git status a; rg --files a", "", "", ""),
    ("git rm -n a; git rm --cached a; git clean -n; git restore --staged a", "", "", ""),
    ("rsync -n --delete a/ b/; git checkout -b a; git stash pop; rg --version", "", "", ""),
    ("cat a < b > c 2>> d <> e 2>&1 >/dev/null", "a b e", "c d e", ""),
    ("> a; x=$(<b)", "b", "a", ""),
    ("newtool a --config=b.x --output=c.x", "a b.x c.x", "", ""),
    ("source a; . b; bash c; python d", "a b c d", "", ""),
    ("grep -r x; rg x a; git grep x -- b", ". a b", "", ""),
    ("rg x", ".", "", ""),
    ("grep x; ls | rg x; rg x < a", "a", "", ""),
    ("cp a b; cp c d/; cp -t e f g; cp -T h i/", "a c f g h", "b d/c e/f e/g i", ""),
    ("cp a b c; cp d/*.x e; cp -r f/. g", "a b d/*.x f", "c/a c/b e/*.x g/**", ""),
    ("cp /x/a .; cp b /tmp", "/x/a b", "a /tmp/b", ""),
    ("mv a b; git mv c d/", "", "b d/c", "a c"),
    ("ln -s /x/a; ln -sf b c", "", "a c", ""),
    ("install -m 755 -o root a b; install -d c d", "a", "b c d", ""),
    ("rm -rf a; rmdir b; sudo unlink c; npx rimraf d", "", "", "a b c d"),
    ("shred -n 3 a; shred -u b", "", "a b", "b"),
    ("chmod +x a; chown me b; mkdir -p c; touch -r x d; truncate -s 0 e", "", "a b c d e", ""),
    ("tee -a a; dd if=b of=c bs=1M; sort -o d e; uniq f g", "b e f", "a c d g", ""),
    ("sed -i.bak s/x/y/ a; sed -i '' s/x/y/ b; sed s/x/y/ c", "a b c", "a a.bak b", ""),
    ("sed -e 'r a' -e 'w b' c", "a c", "b", ""),
    ("""awk '{getline x < "a"; print > "b"}' c; gawk -i inplace 1 d""", "a c d", "b d", ""),
    ("perl -pi -e s/x/y/ a; perl -ne print b; yq -i .x=1 c", "a b c", "a c", ""),
    ("black a; black --check b; python -m ruff check --fix c", "a b c", "a c", ""),
    ("gcc -o a b.c; pandoc c -o d; openssl rsa -in e -out f", "b.c c e", "a d f", ""),
    ("sudo -e a; vim b", "a b", "a b", ""),
    ("rsync -a --delete a/ b; rsync -a --delete c d/", "a c", "b/** d/c", "b/** d/c/**"),
    ("rsync --remove-source-files a host:b", "a", "", "a"),
    ("scp -i k a me@host:b; scp host:/x/c d/", "k a", "d/c", ""),
    ("docker cp box:/x a; aws s3 cp b s3://x/; aws s3 cp s3://x/c .", "b", "a c", ""),
    ("tar czf a -C b c; tar tf d; tar -xf e -C f", "b/c d e", "a f/**", ""),
    ("tar cf a --remove-files b", "b", "a", "b"),
    ("zip -r a b -x c; zip -m d.zip e", "b e", "a a.zip d.zip", "e"),
    ("unzip -o a -d b; unzip -l c", "a c", "b/**", ""),
    ("gzip a; gzip -k b; gunzip c.gz; gzip -dc d.gz", "a b c.gz d.gz", "a.gz b.gz c", "a c.gz"),
    ("find a -delete; find b -delete -name x", "", "", "a b"),
    ("find -name '*.o' -delete; find a -mtime +1 -delete", "", "", "**/*.o a/**"),
    ("find a ! -name x -delete; find b -maxdepth 1 -name y -delete", "", "", "a/** b/y"),
    (r"find a -path a/k -prune -o \( -name x -o -name y \) -exec rm {} +", "", "", "a/**/x a/**/y"),
    (r"find a -name x -exec cp {} {}.bak \;", "a/**/x", "a/**/x.bak", ""),
    ("find a -name x -print0 | sort -z | xargs -0 rm; fd -e o -x rm", "", "", "a/**/x **/*.o"),
    ("echo a \"'b'\" | xargs rm; xargs -I% mv % %.x <<< c", "", "c.x", "a b c"),
    (r"find a b -name x -exec mv {} {}.y \;", "", "a/**/x.y b/**/x.y", "a/**/x b/**/x"),
    (r"find a -name '*.x' -exec cp {} b \;", "a/**/*.x", "b/*.x", ""),
    ('find a -name x | while read -r f; do rm "$f"; done', "", "", "a/**/x"),
    ("rm $(find a -name x); for f in $(ls b/*.y); do cat $f; done", "b/*.y", "", "a/**/x"),
    ("rm $(cat a) $(cd b; find .); ls | head -1 | xargs touch", "a", "**", ""),
    ("find a -name x | xargs grep -l y | xargs rm", "a/**/x", "", "a/**/x"),
    ("grep -rl x a | xargs sed -i s/x/y/", "a a/**", "a/**", ""),
    ("cat a | xargs rm; echo b | xargs -a c rm", "a c", "", ""),
    ('for f in *.x; do mv "$f" "$f.y"; done; f=$z; rm $f', "", "*.x.y", "*.x"),
    ("curl -o a -T b -d @c -d x=y -F 'f=@d;type=t' example.com", "b c d", "a", ""),
    ("curl -O https://example.com/a?x=1; curl file:///x", "/x", "a", ""),
    ("wget -O a u; wget -qO- u; wget -P b https://example.com/c", "", "a b/c", ""),
    ("git rm a; git checkout main -- b; git restore c; git show HEAD:d", "d", "b c", "a"),
    ("git clean -fd; git clean -f a; git worktree remove b", "", "", "** a b"),
    ("git config -f a x.y z; git config -f b x.y", "a b", "a", ""),
    ("git apply <<E\n--- a/x\n+++ b/x\n--- a/y\n+++ /dev/null\nE", "", "x", "y"),
    ("apply_patch <<E\n*** Add File: a\n*** Update File: b\n*** Move to: c\nE", "", "a c", "b"),
    ("python -c \"open('a'); open('b', 'w'); open('c', mode='r+')\"", "a c", "b c", ""),
    ("python -c \"Path('a').write_text(''); Path('b').replace('c')\"", "", "a c", "b"),
    ("python -c \"shutil.rmtree('a'); shutil.copy('b', dst='c')\"", "b", "c", "a"),
    (
        "node -e \"fs.rmSync('a'); fs.renameSync('b', 'c'); fs.openSync('d', 'a')\"",
        "",
        "c d",
        "a b",
    ),
    ("node -e \"fs.copyFileSync('a', 'b'); require('./c')\"", "a c", "b", ""),
]


def lists(tool):
    found = tool.reads, tool.writes, tool.deletes
    assert {path for each in found for path in each} <= set(tool.paths)
    return [{"." if p == "/p" else p.removeprefix("/p/") for p in each} for each in found]


@pytest.mark.parametrize(("line", "reads", "writes", "deletes"), CASES)
def test_a_line(line, reads, writes, deletes):
    expected = [set(each.split()) for each in (reads, writes, deletes)]
    assert lists(hb.shell(line, cwd="/p")) == expected


def test_each_command_has_its_own_and_those_of_its_group():
    cat, sudo, rm = hb.shell("{ cat a; sudo rm b; } > c", cwd="/p").commands
    assert lists(cat) == [{"a"}, {"c"}, set()]
    assert lists(sudo) == [set(), {"c"}, set()]
    assert lists(rm) == [set(), {"c"}, {"b"}]


@pytest.mark.parametrize(
    ("tool", "reads", "writes", "deletes"),
    [
        (hb.file_read("a"), "a", "", ""),
        (hb.file_write("a", "x", old="y"), "", "a", ""),
        (hb.file_write("a", delete=True), "", "", "a"),
        (hb.file_write("a", move_to="b"), "", "b", "a"),
        (hb.search("x"), ".", "", ""),
        (hb.search(path="a", glob="*.py"), "", "", ""),
        (hb.web_fetch("file:///p/a"), "a", "", ""),
        (hb.web_search("a"), "", "", ""),
        (hb.mcp("fs", "read_multiple_files", {"paths": ["a", "b"]}), "a b", "", ""),
        (hb.mcp("fs", "write_file", {"path": "a"}), "", "a", ""),
        (hb.mcp("fs", "move_file", {"source": "a", "destination": "b"}), "", "b", "a"),
        (hb.mcp("fs", "copyFile", {"fromPath": "a", "toPath": "b"}), "a", "b", ""),
        (hb.mcp("fs", "list_directory", {"path": "a"}), "", "", ""),
        (hb.mcp("fs", "get_file_info", {"path": "a"}), "", "", ""),
        (hb.mcp("ide", "delete_lines", {"path": "a"}), "", "a", ""),
        (hb.mcp("delete", "frobnicate", {"path": "a"}), "a", "", ""),
        (hb.other("DeleteFile", {"target_file": "a"}), "", "", "a"),
        (hb.other("read_file", {"target_file": "a"}), "a", "", ""),
    ],
)
def test_other_kinds_of_tool(tool, reads, writes, deletes):
    ctx = hb.tool_before(tool, cwd="/p")
    assert lists(ctx.tool) == [set(each.split()) for each in (reads, writes, deletes)]
    sent = hb.wire.encode_context(ctx)["tool"]
    assert [sent["reads"], sent["writes"]] == [ctx.tool.reads, ctx.tool.writes]
    assert sent["deletes"] == ctx.tool.deletes
