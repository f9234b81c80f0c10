"""Programs that read, search and change files."""

from hook_bridge._generated.shell import Work
from hook_bridge.shell_analysis.forms import (
    ALL,
    CHECK,
    READ,
    SERVICE,
    TEST,
    UNKNOWN,
    WRITE,
    Form,
)
from hook_bridge.shell_analysis.table import names

FORMS: dict[str, Form | Work] = {
    "cat|tac|rev|wc|stat|readlink|realpath|cmp|comm|zcat|gzcat|bzcat|xzcat|zstdcat|zipinfo": READ,
    "md5|md5sum|sha1sum|sha224sum|sha256sum|sha384sum|sha512sum|b2sum|cksum|sum|tsort|df": READ,
    "objdump|readelf|otool|size|c++filt|getfacl|lsattr|namei|pdfinfo|look": READ,
    "nm": Form(READ, style="gnu", hides="--plugin -plugin", hides_if="^@"),
    "diff3": Form(READ, style="gnu", hides="--diff-program"),
    "ls|eza|exa|lsd|dir": Form(READ, values="-I --ignore --hide --sort --level"),
    "head|tail": Form(READ, values="-n -c --lines --bytes"),
    "cut": Form(READ, values="-d -f -c -b --delimiter --fields"),
    "paste|column|join": Form(READ, values="-d -1 -2"),
    "nl|fold|fmt|expand|unexpand|pr|strings|od|hexdump|shasum": Form(READ, values="-w -N -j"),
    "du|dust|tokei|scc": Form(
        READ, values="-d --max-depth --exclude", when={"-o --output --format-multi": UNKNOWN}
    ),
    "cloc": Form(
        READ,
        when={
            "--out -out --report-file -report-file --sql --ignored --found --counted --categorized "
            "--write-lang-def --write-lang-def-incl-dup --strip-comments --strip-code --sdir "
            "--diff-alignment --html --xsl": WRITE
        },
        hides="--extract-with -extract-with --vcs -vcs",
        style="gnu",
    ),
    "diff|colordiff": Form(READ, values="-x --exclude -U -I", files="--from-file --to-file"),
    "tr|seq|basename|dirname|yes|numfmt|factor|bc": Form(READ, text=ALL),
    "base64|base32|iconv|shuf": Form(
        READ, files="-o --output", when={"-o --output": WRITE}, style="gnu"
    ),
    "file": Form(READ, when={"-C --compile": WRITE}, style="gnu"),
    "tree": Form(READ, values="-L -I -P", files="-o", when={"-o -R": WRITE}),
    "less|more": Form(
        READ,
        style="gnu",
        when={"-o -O --log-file --LOG-FILE": WRITE},
        hides="-k --lesskey-file --lesskey-src --lesskey-content",
        hides_if=r"^\+(?!\+?(\d*[gGFp%]?|[/?][ -~]*)\Z)",  # `+KEYS` is typed, and `!` is a shell
    ),
    "bat|batcat": Form(
        READ,
        values="-l -r --line-range --style",
        hides="--pager",
        when={"--generate-config-file": WRITE},
    ),
    "bat|batcat cache": WRITE,
    "xxd": Form(
        READ, style="word", values="-l -len -s -seek -c -cols -g -groupsize", beyond=(1, WRITE)
    ),
    "uniq": Form(READ, values="-f -s -w", beyond=(1, WRITE)),
    "sort": Form(
        READ,
        style="gnu",
        values="-k -t -S --key --field-separator",
        files="-o --output -T",
        when={"-o --output": WRITE},
        hides="--compress-program",
    ),
    "grep|egrep|fgrep|zgrep|ggrep": Form(
        READ,
        text=1,
        text_unless="-e --regexp -f --file",
        files="-f --file --exclude-from",
        values="-e --regexp -A -B -C -m -d --include --exclude --exclude-dir --max-count --context",
    ),
    "rg": Form(
        READ,
        text=1,
        text_unless="-e --regexp -f --file --files",
        files="-f --file --ignore-file",
        values="-e --regexp -A -B -C -m -g --glob --iglob -t --type -T --type-not -r --replace"
        " -M -j "
        "-d --max-depth --max-count --context --sort --color -E",
        hides="--pre --hostname-bin",
    ),
    "ag|ack": Form(
        READ, text=1, values="-A -B -C -G --ignore", hides="--pager --output --ackrc", style="gnu"
    ),
    "ast-grep": Form(
        READ,
        values="-p --pattern -r --rewrite -l --lang",
        when={"-U --update-all -i --interactive": WRITE},
    ),
    "ast-grep scan": CHECK,
    "ast-grep test": TEST,
    "ast-grep new": WRITE,
    "ast-grep lsp": SERVICE,
    "jq|gojq": Form(READ, text=1, text_unless="-f --from-file", values="--arg --argjson --indent"),
    "yq|tomlq|xq": Form(
        READ,
        text=1,
        values="-o -p",
        when={"-i --inplace --in-place -s --split-exp --split-exp-file": WRITE},
        style="gnu",
    ),
    "xmllint": Form(
        READ,
        style="word",
        quirk="remote",
        values="--xpath",
        files="-o --output",
        when={"-o --output -output --shell -shell": WRITE, "--noout --schema --valid": CHECK},
    ),
    "sed|gsed": Form(
        READ,
        style="gnu",
        quirk="sed",
        text=1,
        text_unless="-e --expression -f --file",
        values="-e --expression -l",
        files="-f --file",
        attached="-i -I",
        when={"-i -I --in-place": WRITE},
    ),
    "awk|gawk|mawk|nawk": Form(
        READ,
        style="gnu",
        quirk="awk",
        text=1,
        text_unless="-f --file -e --source",
        values="-F -v -e --source --assign --field-separator -i --include",
        files="-f --file",
        when={
            "-i --include": WRITE,
            "-l --load -E --exec -o -p -d -D -W --pretty-print --profile --dump-variables"
            " --debug": UNKNOWN,
        },
    ),
    "find|gfind": Form(
        READ,
        style="word",
        starts="find",
        values=" ".join(sorted(names.FIND_VALUES)),
        files="-newer -fprint -fprint0 -fprintf -fls",
        when={"-delete -fprint -fprint0 -fprintf -fls": WRITE},
    ),
    "fd|fdfind": Form(
        READ,
        starts="fd",
        text=1,
        values="-e --extension -t --type -E --exclude -d --max-depth -S",
        hides="-x -X --exec --exec-batch",
    ),
    # Archives
    "tar|gtar|bsdtar": Form(
        WRITE,
        style="tar",
        quirk="remote",
        files="-f --file -T -X -C --directory -g --index-file",
        values="--exclude --strip-components -b -H -K -L -N -V",
        when={
            "-c -x -r -u -A --create --extract --get --append --update --delete --index-file -g "
            "--listed-incremental --volno-file": WRITE,
            "-t --list": READ,
        },
        switches="--checkpoint",
        hides="-I --use-compress-program --to-command --checkpoint-action -F --info-script "
        "--new-volume-script --rsh-command --rmt-command",
    ),
    "unzip": Form(
        WRITE,
        style="ordered",
        files="-d",
        values="-P -x -O -I",
        when={"-d -T --l --p --t --Z": WRITE, "-l -p -t -Z": READ},
    ),
    "gzip|gunzip|bzip2|bunzip2|xz|unxz|zstd|unzstd": Form(
        WRITE,
        values="-S --suffix",
        files="-o",
        when={"-o --rm --trace --train": WRITE, "-c --stdout -l --list -t --test": READ},
    ),
    "zip": Form(WRITE, hides="-TT --unzip-command"),
    # Writers
    "gio trash|remove": WRITE,
    "rm|rmdir|unlink|trash": Form(WRITE, style="gnu", switches="--recursive --force --dir"),
    "shred": Form(
        WRITE, style="gnu", values="-n --iterations -s --size", switches="--force --remove"
    ),
    "cp|mv|ln|install": Form(
        WRITE,
        style="gnu",
        files="-t --target-directory",
        values="-m --mode -S --suffix -o --owner -g --group",
        switches="--recursive --force --no-target-directory",
    ),
    "mkdir|mkfifo|mktemp": Form(WRITE, values="-m --mode"),
    "touch|truncate|fallocate": Form(WRITE, values="-d --date -t -s -l --size --length"),
    "chmod|chattr": Form(
        WRITE,
        style="gnu",
        switches="--recursive",
        text=1,
        text_if=r"[0-7]{1,4}|[ugoa]*[-+=][-+=,a-zX]*",
        text_unless="--reference -r -w -x",
    ),
    "chown|chgrp": Form(
        WRITE,
        style="gnu",
        switches="--recursive",
        files="--reference",
        text=1,
        text_unless="--reference",
    ),
    "tee": Form(READ, beyond=(0, WRITE)),
    "dd": Form(WRITE, embeds=True),
    "split": Form(
        WRITE, hides="--filter", style="gnu", values="-a -b -C -l -n -t --bytes --lines --number"
    ),
    "csplit": Form(WRITE, hides="--filter", style="gnu", values="-b -n -f --prefix"),
    "patch": Form(WRITE, files="-i -o", folder="-d", values="-p", when={"--dry-run": CHECK}),
    "apply_patch|applypatch": Form(WRITE, text=ALL),
    "sd": Form(WRITE, text=2, values="-f --flags -n"),
    "setfacl": Form(WRITE, values="-m --modify -x --remove"),
    "7z|7za|unrar|rename|sponge|dos2unix|unix2dos|strip|ed|convert|magick|ffmpeg": WRITE,
    "pandoc|ssh-keygen|ditto": WRITE,
    # More readers
    "envsubst|tput|pathchk|sha3sum|xxhsum|b3sum|basenc|col|colrm|lzcat|lz4cat": READ,
    "units": Form(READ, style="gnu", when={"-L --log -H --history": WRITE}),
    "ptx": Form(READ, beyond=(1, WRITE)),
    "mdls": Form(READ, style="word", when={"-plist -p": WRITE}),
    "hexyl|addr2line|pdffonts|csvlook|csvstat|csvcut|csvjson|wdiff|duf": READ,
    "sdiff": Form(READ, style="gnu", when={"-o --output": WRITE}, hides="--diff-program"),
    "bzgrep|zstdgrep|xzgrep|zipgrep|pcregrep": Form(READ, text=1),
    "pcre2grep": Form(READ, text=1, text_unless="-f --file", hides="-f --file", hides_if=r"\(\?C"),
    "llvm-nm|llvm-objdump|llvm-readelf|llvm-size|llvm-strings|llvm-cxxfilt": READ,
    "zdiff|zcmp|difft": READ,
    "identify": Form(READ, style="word", quirk="remote", when={"-write": WRITE}),
    "ffprobe|mediainfo": Form(
        READ, style="word", quirk="remote", when={"-o -report --LogFile": WRITE}
    ),
    "pdftotext|xsltproc|rimraf|mkdirp|cpio|lz4|brotli|objcopy|ranlib|mogrify|optipng|svgo"
    "|dot": WRITE,
    "7z|7za|unrar l|t": READ,
    "jar": Form(
        WRITE,
        style="tar",
        files="-f --file",
        when={"-c -x -u -i --create --extract --update": WRITE, "-t --list": READ},
        hides="-J",
    ),
    "xattr": Form(READ, when={"-w -d -c": WRITE}),
    "plutil": Form(
        WRITE,
        style="word",
        when={
            "-convert -insert -replace -remove -extract -create": WRITE,
            "-p": READ,
            "-lint": CHECK,
        },
    ),
    "pigz|unpigz|pbzip2|lzma|unlzma|compress|uncompress|unar|7zz|zopfli|upx"
    "|mac2unix|recode|fastmod|srgn|cwebp|pngquant|jpegoptim|gifsicle"
    "|rsvg-convert|inkscape|mmdc|plantuml|qpdf|pdftoppm|pdfunite|pdfseparate"
    "|wkhtmltopdf|sox|msgfmt|xgettext|msgmerge|trash-put": WRITE,
}
