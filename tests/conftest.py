import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

import simsearch
from simsearch import _core

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    """Keep the tests away from the user's cache and installed languages."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SIMSEARCH_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def en(private_home):
    return simsearch.load("en")


@pytest.fixture(params=["portable", "sse4", "avx2", "avx512"])
def vectors(request, monkeypatch):
    """Suggesters made during the test run on this instruction set."""
    if request.param not in _core.PATHS:
        pytest.skip(f"this processor has no {request.param}")
    monkeypatch.setenv("SIMSEARCH_VECTORS", request.param)
    return request.param


@pytest.fixture
def command(tmp_path):
    """Run the simsearch command in an empty folder."""

    def run(*arguments, stdin=b"", **environment):
        done = subprocess.run(
            [sys.executable, "-m", "simsearch", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | environment,
        )
        assert b"Traceback" not in done.stderr
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run
