"""Matches paths against patterns in gitignore's syntax, for `touches`."""

import os
import re
from collections.abc import Iterable
from functools import lru_cache

from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern


def any_match(globs: Iterable[str], paths: Iterable[str], root: str) -> bool:
    """Whether any of the absolute `paths` matches. A later glob with `!` takes a match back."""
    patterns = [_compiled(each) for each in globs]
    for path in paths:
        relative, is_matched = os.path.relpath(path, root), False
        for pattern, includes in patterns:
            if pattern.search(relative):
                is_matched = includes
        if is_matched:
            return True
    return False


@lru_cache(maxsize=4096)
def _compiled(glob: str) -> tuple[re.Pattern[str], bool]:
    pattern, includes = GitIgnoreSpecPattern.pattern_to_regex(glob)
    return re.compile(pattern or "(?!)", re.IGNORECASE), bool(includes)
