import pytest

import netgrow as ng


@pytest.fixture
def read(tmp_path):
    """Read text or bytes as an edge file, and ``nodes`` as its node times."""

    def read(content, *, name="edges.csv", nodes=None, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        if nodes is not None:
            options["node_times"] = tmp_path / "nodes.csv"
            options["node_times"].write_bytes(nodes.encode())
        return ng.read(path, **options)

    return read
