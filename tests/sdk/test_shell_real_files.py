"""Harmless seeded commands really run in a scratch folder, and the three lists must agree.

inotify shows the reads, and a comparison of the folder shows the writes and deletes.
`REAL_FILES_ROUNDS=50` runs each shape that often, and `-s` prints the counts.
"""

import ctypes
import gzip
import os
import random
import re
import shlex
import shutil
import struct
import subprocess
import sys
import tarfile
from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path

import pytest

from hook_bridge import shell

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs inotify and GNU's tools")

ROUNDS = int(os.environ.get("REAL_FILES_ROUNDS", "3"))
FILES = ["a.txt", ".env", "b c.md", "src/m.py", "src/n.txt", "src/deep/o.txt"]
# F and G are files, N is a new file, D is a folder with files, and E is another, with one.
SHAPES = r"""
ls -la F D ; stat F ; test -f F ; echo F ; du -s D ; realpath F ; find D -name '*.txt'
cat F G ; head -n 1 F ; tail -n1 F ; wc -l F ; cut -c 1 F ; cmp F G ; diff F G ; md5sum F
grep x F ; grep -f F G ; grep -r x D ; grep -rn x ; sed -n p F ; awk 1 F ; tr a b < F
sort F > N ; echo x >> F ; : > F ; cat < F 2> N ; echo x | tee F N ; sort -o N F ; uniq F N
cp F N ; cp F G ; cp F E/ ; cp F G E ; cp -t E F ; cp -r D E/ ; cp -r D N ; cp -r D/. E
mv F N ; mv F G ; mv F E/ ; mv -t E F G ; mv D N ; ln -s F N ; install -m 600 F N ; install -d N
rm F ; rm -f F G ; rm -r D ; unlink F ; rm D/*.txt ; shred -n 1 F ; shred -u F
touch F ; touch -r F N ; mkdir N ; chmod 600 F ; truncate -s 0 F ; dd if=F of=N bs=1k
sed -i s/x/y/ F ; sed -i.bak s/x/y/ F G ; sed -n 'w new' F ; sed 'r a.txt' F ; split -l 1 F N
awk '{print > "new"}' F ; awk 'BEGIN {getline x < "a.txt"}' ; perl -pi -e s/x/y/ F
gzip F ; gzip -k F ; gzip -c F > N ; gunzip z.gz ; gzip -dc z.gz ; base64 F
tar cf N F D ; tar czf N -C D m.py ; tar tf t.tar ; tar xf t.tar -C E ; tar cf N --remove-files F
find D -delete ; find . -name '*.txt' -delete ; find D -type f -exec rm {} +
find D -name '*.py' -exec cp {} E/ \; ; find D -type f -print0 | xargs -0 cat
find D -maxdepth 1 -name '*.txt' | xargs rm ; printf '%s\0' F G | xargs -0 rm
grep -rl x D | xargs sed -i s/x/y/ ; for f in D/*.txt\n do mv "$f" "$f.old"\n done
rm $(find D -name '*.py') ; find D -type f | while read -r f\n do rm "$f"\n done
curl -s -o N file://$PWD/a.txt ; rsync -a --delete D/ E/ ; rsync --remove-source-files F E/
zip -q new.zip F ; python3 -Ic 'open("a.txt").read(), open("new", "w")'
python3 -Ic 'import shutil\nshutil.copy(".env", "new")\nshutil.rmtree("src")'
node -e 'fs.renameSync("a.txt", "new"), fs.readFileSync(".env"), fs.rmSync("z.gz")'
"""
WRAPPERS = ["{}", "{}", "true && {}", "({})", "bash -c {quoted}", "if true; then {}; fi"]
IN_ACCESS, IN_ISDIR = 0x1, 0x40000000


