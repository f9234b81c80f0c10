import pytest

from live.rig import common


@pytest.fixture(autouse=True)
def shared_server(request, shared_runtime, monkeypatch):
    """One warm server for all runs: starting one costs more than starting most harnesses."""
    if "etc" not in request.fixturenames:  # a server keeps to its own mount namespace
        monkeypatch.setitem(common.EVERY_RUN, "XDG_RUNTIME_DIR", str(shared_runtime))
