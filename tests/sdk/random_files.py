"""Random files, globs and patches, for the differential tests."""

NAMES = ["a", "b", "ab", "ba", "A", ".a", "a.b", "b.b", "1", "a b", "!a", "a-", "]", "#a"]
PIECES = [*"aab.1A*??", "*", "[ab]", "[!a]", "[^b]", "[a-b]", "[]a]", "[a-]", "[[:upper:]]", "\\a"]
LINES = ["a", "b", "c", "d", "", "  a", "b  ", "\tc", "e \u2014 \u201cf\u201d", 'e - "f"']


def make_tree(rng, top):
    """Make files under `top`. Returns them and their folders, as paths from `top`."""
    paths = set()
    for _ in range(60):
        path = top.joinpath(*rng.choices(NAMES, k=rng.randint(1, 4)))
        if not path.exists() and not any(each.is_file() for each in path.parents):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
            paths |= {path, *(each for each in path.parents if top in each.parents)}
    return sorted(str(each.relative_to(top)) for each in paths)


def _name(rng):
    name = "".join(rng.choices(PIECES, k=rng.randint(1, 3)))
    return "*" if not name.strip(".") or "**" in name else name


def _line(rng):
    odd = ["**", "**", "***", "*", "a b", "\\!a", "\\#a", "#a", "a", "b"]
    names = [rng.choice([_name(rng), rng.choice(odd)]) for _ in range(rng.randint(1, 3))]
    start, end = rng.choice(["", "", "", "/"]), rng.choice(["", "", "", "/", " "])
    return rng.choice(["", "", "!"]) + start + "/".join(names) + end


def gitignore(rng):
    return [_line(rng) for _ in range(rng.randint(1, 4))]


def glob(rng):
    return "/".join(_name(rng) for _ in range(rng.randint(1, 3)))


def make_update(rng, path):
    """Make a file, and return a patch that probably fits it."""
    lines = rng.choices(LINES, k=rng.randint(0, 9))
    ends = rng.choice([["\n"], ["\n"], ["\r\n"], ["\n", "\r\n"]])
    text = "".join(line + rng.choice(ends) for line in lines)
    text = rng.choice(["", "", "", "\ufeff"]) + rng.choice([text, text, text.rstrip("\r\n")])
    path.write_bytes(text.encode())
    body = [f"*** Update File: {path}", *[f"*** Move to: {path}-moved"] * (rng.random() < 0.1)]
    at = 0
    for number in range(rng.randint(1, 3)):
        at += rng.randint(0, 2)
        anchor = lines[at - 1].strip() if 0 < at <= len(lines) and rng.random() < 0.3 else ""
        body.append(f"@@ {anchor}".strip())
        old = lines[at : at + rng.randint(0, 3)]
        at += len(old)
        written = [rng.choice([line, line, line.strip()]) for line in old]
        # Of two equal lines, a TextEdit does not say which one is kept, so they fare alike.
        marks = {line: rng.choice(" -") for line in written} | {"": " "}
        chunk = [marks[line] + line for line in written]
        for added in rng.choices([f"new {number}", f"  more {number}"], k=rng.randint(not old, 2)):
            chunk.insert(rng.randint(0, len(chunk)), f"+{added}")
        body += chunk + [" "] * (rng.random() < 0.1)
        body += ["*** End of File"] * (at >= len(lines) and rng.random() < 0.3)
    return "\n".join(["*** Begin Patch", *body, "*** End Patch", ""])
