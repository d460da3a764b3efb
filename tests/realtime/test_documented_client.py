import re

from tests.support.programs import ROOT


def test_the_client_in_the_docs_plays_a_run(server, capsys):
    page = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
    (program,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(program.replace("http://127.0.0.1:8000", server.url), {})
    assert "'moves': 7" in capsys.readouterr().out
