import re

import pytest

from tests.support.daemons import is_listening
from tests.support.programs import ROOT
from tests.support.server import MANAGE, Server


@pytest.mark.parametrize(
    ("variable", "value"),
    [("DATABASE_URL", "mysql://db/x"), ("REDIS_URL", "nonsense"), ("HANOI_TRUSTED_PROXIES", "*")],
)
def test_a_bad_value_gets_one_line_that_names_its_variable(tmp_path, variable, value):
    ran = Server(tmp_path).manage("check", **{variable: value})
    assert ran.returncode == 1
    assert re.fullmatch(f"{variable} .*\n", ran.stderr)


def test_every_variable_is_documented():
    settings = (ROOT / "hanoi_site" / "settings.py").read_text()
    read = set(re.findall(r'env\.\w+\(\s*"(\w+)"', settings))
    documented = set(re.findall(r"`(\w+)`", (ROOT / "docs" / "operating.md").read_text()))
    assert "DATABASE_URL" in read
    assert read - documented == set()


def test_serve_listens_only_on_the_address_it_is_given(own_server):
    server = own_server((*MANAGE, "serve", "--bind", "127.0.0.2"))
    answer = server.visitor().http.get(
        f"http://127.0.0.2:{server.port}/healthz", headers={"Host": "localhost"}
    )
    assert answer.status_code == 200
    assert not is_listening(server.port)
