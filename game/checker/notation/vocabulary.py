"""The words that carry meaning in a move list. Any others are only wording."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These only settle which peg is which. Without them, the first peg named is the one moved from.
FROM = _words(
    "from off was source src origin start frm fr von vom de del desde du depuis da dal dalla van "
    "från fra z ze od dari từ из с со от з από 从 從"
)
TO = _words(
    "to onto into on target dest destination dst end goal nach auf zu zum zur a al à au hacia "
    "hasta para vers sur alla naar till til na ke sang đến на в к 到 至"
)
VIA = _words("via using through with spare aux auxiliary helper über mit usando через")
DISK = _words(
    "disk disc ring plate piece block size scheibe disco disque schijf krążek cakram диск кольцо"
)
DISKS = _words("disks discs rings plates scheiben discos dischi disques schijven дисков диска")
STEP = _words("step turn schritt zug paso passo étape stap шаг ход")
MOVE = _words("move moves moved moving take put shift transfer")

# Each scheme lists its names for the first, the second and the third peg. The first that fits wins.
BY_PLACE = [
    ("a", "b", "c"),
    ("1", "2", "3"),
    ("0", "1", "2"),
    ("x", "y", "z"),
    ("p", "q", "r"),
    ("i", "ii", "iii"),
    ("first one 1st", "second two 2nd", "third three 3rd"),
    (
        "left l links gauche izquierda esquerda sinistra 左",
        "middle mid center centre central m c mitte milieu centre centro medio meio 中",
        "right r rechts droite derecha direita destra 右",
    ),
]
BY_ROLE = [
    (
        "source src start origin initial init begin beg s quelle origen origem départ",
        "auxiliary auxilliary auxillary aux spare helper help temp tmp temporary intermediate "
        "inter buffer middle mid extra other a h t i b m hilf auxiliar intermédiaire",
        "destination dest dst des target goal end final finish d t e g f ziel destino arrivée",
    ),
]
PEG_WORDS = frozenset(
    name for scheme in BY_PLACE + BY_ROLE for names in scheme for name in names.split()
)
