from django.contrib import admin
from django.urls import path

from game.api.routes import api
from game.web import health, leaderboards, play, rooms

urlpatterns = [
    path("", play.home, name="home"),
    path("r/<path:typed>", rooms.room, name="room"),
    path("join", rooms.join, name="join"),
    path("leaderboards", leaderboards.leaderboards, name="leaderboards"),
    path("healthz", health.healthz),
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
]
