import os
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from socroles_core import View, analyze, simulate

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")

os.environ.setdefault("OMP_NUM_THREADS", "1")  # two test processes share the cores, and a model's threads would spin

SHARED = Path(__file__).parents[2] / "shared"
INPUTS = Path(__file__).with_name("inputs")
SLOW_FIXTURES = {"shared", "browser", "postgres", "mariadb", "dask_cluster"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever needs real exports, a browser or a server is slow, and need not say so."""
    for item in items:
        if not SLOW_FIXTURES.isdisjoint(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test touches the communities that the user has saved."""
    monkeypatch.setenv("SOCROLES_HOME", str(folder := tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("XDG_CACHE_HOME", f"{folder}-cache")
    return folder


@pytest.fixture(scope="session")
def shared():
    """Real exports, kept beside the project because they may not be passed on."""
    if not (SHARED / "data").is_dir():
        if SHARED.is_dir() and os.environ.get("SOCROLES_FULL_TESTS"):
            pytest.fail(f"{SHARED} holds no data folder")
        pytest.skip("no shared folder beside the project")
    return SHARED


@pytest.fixture(scope="session")
def simulation():
    return simulate()


@pytest.fixture(scope="session")
def sample(simulation):
    return View(simulation.community())


@pytest.fixture(scope="session")
def real(shared):
    """Opens a real export by its path under data/, once."""
    return cache(lambda path: analyze(shared / "data" / path))
