"""The tests that do not run on Windows, by reason.

Each word is the start of a test's id below tests/, with `*` for any text and `?` for a space. A test
can also say `@pytest.mark.posix_only("why")`. One that starts a POSIX shell itself needs neither.
"""

POSIX_ONLY = {
    "the warm server needs fork": """
        runner/warm/ *[[-]python?client *[[-]shell?client
        runner/execution/test_surroundings.py::test_one_server_serves
        work/record/test_recording.py::test_the_step_of_a_harness_that_is_killed
    """,
    "without fork the harness waits for a hook's last work": """
        runner/execution/test_finishing.py::test_work_that_the_hook_started_ends_after
    """,
    "it forks": """
        runner/pipeline/test_failures.py::test_a_hook_that_forks
        work/entry_points/test_entry_points.py::test_a_fork_joins
        work/store/test_many_writers.py::test_32 work/store/test_many_writers.py::test_writers
    """,
    "it needs POSIX signals": """
        work/entry_points/test_run.py
        runner/pipeline/test_failures.py::*Segmentation runner/pipeline/test_failures.py::*Killed
        runner/pipeline/test_failures.py::*SIGSTOP
    """,
    "a worker's channel is a descriptor only there": """
        runner/pipeline/test_failures.py::*closerange
    """,
    "it drives a harness through a POSIX shell": "live/",
    "it runs the entries in a POSIX shell": """
        registry/translate/test_script_anchoring.py::test_an_entry_of
        registry/translate/test_script_anchoring.py::test_the_arguments_of
        registry/translate/test_script_anchoring.py::test_a_users_script
        registry/installer/test_git_life.py::TestDotfiles::test_a_repository_in_the_home
        registry/launcher/ cli/commands/test_protect.py::test_it_guards_each_harness
    """,
    "a script with `#!` stands in for a program": """
        runner/packs/test_fetching.py::test_once_it_is_there
        runner/packs/test_fetching.py::test_the_files_are_the_commits_bytes
        runner/packs/test_fetching.py::test_a_failed_fetch
        runner/packs/test_fetching.py::test_a_fetch_that_hangs
        runner/packs/test_fetching.py::test_parallel_first_events
        runner/packs/test_fetching.py::test_an_event_that_is_killed
        cli/commands/test_protect.py::test_only_the_projects_own_registry_runs
        registry/checks/test_probe.py::test_an_installed_runner_that_refuses
    """,
    "Windows cannot delete a process's current folder": """
        runner/execution/test_hook_files.py::test_a_hook_that_deletes_its_current_folder
        runner/execution/test_hook_files.py::test_a_hook_whose_folder_is_gone
    """,
    "there is no managed registry on Windows": """
        registry/installer/test_managed.py runner/policy/test_managed.py
    """,
    "it sets the time zone, or reads a table of mounts": """
        work/store/test_summaries.py::test_stats_agree work/store/test_summaries.py::test_a_network
    """,
    "it sets a resource limit": "work/entry_points/test_entry_points.py::test_a_full_disk",
    "the generator's fixtures are those of a POSIX host": "codegen/",
    "it needs a pseudo-terminal": "cli/commands/test_registry_commands.py::test_add_asks_at",
    "it needs a FIFO or /dev": """
        guards/test_hooks.py::test_a_module_that_is_a_fifo
        sdk/test_new_text.py::test_what_cannot_be_read_is_refused
    """,
}

NOT_UNDER_WINE = {
    "the test bed has no browser": """
        work/panel/test_approving.py work/panel/test_page.py work/panel/test_rules.py
        work/panel/test_timeline.py
    """,
    "the test bed has no Node": "sdk_ts/",
    "the test bed has no type checker": """
        sdk/test_typing.py work/entry_points/test_entry_points.py::test_types_survive
    """,
    "the test bed has neither Git Bash nor PowerShell, in which doctor tries an entry": """
        registry/checks/test_doctor.py registry/checks/test_probe.py
        cli/commands/test_doctor_failures.py
        cli/commands/test_registry_commands.py::test_the_whole_job
    """,
    "the test bed has no Git Bash, for a hook that is a shell script": """
        registry/translate/test_script_answers.py
        registry/translate/test_script_anchoring.py::test_a_wrapped_script_holds
        registry/translate/test_script_protocols.py::test_a_script_is_matched
        registry/translate/test_script_protocols.py::test_a_matcher_follows
        registry/translate/test_script_protocols.py::test_a_matcher_on_another_event
        registry/translate/test_script_protocols.py::test_a_copilot_script
        registry/translate/test_script_protocols.py::test_copilots
        registry/translate/test_script_protocols.py::test_a_cursor_script
        runner/pipeline/test_failures.py::test_a_program_on_the_generic_wire
        runner/pipeline/test_several_parts.py::test_a_claude_style_script
        runner/policy/test_approval.py::test_a_native_scripts_ask
        runner/execution/test_state.py::test_a_program_that_sends_no_mapping
        runner/execution/test_hook_files.py::test_no_warning_of_the_interpreter
    """,
}
