"""Room codes: short enough to read aloud, forgiving to type."""

import re
import secrets
import unicodedata

# No vowels, so that a code spells no word; no digits, so that none is taken for a letter.
ALPHABET = "BCDFGHJKMNPQRSTVWXZ"
SHARED_LENGTH = 5
# Nobody types a solo room's code, so it need not use up a short one.
SOLO_LENGTH = 12
# Normalising can take quadratic time.
LONGEST_TYPED = 1_000


def generate_code(solo: bool) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(SOLO_LENGTH if solo else SHARED_LENGTH))


def read_code(typed: str) -> str:
    """The code in what someone typed or pasted, which may be a whole invite link.

    >>> read_code(" bc-d fg ")
    'BCDFG'
    >>> read_code("https://example.org/r/bcdfg?watch=1")
    'BCDFG'
    """
    text = unicodedata.normalize("NFKC", typed[:LONGEST_TYPED]).upper()
    link = re.search(r"/R/([A-Z]+)", text)
    return link[1] if link else re.sub(r"[^A-Z0-9]", "", text)
