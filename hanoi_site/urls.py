from django.contrib import admin
from django.urls import include, path

from game.api.routes import api
from game.web import daily, health, leaderboards, learn, play, profiles, reviews, rooms

urlpatterns = [
    path("", play.home, name="home"),
    path("r/<path:typed>", rooms.room, name="room"),
    path("join", rooms.join, name="join"),
    path("leaderboards", leaderboards.leaderboards, name="leaderboards"),
    path("ratings", leaderboards.ratings, name="ratings"),
    path("daily", daily.daily, name="daily"),
    path("runs/<int:attempt_id>", reviews.review, name="review"),
    path("challenge/<int:attempt_id>", reviews.challenge, name="challenge"),
    path("players/<slug:player_id>", profiles.profile, name="profile"),
    path("", include("game.web.accounts.urls")),
    path("learn", learn.lesson, name="learn"),
    path("verify", learn.verify, name="verify"),
    path("healthz", health.healthz),
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
]
