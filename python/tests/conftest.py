import os
import runpy
import signal

import pytest
from support import ROOT, socket_uses

# `datasets` reads this once, when the first test module imports it.
os.environ["HF_HUB_OFFLINE"] = "1"

# Children would inherit an "ignore" from a shell's `&`. A handler is not inherited.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def loopback_only(tmp_path_factory):
    """No process of the tests may use another address, even if it swallows the refusal."""
    guard, log = ROOT / "python/tests/loopback_only", tmp_path_factory.mktemp("sockets") / "log"
    log.touch()
    os.environ["SUDOLANE_SOCKET_LOG"] = str(log)
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(guard), os.environ.get("PYTHONPATH")]))
    loopback = runpy.run_path(guard / "sitecustomize.py")["LOOPBACK"]
    yield
    assert {host for _, _, host in socket_uses()} <= set(map(repr, loopback))


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