def shapes():
    for shape in re.split(r" ; |\n", SHAPES.strip()):
        needs = shape.split()[0]
        is_missing = needs not in (":", "for") and not shutil.which(needs)
        marks = pytest.mark.skipif(is_missing, reason=f"needs {needs}")
        yield pytest.param(shape.replace(r"\n", "\n"), marks=marks)


def generate(shape, seed):
    rng = random.Random(f"{shape}{seed}")
    first, second = rng.sample(FILES[:3] if "D" in shape else FILES, 2)
    names = {"F": first, "G": second, "N": rng.choice(["new", "out/n w"]), "D": "src", "E": "out"}

    def spelt(match):
        return rng.choice(["", "./", "out/../"]) + shlex.quote(names[match[0]])

    line = re.sub(r"\b[FGNDE]\b", spelt, shape)
    return rng.choice(WRAPPERS).format(line, quoted=shlex.quote(line))


def fill(folder):
    for name in [*FILES, "out/kept"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"x {name}\n")
    (folder / "z.gz").write_bytes(gzip.compress(b"z"))
    with tarfile.open(folder / "t.tar", "w") as archive:
        archive.add(folder / "a.txt", "packed")
    for path in folder.rglob("*"):
        os.utime(path, (1e9, 1e9))


def snapshot(folder):
    """A folder's own time and size change with its entries, so those are left out."""
    stats = {str(path): (path.is_dir(), path.lstat()) for path in folder.rglob("*")}
    return {
        path: (s.st_mode,) if is_folder else (s.st_mode, s.st_ino, s.st_size, s.st_mtime_ns)
        for path, (is_folder, s) in stats.items()
    }


def run_and_see_reads(line, folder):
    libc = ctypes.CDLL(None, use_errno=True)
    queue = libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
    assert queue >= 0, os.strerror(ctypes.get_errno())
    with open(queue, "rb", buffering=0) as events:
        folders = [folder, *filter(Path.is_dir, folder.rglob("*"))]
        watched = {libc.inotify_add_watch(queue, bytes(each), IN_ACCESS): each for each in folders}
        done = subprocess.run(["bash", "-c", line], cwd=folder, input=b"", capture_output=True)
        assert done.returncode in (0, 1), (line, done.stderr)
        assert b"No such" not in done.stderr, line
        data, read = events.read(1 << 20) or b"", set()
    while data:
        watch, mask, _, size = struct.unpack_from("iIII", data)
        if mask & IN_ACCESS and not mask & IN_ISDIR:
            read.add(str(watched[watch] / data[16 : 16 + size].rstrip(b"\0").decode()))
        data = data[16 + size :]
    return read


def covers(claim, path):
    globs = {claim, claim.replace("/**/", "/")}
    return any(fnmatchcase(path, each) or fnmatchcase(path, f"{each}/*") for each in globs)


@pytest.fixture(scope="module")
def counts():
    counter = Counter()
    yield counter
    print(f"\n{dict(counter)}")


@pytest.mark.parametrize("shape", list(shapes()))
def test_the_lists_agree_with_what_happens(shape, tmp_path, counts):
    for seed in range(ROUNDS):
        line, folder = generate(shape, seed), tmp_path / str(seed)
        fill(folder)
        before = snapshot(folder)
        read = run_and_see_reads(line, folder)
        after = snapshot(folder)
        seen = {
            "reads": read & before.keys(),
            "writes": {path for path in after if after[path] != before.get(path)},
            "deletes": before.keys() - after.keys(),
        }
        tool = shell(line, cwd=str(folder))
        counts["commands"] += 1
        for kind, paths in seen.items():
            claims = getattr(tool, kind)
            missed = [path for path in paths if not any(covers(c, path) for c in claims)]
            idle = [c for c in claims if not any(covers(c, path) for path in paths)]
            if kind == "writes":  # shred writes a file that is then gone
                idle = [each for each in idle if each not in seen["deletes"]]
            assert (missed, idle) == ([], []), f"{kind} of: {line}"
            counts[kind] += len(paths)
