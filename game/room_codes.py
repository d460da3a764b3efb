"""The codes of rooms and clubs: short enough to read aloud, forgiving to type."""

import re
import secrets
import unicodedata

# No vowels, so that a code spells no word; no digits, so that none is taken for a letter.
ALPHABET = "BCDFGHJKMNPQRSTVWXZ"
SHARED_LENGTH = 5
# A club lasts for years and holds real names, so its code must be beyond guessing.
CLUB_LENGTH = 8
# Nobody types a solo room's code, so it need not use up a short one.
SOLO_LENGTH = 12
# Normalising can take quadratic time.
LONGEST_TYPED = 1_000


def generate_code(solo: bool) -> str:
    return _letters(SOLO_LENGTH if solo else SHARED_LENGTH)


def generate_club_code() -> str:
    return _letters(CLUB_LENGTH)


def _letters(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def read_code(typed: str) -> str:
    """The code in what someone typed or pasted, which may be a whole invite link.

    >>> read_code(" bc-d fg ")
    'BCDFG'
    >>> read_code("https://example.org/r/bcdfg?watch=1")
    'BCDFG'
    """
    text = unicodedata.normalize("NFKC", typed[:LONGEST_TYPED]).upper()
    link = re.search(r"/[RC]/([A-Z]+)", text)
    return link[1] if link else re.sub(r"[^A-Z0-9]", "", text)
