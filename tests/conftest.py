import os

import pytest
from hypothesis import settings

from spellforge.systems.registry import BUILT_IN, SystemSource
from tests.own_systems import LANTERNWORK
from tests.playing import Table
from tests.toy.candles import Candles

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own folders."""
    monkeypatch.setenv("SPELLFORGE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def table(tmp_path):
    """A new, empty campaign, with short ways to play in it."""
    table = Table(tmp_path / "test.spellforge")
    yield table
    table.campaign.close()


@pytest.fixture
def candles():
    """The toy system, given its line in the registry."""
    BUILT_IN.append(SystemSource("candles", "Candles", Candles))
    yield
    BUILT_IN.pop()


@pytest.fixture
def lanternwork():
    """A system made from data, registered as if it shipped, for the tests that play every system."""
    from spellforge.systems.from_data.system import DataSystem

    BUILT_IN.append(SystemSource("lanternwork", "Lanternwork", lambda *rules: DataSystem(LANTERNWORK, *rules)))
    yield
    BUILT_IN.pop()
