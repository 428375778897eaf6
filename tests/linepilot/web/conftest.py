import pytest

from fixtures.page import served


@pytest.fixture(scope="session")
def address():
    """Of one server for all the tests that leave it running."""
    with served() as server:
        yield server.address
