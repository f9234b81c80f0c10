"""The tests that do not run on Windows, by reason.

Each word is the start of a test's id below tests/, and may hold a `*`. A single test can also say
`@pytest.mark.posix_only("why")`.
"""

POSIX_ONLY = {
    "the warm server needs fork": "runner/warm/ *[[]python?client *-python?client *shell?client",
    "it drives a harness through a POSIX shell": "live/",
    "it runs the entries in a POSIX shell": "registry/launcher/",
    "it sends POSIX signals": "work/entry_points/test_run.py",
    "there is no managed registry on Windows": """
        registry/installer/test_managed.py runner/policy/test_managed.py
    """,
}

NOT_UNDER_WINE = {
    "the test bed has no browser": """
        work/panel/test_approving.py work/panel/test_page.py work/panel/test_rules.py
        work/panel/test_timeline.py
    """,
}
