import contextlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.daemons import Redis
from tests.support.programs import require_daemon
from tests.support.server import Server


class Site:
    """Two server processes that share one database and one Redis."""

    def __init__(self, folder, database_url, redis):
        self.redis = redis
        shared = {
            "DATABASE_URL": database_url,
            "REDIS_URL": redis.url,
            "HANOI_SECRET_KEY": "s" * 50,
        }
        self.servers = self.one, self.other = [Server(folder / name, **shared) for name in "ab"]

    def switch(self, player, server):
        """The same browser, sent to this process."""
        visitor = server.visitor()
        visitor.http.cookies, visitor.id = player.http.cookies, player.id
        return visitor

    def assert_no_faults(self):
        for server in self.servers:
            assert "Traceback" not in server.log


@contextlib.contextmanager
def running_site(folder, postgresql):
    with require_daemon(Redis) as redis:
        site = Site(folder, postgresql.new_database(), redis)
        try:
            # Together, so that both find the database empty and want to migrate it.
            with ThreadPoolExecutor() as threads:
                list(threads.map(Server.start, site.servers))
            yield site
        finally:
            for server in site.servers:
                server.close()


@pytest.fixture(scope="package")
def shared_site(tmp_path_factory, postgresql):
    with running_site(tmp_path_factory.mktemp("site"), postgresql) as site:
        yield site


@pytest.fixture
def site(shared_site):
    """A site that other tests use too. What a test stops, it starts again."""
    yield shared_site
    for server in shared_site.servers:
        server.close_visitors()
    shared_site.assert_no_faults()
