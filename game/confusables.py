"""Unicode's table of characters that look alike (UTS #39), from `confusable_homoglyphs`."""

import unicodedata
from functools import cache

from confusable_homoglyphs.utils import load


def skeleton(text: str) -> str:
    r"""The same for any two texts that look the same. It is not fit to be shown.

    >>> skeleton("\N{CYRILLIC CAPITAL LETTER A}da1") == skeleton("Adal")
    True
    """
    decomposed = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFD", decomposed.translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """What stands for each character.

    The library lists each of Unicode's pairs both ways round. The prototype is the side that has
    more partners, or more characters, or is part of a longer prototype.
    """
    partners = {
        _bare(text): [_bare(each["c"]) for each in alike]
        for text, alike in load("confusables.json").items()
    }
    parts = set("".join(text for text in partners if len(text) > 1))

    def rank(side: str) -> tuple[int, int, bool, str]:
        return len(partners[side]), len(side), side in parts, side

    return {
        ord(text): max(text, alike[0], key=rank)
        for text, alike in partners.items()
        if len(text) == 1
    }


def _bare(text: str) -> str:
    """The library keeps the direction marks that Unicode's file puts around Hebrew and Arabic."""
    return text.strip("\N{LEFT-TO-RIGHT MARK}")
