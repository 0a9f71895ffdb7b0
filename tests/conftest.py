import pytest

from tests.serving import Server


@pytest.fixture(scope="session")
def warm_engine():
    """Compiles once, so that each server started afterwards finds the engine on disk."""
    from stortok.engine.availability import is_available
    from stortok.engine.warmup import wait_until_warm

    if not is_available():
        pytest.skip("Numba is not installed")
    assert wait_until_warm()


@pytest.fixture(scope="session")
def server(tmp_path_factory, warm_engine):
    patient = ("--limit", "gone_seconds=1", "--limit", "stall_seconds=2")
    with Server(tmp_path_factory.mktemp("server"), *patient) as running:
        yield running
