"""What programs do to the files that they name. `forms.Use` explains the fields.

A program that is not here reads its files. If its form says that it writes, as a formatter's
does, it changes them too, or else the value of one of `OUTPUT_FLAGS`.
"""

from hook_bridge._access import DELETES, EDITS, NAMES, READS, WRITES
from hook_bridge.shell_analysis.forms import Use

OUTPUT_FLAGS = frozenset(
    """-o --output -output --out -out --outfile --out-file --outFile --output-file --outdir
    --out-dir --outDir --output-dir --output-path --dest --log --log-file --LOG-FILE --result-file
    --report-file --junitxml --junit-xml -coverprofile -keyout --rdb""".split()  # noqa: SIM905
)
IN_PLACE_FLAGS = frozenset({"--fix", "--write", "--in-place", "--inplace"})
SURELY_FOLDERS = (
    r"(.*/)?\.{0,2}|~|\$\{?(HOME|PWD)\}?|/(tmp|etc|opt|srv|mnt|bin|var/tmp|usr(/local)?/(bin|lib))"
)
"""A pattern for a destination that is a folder, whatever the disk holds."""
SUFFIXES = {
    name: suffix
    for suffix, names in {
        ".gz": "gzip gunzip pigz unpigz",
        ".bz2": "bzip2 bunzip2 pbzip2",
        ".xz": "xz unxz",
        ".lzma": "lzma unlzma",
        ".Z": "compress uncompress",
        ".zst": "zstd unzstd",
        ".br": "brotli",
    }.items()
    for name in names.split()
}

_NAMES = Use(NAMES)
_WRITES = Use(WRITES)
_EDITS = Use(EDITS)
_CONVERTS = Use(last=WRITES)
_SEARCHES = Use(here=".")
_INTO = {"-t --target-directory": NAMES}
_MOVES = Use(DELETES, rule="copy", flags=_INTO)
_COPIES = Use(rule="copy", flags=_INTO)
_PACKS = Use(READS, rule="compress", flags={"-o": WRITES})
_PACKS_AWAY = Use(READS | DELETES, rule="compress", flags={"-o": WRITES})
_TAR_FILES = {"-C --directory": NAMES, "-g --listed-incremental --index-file": WRITES}
_TAR_PACKS = {**_TAR_FILES, "-f --file": WRITES}
_GIT_OUTPUT = {"--output": WRITES}
_DOCKER = "docker|podman|nerdctl"

