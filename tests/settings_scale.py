"""The second back end, PostgreSQL and Redis: pytest --ds tests.settings_scale"""

from hanoi_site import configuration
from tests.settings import *  # noqa: F403

# No server has this port. conftest.py starts one and fills in its own.
DATABASES = {"default": configuration.postgresql("postgresql://hanoi@127.0.0.1:1/postgres")}
