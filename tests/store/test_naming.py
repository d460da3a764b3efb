import pytest

from game import models
from game.store.players import NameTakenError, create_guest, rename_player, set_name
from tests.support.runs import registered

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("name", "imitation"),
    [
        ("Ada", "\N{CYRILLIC CAPITAL LETTER A}da"),
        ("bob", "\N{CYRILLIC CAPITAL LETTER VE}OB"),
        ("Alice", "AIice"),
        ("Carl", "\N{GREEK CAPITAL LUNATE SIGMA SYMBOL}arl"),
        ("Otto", "0tt0"),
        ("Sam", "Sarn"),
        ("Вера", "Bepa"),
        ("ロボ", "口ボ"),
        ("דוד", "ד\N{HEBREW LETTER FINAL NUN}ד"),
    ],
)
def test_nobody_can_imitate_a_registered_name(name, imitation):
    owner = registered(name)
    for take in create_guest, registered, lambda typed: rename_player(create_guest(), typed):
        with pytest.raises(NameTakenError, match=f"looks too much like {name}"):
            take(imitation)
    rename_player(owner, imitation)


def test_ordinary_names_can_all_be_registered():
    names = "Ian Lan Lia Ila Zoe Zoë Ada Ада Вера Vera Αννα Anna さくら 桜 محمد أحمد דוד प्रिया 민준"
    for name in names.split():
        registered(name)


def test_a_name_is_free_again_once_its_owner_has_another():
    rename_player(registered("Ada"), "Countess")
    assert create_guest("\N{CYRILLIC CAPITAL LETTER A}da")


def test_a_name_from_before_the_rules_can_be_saved_as_it_is():
    set_name(player := create_guest(), "Ada ✓")
    rename_player(player, "Ada ✓")


def test_a_hundred_generated_names_differ_even_when_the_words_run_out(monkeypatch):
    monkeypatch.setattr("game.names.ANIMALS", "Hedgehog")
    assert len({create_guest().name for _ in range(100)}) == 100


def test_an_operator_who_has_never_played_cannot_be_imitated():
    models.User.objects.create_superuser("admin")
    with pytest.raises(NameTakenError, match="like admin"):
        create_guest("\N{CYRILLIC SMALL LETTER A}dmin")