USES: dict[str, Use] = {
    "ls|eza|exa|lsd|dir|stat|test|[|readlink|realpath|du|dust|df|duf|namei|getfacl|lsattr|mdls"
    "|pathchk|cd|pushd|lsof|fuser|mount|umount|mountpoint|sync|fd|fdfind|direnv|mktemp": _NAMES,
    "tree": Use(NAMES, flags={"-o": WRITES}),
    "date": Use(flags={"-r": NAMES}),
    "find|gfind": Use(
        NAMES, rule="find", flags={"-fprint -fprint0 -fprintf -fls": WRITES, "-newer": NAMES}
    ),
    # Searches
    "grep|egrep|fgrep|ggrep": Use(when={"-r -R --recursive --dereference-recursive": _SEARCHES}),
    "rg": Use(when={"--files --type-list": _NAMES}, here=".", prefers_input=True),
    "ag|ack": Use(here=".", prefers_input=True),
    # Removing, making and changing
    "rm|rmdir|unlink|trash|trash-put|rimraf|del-cli|srm": Use(DELETES),
    "gio trash|remove": Use(DELETES, when={"--list --restore": _NAMES}),
    "fdupes|jdupes": Use(when={"-d --delete": Use(READS | DELETES)}),
    "shred": Use(WRITES, when={"-u --remove": Use(WRITES | DELETES)}),
    "mkdir|mkdirp|mkfifo|mknod|tee|sponge|fallocate|chattr|setfacl|flock|script": _WRITES,
    "touch|truncate": Use(WRITES, flags={"-r --reference": NAMES}),
    "chmod|chown|chgrp": Use(WRITES, flags={"--reference": NAMES}),
    "mkfs|mkfs.ext2|mkfs.ext3|mkfs.ext4|mkfs.xfs|mkfs.btrfs|mkfs.vfat|mkfs.fat|mkfs.ntfs|mke2fs"
    "|mkswap|blkdiscard": _WRITES,
    "ed|ex|vi|vim|nvim|nano|emacs|sudoedit": _EDITS,
    "rename": Use(WRITES | DELETES),
    "sudo": Use(when={"-e --edit": _EDITS}),
    "sed|gsed": Use(when={"-i -I --in-place": Use(EDITS, rule="backup")}),
    "perl|ruby": Use(when={"-i": Use(EDITS, rule="backup")}),
    "awk|gawk|mawk|nawk": Use(when={"-i --include": _EDITS}),
    "sort": Use(flags={"-o --output": WRITES, "-T": NAMES}),
    "sqlite3|duckdb": Use(NAMES, first=EDITS, when={"-readonly": Use(NAMES, first=READS)}),
    "patch": Use(first=EDITS, rule="diff", flags={"-o --output -r": WRITES}),
    "apply_patch|applypatch": Use(rule="patch"),
    "dd": Use(rule="dd"),
    "uniq|xxd|ptx|json.tool|convert|magick|ffmpeg|pdftotext|pdfunite|sox|wkhtmltopdf|ditto"
    "|lz4": _CONVERTS,
    "split|csplit": Use(NAMES, first=READS, rule="split"),
    "ssh-keygen": Use(flags={"-f": WRITES}, when={"-l -y -F -B -e -L": Use(flags={"-f": READS})}),
    "ssh": Use(flags={"-E": WRITES}),
    # Copying
    "cp": _COPIES,
    "mv": _MOVES,
    "ln": Use(NAMES, rule="copy", flags=_INTO),
    "install": Use(rule="copy", flags=_INTO, when={"-d --directory": _WRITES}),
    "scp": Use(rule="transfer"),
    "rsync": Use(
        rule="transfer",
        flags={"--log-file": WRITES},
        when={
            "-n --dry-run --list-only": Use(NAMES, rule="hosts"),
            "--remove-source-files": Use(READS | DELETES, rule="transfer"),
        },
    ),
    f"{_DOCKER}|kubectl|oc|docker-compose cp": Use(rule="transfer"),
    f"{_DOCKER} compose cp": Use(rule="transfer"),
    "aws|gsutil|gcloud|rclone|s3cmd|azcopy|s5cmd": Use(rule="bucket"),
    # Archives
    "tar|gtar|bsdtar|jar": Use(
        NAMES,
        flags=_TAR_FILES,
        when={
            "--remove-files": Use(READS | DELETES, rule="pack", flags=_TAR_PACKS),
            "-c -r -u -A --create --append --update": Use(rule="pack", flags=_TAR_PACKS),
            "--delete": Use(NAMES, flags={"-f --file": EDITS}),
            "-O --to-stdout": Use(NAMES, flags=_TAR_FILES),
            "-x --extract --get": Use(NAMES, rule="unpack", flags=_TAR_FILES),
        },
    ),
    "unzip": Use(NAMES, first=READS, rule="unpack", flags={"-d": NAMES}),
    "zip": Use(
        first=WRITES,
        rule="zip",
        when={
            "-m --move": Use(READS | DELETES, first=WRITES, rule="zip"),
            "-d --delete": Use(NAMES, first=EDITS, rule="zip"),
        },
    ),
    "gzip|gunzip|pigz|unpigz|bzip2|bunzip2|pbzip2|xz|unxz|lzma|unlzma|compress|uncompress": Use(
        READS | DELETES,
        rule="compress",
        when={"-c --stdout -l --list -t --test": Use(), "-k --keep": _PACKS},
    ),
    "zstd|unzstd|brotli": Use(rule="compress", flags={"-o": WRITES}, when={"--rm": _PACKS_AWAY}),
    # The network
    "curl": Use(
        NAMES,
        rule="curl",
        flags={
            "-o --output -c --cookie-jar -D --dump-header --trace --trace-ascii --stderr": WRITES,
            "--output-dir --url": NAMES,
            "--netrc-file --cacert --cert --key": READS,
        },
    ),
    "wget": Use(
        NAMES,
        rule="wget",
        flags={
            "-O --output-document -o --output-file -a --append-output --save-cookies": WRITES,
            "-P --directory-prefix": NAMES,
            "--body-file --input-file --load-cookies": READS,
        },
    ),
    "pg_dump|pg_dumpall|pg_restore": Use(flags={"-f --file": WRITES}),
    "pg_basebackup": Use(flags={"-D --pgdata": WRITES}),
    "mysqldump|mariadb-dump": Use(flags={"-r --result-file": WRITES}),
    # git
    "git": Use(NAMES, flags={"--git-dir --work-tree": NAMES}),
    "git add|commit|hash-object|am|cat-file|blame|annotate": Use(),
    "git show|diff|diff-tree|diff-index|diff-files": Use(
        flags=_GIT_OUTPUT,
        when={
            "-p -u --patch": Use(flags=_GIT_OUTPUT),
            "--stat --numstat --shortstat --name-only --name-status --quiet -s": Use(
                NAMES, flags=_GIT_OUTPUT
            ),
        },
    ),
    "git log|whatchanged": Use(
        NAMES, flags=_GIT_OUTPUT, when={"-p -u --patch -U": Use(flags=_GIT_OUTPUT)}
    ),
    "git grep": _SEARCHES,
    "git rm": Use(DELETES, when={"--cached": _NAMES}),
    "git mv": _MOVES,
    "git clean": Use(DELETES, rule="clean"),
    "git checkout": Use(WRITES, rule="pathspec", when={"-b -B --orphan --detach -t": _NAMES}),
    "git restore": Use(WRITES, when={"-W --worktree": _WRITES, "-S --staged": _NAMES}),
    "git stash": Use(WRITES, rule="pathspec"),
    "git stash list|show": Use(NAMES, flags=_GIT_OUTPUT),
    "git apply": Use(rule="diff"),
    "git config": Use(flags={"-f --file": EDITS}),
    "git clone": Use(NAMES, last=WRITES),
    "git init": _WRITES,
    "git worktree": Use(NAMES, rule="worktree"),
    "git bundle": Use(NAMES, first=WRITES),
    "git archive|format-patch": Use(NAMES, flags={"-o --output --output-directory": WRITES}),
}
