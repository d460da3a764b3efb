"""Runs a management command in a fork of a process that has already loaded the libraries.

A new interpreter would take seconds for each of the many servers that the tests start.
"""

import multiprocessing
import os
import pkgutil
import signal

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["tests.support.preloaded"])


class Fork:
    """As much of a `subprocess.Popen` as the tests use."""

    def __init__(self, arguments, folder, environment, constants=(), prepare=None):
        self._process = _context.Process(
            target=_manage, args=(arguments, folder, environment, constants, prepare), daemon=True
        )
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout):
        self._process.join(timeout)
        assert self.poll() is not None, f"Still running after {timeout} s"
        return self.poll()

    def send_signal(self, how):
        if self.poll() is None:
            os.kill(self.pid, how)


def _manage(arguments, folder, environment, constants, prepare):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="hanoi_site.settings")
    for descriptor, name in (1, "output"), (2, "log"):
        os.dup2(os.open(name, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600), descriptor)
    signal.signal(signal.SIGINT, signal.default_int_handler)

    import django
    from django.core.management import execute_from_command_line

    from hanoi_site.reactor import install_eager_reactor

    install_eager_reactor()
    django.setup()
    for name, value in dict(constants).items():
        owner, _, attribute = name.rpartition(".")
        assert hasattr(pkgutil.resolve_name(owner), attribute), name
        setattr(pkgutil.resolve_name(owner), attribute, value)
    if prepare:
        prepare()
    execute_from_command_line(["manage.py", *arguments])
