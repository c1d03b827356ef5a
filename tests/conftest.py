import os
from pathlib import Path

import pytest
from hypothesis import settings

# No deadline: the first example may wait for the compiler.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of public data sets, which the project does not distribute."""
    if not (folder := os.environ.get("NETGROW_DATA")):
        pytest.skip("NETGROW_DATA does not name a folder of the public data sets")
    return Path(folder)
