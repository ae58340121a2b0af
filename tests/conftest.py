from pathlib import Path

import matplotlib as mpl
import pytest
from hypothesis import HealthCheck, settings
from matplotlib import pyplot as plt

import crokistats as cs

mpl.use("agg")
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def me():
    return cs.Player.level("competitive")


@pytest.fixture
def real_open_twenties():
    path = Path(__file__).parents[2] / "shared" / "real" / "open-twenties.csv"
    if not path.exists():
        pytest.skip("the real open-20 records are not part of the repository, and are not beside it in ../shared/real")
    return path


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")
