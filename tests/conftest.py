import contextlib

import hypothesis
import pytest
from django.db import connection

from game import rate_limits
from tests.support.daemons import PostgreSQL, Redis
from tests.support.programs import require_daemon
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
def postgresql():
    with require_daemon(PostgreSQL) as daemon:
        yield daemon


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if connection.vendor == "postgresql":
        connection.settings_dict["PORT"] = request.getfixturevalue("postgresql").port


@contextlib.contextmanager
def back_end(request):
    """A new server's environment: under tests.settings_scale, a database and a Redis to itself."""
    if connection.vendor != "postgresql":
        yield {}
        return
    database_url = request.getfixturevalue("postgresql").new_database()
    with require_daemon(Redis) as redis:
        yield {"DATABASE_URL": database_url, "REDIS_URL": redis.url}


@pytest.fixture(scope="session")
def shared_server(request, tmp_path_factory):
    with back_end(request) as environment:
        server = Server(tmp_path_factory.mktemp("server"), **environment)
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
def own_server(request, tmp_path):
    """Starts a real server that the test may configure, fill or kill."""
    servers = []

    def start(*command, **environment):
        environment = {**back_ends.enter_context(back_end(request)), **environment}
        servers.append(Server(tmp_path / f"server-{len(servers)}", *command, **environment))
        return servers[-1].start()

    with contextlib.ExitStack() as back_ends:
        yield start
        for server in servers:
            server.close()
