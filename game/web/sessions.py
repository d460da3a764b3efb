"""Django's database sessions, safe from a cookie that PostgreSQL cannot compare."""

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # A quoted cookie can spell any character, NUL included.
        super().__init__(session_key if session_key and session_key.isalnum() else None)
