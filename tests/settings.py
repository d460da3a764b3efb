"""The site's settings, kept away from the data and the environment of whoever runs the tests."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith("HANOI_") or name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[name]
os.environ["HANOI_DATA_DIR"] = tempfile.mkdtemp(prefix="hanoi-tests-")
atexit.register(shutil.rmtree, os.environ["HANOI_DATA_DIR"], ignore_errors=True)

from hanoi_site.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each test client lists every static file before its first request.
SERVESTATIC_AUTOREFRESH = True
