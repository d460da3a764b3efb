"""Which of a text's names means which peg."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, combinations

from game.checker.notation.clauses import WORD
from game.checker.notation.plausibility import start_votes
from game.checker.notation.vocabulary import BY_PLACE, BY_ROLE


@dataclass(frozen=True, slots=True)
class PegNames:
    # The text's names for pegs A, B and C, in lower case.
    names: tuple[str, ...]
    # Whether the names say which peg the tower should end on.
    are_roles: bool = False
    # Why the names could as well mean other pegs, if they could.
    doubt: str = ""

    def peg(self, name: str) -> str | None:
        name = name.lower()
        return "ABC"[self.names.index(name)] if name in self.names else None


def known_names(used: Iterable[str]) -> PegNames:
    """The well-known scheme that explains the most of the names used.

    >>> known_names(["0", "2", "0", "1"]).names, known_names(["src", "dst"]).names
    (('0', '1', '2'), ('src', 'auxiliary', 'dst'))
    """
    counts = Counter(map(str.lower, used))
    fits = []
    for scheme in BY_PLACE + BY_ROLE:
        names: list[str] = []
        # From the last peg, so that T is the target unless another name is.
        for choices in reversed(scheme):
            free = [name for name in choices.split() if name not in names]
            names.insert(0, max(free, key=counts.__getitem__))
        # A and D stand for roles only beside a name for the source.
        if scheme in BY_PLACE or counts[names[0]] or any(len(name) > 1 for name in counts):
            fits.append(PegNames(tuple(names), are_roles=scheme in BY_ROLE))
    return max(fits, key=lambda fit: sum(counts[name] for name in fit.names))


def name_pegs(sources: Sequence[str], targets: Sequence[str]) -> PegNames:
    """The names that these moves use. A rare fourth name is left out, as a mistake.

    >>> name_pegs(["Rome", "Rome", "Bern"], ["Bern", "Oslo", "Oslo"]).names
    ('rome', 'bern', 'oslo')
    """
    used = Counter(map(str.lower, chain.from_iterable(zip(sources, targets, strict=True))))
    known = known_names(used.elements())
    if set(used) == {"1", "2"}:
        return PegNames(known.names, doubt="they could be counted from 0 or from 1")
    common = [name for name, _ in used.most_common(3)]
    if len(common) < 3 or set(common) == set(known.names):
        return known
    if len(used) > 3 and len(set(common) & set(known.names)) == 2:
        return known
    # Most programs move the tower from their first peg to their last.
    start = start_votes(sources).most_common(1)[0][0].lower()
    common.sort(key=lambda name: (name != start, name == targets[-1].lower()))
    return PegNames(tuple(common), doubt="their names do not say in which order they stand")


def unusual_names(sample: str) -> set[str]:
    """Three words that take turns in two places of otherwise similar phrases must be pegs.

    >>> sorted(unusual_names("Rome to Bern. Rome to Oslo. Bern to Oslo."))
    ['bern', 'oslo', 'rome']
    """
    for separator in (r"\n", r"[\n\[\](){}]", r"[\n\[\](){},;]|\. "):
        by_length = defaultdict(list)
        for phrase in re.split(separator, sample.lower()):
            if 1 < len(words := WORD.findall(phrase)) < 20:
                by_length[len(words)].append(words)
        for phrases in sorted(by_length.values(), key=len, reverse=True)[:2]:
            # A prompt may happen to be as long as a move, so the first and the last are dropped.
            rows = phrases[1:-1] if len(phrases) > 6 else phrases
            for one, other in combinations(zip(*rows, strict=True), 2):
                names = {*one, *other}
                if len(names) == 3 and len(set(zip(one, other, strict=True))) > 2:
                    return names
    return set()
