"""What is not understood, what is no read, and input at the limits. No command here is run."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hook_bridge import BoundaryError, shell, tool_before, wire


def cases(text):
    return pytest.mark.parametrize(
        "command", [each.strip().replace("⏎", "\n") for each in text.strip().splitlines()]
    )


@cases(r"""
    $x a
    /bin/l? a
    a[1 + 2]=b x
    git $verb -f
    git -C $d status
    echo push | xargs git
    xargs env
    xargs sh -c
    xargs -I{} sh -c 'echo {}'
    find . -exec {} \;
    find . -exec sh -c 'echo {}' \;
    find . $actions
    eval "$x"
    bash -c "echo $x"
    bash <<E⏎echo $x⏎E
    echo x | sh
    echo x | sudo -s
    bash <<E <f⏎ls⏎E
    bash <(y)
    . /dev/stdin
    bash +c x
    bash -n +n -c x
    bash -O expand_aliases -c ls
    sh -c '((x))'
    sh -c 'echo &>/dev/null x'
    pwsh -c "$x"
    sudo --new-flag a x
    newwrapper --quiet git push -f
    hatch run rm -r a
    nodemon --exec x
    env -S 'x a'
    alias ls=x
    hash -p /x ls
    cd() { :; }
    set -k
    trap "$x" EXIT
    coproc name { x; }
    time\⏎out 5 x
    echo "$\⏎(x)"
    echo "${a:-'$(x)'}"
    echo ${a:-<(x)}
    echo ${ x; }
    echo ${a@P}
    a='b[$(x)]'; echo $((a))
    a=$(cat f); [[ $a -eq 1 ]]
    read a; echo ${b[a]}
    read a; echo ${b:a}
    read a; echo ${!a}
    read a; b=a; ((b))
    [[ 'a[$(x)]' -eq 1 ]]
    test -v 'a[$(x)]'
    printf -v 'a[$(x)]' b
    declare -a a='($(x))'
    declare -n a=b
    echo >&'$(x)'
    echo $(cat <<E⏎E)⏎x
    PS4='$(x)'; set -x; ls
    BASH_ENV=f bash -c ls
    GIT_PAGER=x git log
    export GIT_EXTERNAL_DIFF=x; git diff
    env LD_PRELOAD=./a.so ls
    git -c alias.a='!x' a
    git -c core.fsmonitor=x status
    git rebase -x x main
    git submodule foreach x
    git grep -Ox a
    rg --pre x a
    sort --compress-p=x a
    tar tf a -I x
    sed 'e x' a
    sed 's/a/x/ e' a
    sed -n -e p -e 's/[/]/x/e' a
    sed "$script" a
    awk 'BEGIN { system("x") }'
    awk 'BEGIN { "x" | getline }'
    awk '{ print | "x" }'
    awk '{ if (1) /"/; print | "x" } # "'
    awk '/[/]"/; { print | "x" } #"'
    echo 'open
    if ls; then
    ls )
    ls && && ls
""")
def test_is_not_understood(command):
    assert not shell(command).is_understood
    assert not shell(command).is_read_only


@cases(r"""
    ls >&f
    ls 3<>f
    ls >|f
    ls >/dev/fd/3
    ls >"$f"
    { ls; } >f
    [[ a ]] >f
    >f
    a=1 >f
    cat </dev/tcp/example.com/80
    ./cat a
    /tmp/ls
    npx cat a
    uv run ls
    ls() { ls | ls; }; ls
    PATH=.; ls
    for PATH in .; do ls; done
    read PATH; ls
    printf -v PATH .; ls
    ((PATH=1)); ls
    : ${GIT_DIR:=x}; git status
    export SOME_SETTING=1; ls
    RIPGREP_CONFIG_PATH=f rg a
    sed -n 'w f' a
    sed 's/a/b/w f' a
    sed --in-pl p a
    sed p a -ni
    sed -f script a
    sed $'-\x69' p a
    sed -{n,i} p a
    f=-i; sed p $f a
    f=i; sed -$f p a
    for f in a -i; do sed p "$f" b; done
    f=a; while :; do sed p $f b; f=-i; done
    sed p "$(echo -i)" a
    sed p "$(git merge-base a b)-i" a
    sed p $(git rev-parse -i) a
    echo -i | xargs sed p a
    ls -l | xargs sort
    find . -printf -o | xargs sort
    ls | xargs -a list sort
    awk '{ print > "f" }'
    awk '{ printf("a") >> "f" }'
    awk '{ print 1,⏎ 2 > "f" }'
    awk -i inplace 1 a
    awk -f script
    sort -uo f a
    sort --out=f a
    uniq *.txt
    find . -exec uniq {} +
    find . -print -delete
    find -- . -delete
    find . -fprint f
    find "$d"
    tee f
    time -o f ls
    date 01010000
    date -s now
    sysctl a=1
    hostname new
    tar tf host:a
    unzip a.zip b -l
    git diff --output=f
    git log "$range"
    git branch --list --no-list a
    git branch -l -D a
    git clean -e -n -f
    git clean -e $none -n -f
    git clean -n --no-dry-run -f
    git clean -f -- -n
    git remote show origin
    git stash -- list
    git notes --ref list add
    awk '{ print a ? /;/ : 1 > f }'
    git --new-flag push status
    git reflog expire --all
    pip list --outdated
    pip list --log f
    python -m ls
    python -m pip list $more
    python script.py --version
    newtool --version
    yarn cat a
    docker -H host ps
    arch -arm64 rm a
    nvidia-smi --power-limit=100
    ffprobe https://example.com/a.mp4
    cargo tree
    vagrant status
    ast-grep -p a -r b -U
    jj log
    go env -w A=b
    go list -toolexec x
