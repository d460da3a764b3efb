import hypothesis
import pytest

from game import rate_limits
from tests.support.server import Server

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    rate_limits.storage.reset()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    yield server.start()
    server.close()


@pytest.fixture
def server(shared_server):
    """A real server that other tests use too. Nothing that a test does may make it log a fault."""
    logged = len(shared_server.log)
    yield shared_server
    shared_server.close_visitors()
    assert "Traceback" not in shared_server.log[logged:]


@pytest.fixture
def own_server(tmp_path):
    """Starts a real server that the test may configure, fill or kill."""
    servers = []

    def start(*command, **environment):
        servers.append(Server(tmp_path / f"server-{len(servers)}", *command, **environment))
        return servers[-1].start()

    yield start
    for server in servers:
        server.close()
