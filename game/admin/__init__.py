"""The operator's pages. Importing each module registers its page."""

from django.contrib import admin

from game.admin import accounts, log, players, reports, results

__all__ = ["accounts", "log", "players", "reports", "results"]

admin.site.site_header = admin.site.site_title = "Hanoi Race"