""")
def test_is_no_read(command):
    assert not shell(command).is_read_only


@cases(r"""
    i=0; while [ "$i" -lt 3 ]; do i=$((i + 1)); done
    for ((i = 0; i < 3; i++)); do echo "${i}" "${v:-a}" "${v:1:2}" "${#v}"; done
    n=$(wc -l <f); echo $((n / 2))
    a=(1 2); echo "${a[@]}" "${a[0]}"
    printf '%s\n' "$v"
    cat "$f" $(ls)
    ls > >(cat) 2>&- 3>/dev/null
    PAGER=cat git -c core.quotepath=off log --format="$f"
    sed 's/[^/]*$//; /a/,+2{s|w|e|g;p}; y/ab/cd/' f
    awk '$1 > 2 && ($2 > 1 || /a|b/) { print "a > b | c", ($1 > 2) }' f
    grep -i system f | awk '/system/'
""")
def test_is_a_read(command):
    assert shell(command).is_read_only


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("echo $(", ")"),
        ('echo "$(', ')"'),
        ("( ", " )"),
        ("{ ", "; }"),
        ("if a; then ", "; fi"),
        ("cat <(", ")"),
        ("a | ", ""),
    ],
)
def test_the_bottom_of_deep_nesting_is_found(opening, closing):
    tool = shell(opening * 5000 + "x" + closing * 5000)
    assert tool.runs("x")
    assert tool.is_understood


@pytest.mark.parametrize("delimiter", ["E", "'E'"])
def test_a_large_heredoc_is_data(delimiter):
    tool = shell(f"cat <<{delimiter}\n" + "rm $a ${b} it's\n" * 70_000 + "E\nx")
    assert [each.program for each in tool.commands] == ["cat", "x"]
    assert tool.is_understood


@pytest.mark.parametrize(
    "command",
    [
        "sudo " * 5000 + "x",
        "eval " * 5000 + "x",
        "ls; " * 40_000 + "x",
        "{a,b}" * 100,
        "{ " * 3000 + "ls; " + "} <a; ls; " * 3000,
        "{ " + "ls; " * 5000 + "} <" + "a" * 4000,
        "cd aaaaaaaa; " * 9000,
        "$((" * 100 + "x" + ") )" * 100,
        "ls && && " * 9000,
    ],
    ids=range(9),
)
def test_past_the_limits_it_says_so_and_the_wire_stays_small(command):
    assert not shell(command).is_understood
    with suppress(BoundaryError):
        assert len(json.dumps(wire.encode_context(tool_before(shell(command))))) < 12_000_000


@pytest.mark.parametrize(
    "ask",
    [
        lambda tool: tool.paths,
        lambda tool: tool.commands,
        lambda tool: tool.redirections,
        lambda tool: tool.runs("cat"),
        lambda tool: wire.encode_context(tool_before(tool)),
    ],
    ids=["paths", "commands", "redirections", "runs", "wire"],
)
def test_past_the_limits_a_hook_fails_and_gets_no_part_of_a_list(ask):
    tool = shell("cat .env\n" + 'echo "a b" c\n' * 13_000)
    assert (tool.is_understood, tool.is_read_only) == (False, False)
    with pytest.raises(BoundaryError, match="Split it"):
        ask(tool)


FRAGMENTS = [
    *"\n\t \\'\"`$(){}[];&|<>#=!~*,-\0\ud800é", "$(", "${", "((", "))", "<<", "<<E", "E", "$'", "..", ";;", "[[ ", " ]]",
    "a", "1", "if ", "then ", "fi", "for ", " in ", "do ", "done", "case ", "esac", "function ", "time ", "cd ", "sh -c ",
    "sudo ", "xargs ", "-I", "find ", " -exec ", "sed ", "awk ", "git ", "export ", "tar ", "npm run ", "python -m ", "trap ",
]  # fmt: skip


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join))
def test_any_text_gets_an_answer(command):
    sent = wire.encode_context(tool_before(shell(command)))["tool"]
    assert sent["is_understood"] or not sent["is_read_only"]
    assert all(path.startswith("/") for path in sent["paths"])


@pytest.mark.parametrize(
    ("command", "programs", "deletes"),
    [
        ("parallel -j 4 rm ::: a b", "parallel rm", ["/project/a", "/project/b"]),
        ("parallel -I % 'rm %/x' ::: a", "parallel rm", ["/project/a/x"]),
        ("find a -name '*.o' | parallel rm", "find parallel rm", ["/project/a/**/*.o"]),
        ("parallel rm :::: list", "parallel rm", []),
        ("parallel 'x {}; y' ::: a", "parallel x y", []),
        ("parallel ::: x 'rm a'", "parallel x rm", ["/project/a"]),
        ("parallel --dry-run rm ::: a", "parallel", []),
        ("parallel -S host rm ::: a", "parallel", []),
        ("echo 'rm a' | at now + 1 hour", "echo at rm", ["/project/a"]),
        ("batch <<< 'x; y'", "batch x y", []),
        ("at -f job noon", "at", []),
    ],
)
def test_parallel_and_at_show_what_they_plainly_start_and_stay_in_doubt(command, programs, deletes):
    tool = tool_before(shell(command)).tool
    assert [each.program for each in tool.commands] == programs.split()
    assert list(tool.deletes) == deletes
    assert not tool.is_understood
    assert not tool.is_read_only
