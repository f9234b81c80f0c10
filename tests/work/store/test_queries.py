"""Every mix of filters finds what a plain pass over the steps would."""

import itertools
import random

import pytest

from hook_bridge_work import Ledger
from watching import a_result, a_step, save

VALUES = {
    "project": ["/a", "/b"],
    "session": ["1" * 32, "2" * 32],
    "status": ["complete", "denied"],
    "harness": ["codex", ""],
    "role": ["QA", "Developer"],
    "work_class": ["qa", "unknown"],
}


def test_filters_agree_with_a_plain_pass():
    chance = random.Random(0)
    steps = [
        a_step(started=at, **{name: chance.choice(values) for name, values in VALUES.items()})
        for at in chance.sample(range(300), 300)
    ]
    save(*(each.model_copy(update={"status": "active"}) for each in steps), *steps)
    steps.sort(key=lambda each: -each.started)
    with Ledger() as ledger:
        for chosen in itertools.product(*([None, values[1]] for values in VALUES.values())):
            filters = dict(zip(VALUES, chosen, strict=True))
            wanted = [
                s for s in steps if all(v in (None, getattr(s, k)) for k, v in filters.items())
            ]
            assert ledger.steps(**filters) == wanted
            assert (
                ledger.steps(limit=3, before=200, **filters)
                == [s for s in wanted if s.started < 200][:3]
            )
        assert ledger.facets()["role"] == ["Developer", "QA"]
        with pytest.raises(TypeError, match="no such filter: klass"):
            ledger.steps(klass="qa")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("MAKE", ["make 100%"]),
        ("%", ["make 100%"]),
        ("_", ["path"]),
        ('"no" \\', ["reason"]),
        ("guard.py", ["reason"]),
        ("seconds", []),  # the name of a field
        ("\udcff", []),
    ],
)
def test_text_is_found_as_it_is_written(text, found):
    save(
        a_step("make 100%"),
        a_step("path", paths=["/a_b"]),
        a_step("reason", hooks=[a_result(reason='say "no" \\ ok')]),
    )
    with Ledger() as ledger:
        for more in ({}, {"status": "complete"}):
            assert [each.command for each in ledger.steps(text=text, **more)] == found
