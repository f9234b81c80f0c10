"""Imports what a server shares with its forks, and notes the settings that are then fixed."""

import gc
import os
import site
import sys
from importlib import import_module
from pkgutil import walk_packages

from hook_bridge_runner.warm import caller_match
from hook_bridge_runner.warm.freshness import Freshness

# Standard modules that hooks often import. None of them keeps anything of a caller's at import.
_STANDARD = """asyncio concurrent.futures.thread dataclasses datetime fnmatch glob hashlib json
logging pathlib re shlex shutil subprocess tempfile textwrap urllib.parse""".split()  # noqa: SIM905


class Preloaded:
    def __init__(self, runner: str) -> None:
        self.confinement = caller_match.Process(os.getpid()).confinement
        self._interpreter = caller_match.of_interpreter(dict(os.environb))
        # Installing anything changes a site folder. Look first, in case an install is running.
        folders = [*site.getsitepackages(), site.getusersitepackages(), "/etc/localtime"]
        self.freshness = Freshness([runner, sys.executable, __file__, *folders])
        _import_all()
        ours = [each for name, each in sys.modules.items() if name.startswith("hook_bridge")]
        self.freshness.add_modules([each.__file__ for each in ours if each.__file__])

    def suits(self, environment: dict[bytes, bytes]) -> bool:
        return caller_match.of_interpreter(environment) == self._interpreter


def _import_all() -> None:
    import hook_bridge
    import hook_bridge_guards
    from hook_bridge._bases import Model
    from hook_bridge_guards import regex
    from hook_bridge_runner import _generated
    from hook_bridge_runner.pipeline import observers
    from hook_bridge_runner.system.stored_model import StoredModel

    packages = hook_bridge, hook_bridge_guards, _generated
    ours = [each.name for p in packages for each in walk_packages(p.__path__, f"{p.__name__}.")]
    for name in (
        *_STANDARD,
        *ours,
        "hook_bridge_runner.execution.worker_main",
        "hook_bridge_runner.pipeline.judge_event",
        "hook_bridge_runner.policy.team_rules",
        "hook_bridge_runner.execution.early_imports",
        "hook_bridge_runner.warm.handler",
        "hook_bridge_runner.warm.keeper",
    ):
        import_module(name)
    regex.compile_all()
    observers.load()
    models: list[type[Model | StoredModel]] = [Model, StoredModel]
    for model in models:
        models += model.__subclasses__()
        if model.__pydantic_fields__:
            model.model_rebuild()
    gc.collect()
