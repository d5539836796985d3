import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep settings, recovery copies, earlier saves and gear packs out of the real user's folders."""
    folder = tmp_path / "gaoler-home"
    monkeypatch.setenv("GAOLER_HOME", str(folder))
    return folder
