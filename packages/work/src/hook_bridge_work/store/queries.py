"""The SQL that finds steps, so that a rare value is found as fast as a common one."""

import json
import re
from typing import TypedDict

from hook_bridge_work.store.database import FACETS


class Filters(TypedDict, total=False):
    """A step must pass each filter that is not None."""

    project: str | None
    session: str | None
    status: str | None
    harness: str | None
    role: str | None
    work_class: str | None
    text: str | None
    """This text is looked for in names, commands, paths, errors, and hooks' names and answers."""
    before: float | None


def newest_steps(filters: Filters, limit: int | None) -> tuple[str, dict[str, object]]:
    """Clauses for `Database.select`, and their values."""
    values = {
        name: value.encode(errors="replace").decode() if isinstance(value, str) else value
        for name, value in filters.items()
        if value is not None
    }
    values["limit"] = -1 if limit is None else limit
    facets = [name for name in FACETS if name in values]
    tests = ["started < :before"] if "before" in values else []
    if text := values.get("text"):
        tests.append(_HAS_TEXT)
        values["text"] = _anywhere(str(text))
        values["json"] = _anywhere(json.dumps(text, ensure_ascii=False)[1:-1])
    newest = "ORDER BY started DESC LIMIT :limit"
    if "session" in values or facets in ([], ["project"]):
        index = "session" if "session" in values else "project" if facets else "time"
        tests[:0] = [f"{name} = :{name}" for name in ("session", *facets) if name in values]
        return f"INDEXED BY steps_by_{index} WHERE {' AND '.join(tests) or 1} {newest}", values
    # SQLite leaves each mix at its first step that is too old to be among the newest.
    tests[:0] = [f"mixes.{name} = :{name}" for name in facets]
    rows = f"""SELECT steps.rowid FROM mixes CROSS JOIN steps INDEXED BY steps_by_mix
        USING ({", ".join(FACETS)}) WHERE {" AND ".join(tests)} {newest}"""
    return f"NOT INDEXED WHERE rowid IN ({rows}) ORDER BY started DESC", values


def _anywhere(text: str) -> str:
    return "%" + re.sub(r"[\\%_]", r"\\\g<0>", text) + "%"


# The test on the whole of `hooks` is quick, but would also find the names of fields.
_HAS_TEXT = r"""(command LIKE :text ESCAPE '\' OR name LIKE :text ESCAPE '\'
    OR paths LIKE :json ESCAPE '\' OR error LIKE :text ESCAPE '\'
    OR hooks LIKE :json ESCAPE '\' AND EXISTS (SELECT 1 FROM json_tree(hooks)
        WHERE key IN ('hook', 'reason', 'error') AND atom LIKE :text ESCAPE '\'))"""


def hook_results(of_one_project: bool) -> str:
    """What each hook said in the newest `:limit` steps that began after `:since`, oldest first."""
    within = "project = :project AND" if of_one_project else ""
    return f"""SELECT step.id, heartbeat AS at, harness, kind,
        json_extract(value, '$.hook') AS hook, json_extract(value, '$.event') AS event,
        json_extract(value, '$.error') AS error
        FROM (SELECT id, started, heartbeat, harness, kind, hooks FROM steps
            WHERE {within} started > :since ORDER BY started DESC LIMIT :limit) AS step,
        json_each(hooks) ORDER BY started"""


# When the newest session of a harness began, of those that have ended a turn.
NEWEST_WHOLE_SESSION = """SELECT max(started) FROM sessions WHERE heartbeat > :since
    AND turn_ended > 0 AND harness != '' AND project = ifnull(:project, project)"""
