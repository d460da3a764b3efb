import contextlib
import unicodedata

import pytest
from confusable_homoglyphs.utils import load
from hypothesis import given
from hypothesis import strategies as st

from game.confusables import skeleton
from game.names import ADJECTIVES, ANIMALS, BadNameError, settle_name


@pytest.mark.parametrize(
    "name",
    [
        "さくら",
        "محمد",
        "Zoë O'Neil",
        "<b>Sam</b>",
        "👩\u200d👩\u200d👧",
        "❤\ufe0f",
        "می\u200cخواهم",
        "x" * 24,
        "#1 C# fan",
    ],
)
def test_any_script_is_kept_as_typed(name):
    assert settle_name(name) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Sam\u00a0 Lee\n", "Sam Lee"),
        ("Zoe\u0308", "Zoë"),
        ("\u202eSam\x00", "Sam"),
        ("S\u200dam\ufeff", "Sam"),
    ],
)
def test_what_cannot_be_seen_is_dropped(typed, name):
    assert settle_name(typed) == name


@pytest.mark.parametrize("typed", ["", "  ", "\u200b", "\u3164", "\u2800\u2800", "\u0301"])
def test_a_blank_looking_name_is_refused(typed):
    with pytest.raises(BadNameError, match="visible"):
        settle_name(typed)


@pytest.mark.parametrize("typed", ["Ada ✓", "Ada✔\ufe0f", "✅ Ada", "Ada √"])
def test_a_name_cannot_imitate_the_mark_of_the_registered(typed):
    with pytest.raises(BadNameError, match="tick"):
        settle_name(typed)


@pytest.mark.parametrize("typed", ["Ada #1a2b", "Ada＃00FF", "Ada #1\u04302b", "Ada ♯1a\u200b2b"])
def test_a_name_cannot_imitate_a_tag(typed):
    with pytest.raises(BadNameError, match="tag"):
        settle_name(typed)


def test_every_pair_in_unicodes_table_has_one_skeleton():
    for text, alike in load("confusables.json").items():
        pair = [each.strip("\u200e") for each in (text, alike[0]["c"])]
        # Unicode's own method takes the others apart before it looks them up.
        if all(unicodedata.is_normalized("NFD", each) for each in pair):
            assert skeleton(pair[0]) == skeleton(pair[1]), pair


@given(st.text(max_size=20))
def test_a_settled_name_stays_settled(typed):
    name = "Sam"
    with contextlib.suppress(BadNameError):
        name = settle_name(typed)
    assert settle_name(name) == name


def test_the_longest_generated_name_is_allowed():
    longest = " ".join(max(words.split(), key=len) for words in (ADJECTIVES, ANIMALS))
    assert settle_name(longest) == longest


def test_a_huge_name_is_refused_without_being_read():
    with pytest.raises(BadNameError, match="up to 24 characters"):
        settle_name(" " * 1_000_000 + "Sam")
