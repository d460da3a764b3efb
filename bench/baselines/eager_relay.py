"""The bare relay on our reactor, which tells the reactor's gain from the game's cost."""

from bench.baselines.daphne_runner import run_on_daphne
from bench.baselines.relay import application
from hanoi_site.reactor import install_eager_reactor

if __name__ == "__main__":
    install_eager_reactor()
    run_on_daphne(lambda: application)
