import os

import pytest
from hypothesis import HealthCheck, settings

# Seeded and quick, with no deadline that a busy machine would miss.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

os.environ["LANGUAGE"] = "en"


@pytest.fixture(autouse=True, scope="session")
def own_folders(tmp_path_factory):
    """No test reads or writes the tables of whoever runs it."""
    folder = tmp_path_factory.mktemp("user")
    os.environ.pop("PARAVENT_DB", None)
    os.environ.update(XDG_DATA_HOME=str(folder / "data"), XDG_STATE_HOME=str(folder / "state"))
    os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = str(folder / "data")  # the same, on Windows
