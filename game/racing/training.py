"""The training path: one idea at a time, each with a puzzle that needs it and a goal to earn."""

from dataclasses import dataclass

from game.engine.distance import optimal_moves
from game.engine.modes import CLASSIC, SCRAMBLE, Mode
from game.engine.puzzle import Puzzle


@dataclass(frozen=True, slots=True)
class Lesson:
    # Stored with each run, so it never changes.
    key: str
    title: str
    idea: str
    task: str
    puzzle: Puzzle
    # How many moves can be wasted.
    slack: int = 0

    @property
    def mode(self) -> Mode:
        is_tower = len(set(self.puzzle.goal)) == 1
        return Mode(CLASSIC if is_tower else SCRAMBLE, len(self.puzzle.start))

    @property
    def most_moves(self) -> int:
        return optimal_moves(self.puzzle) + self.slack

    @property
    def goal(self) -> str:
        return f"{self.task}, in {self.most_moves} moves{' or fewer' if self.slack else ''}."


_PATH = (
    Lesson(
        "rules",
        "The rules",
        "Tap a peg to pick up its top disk, then another to put it down. "
        "A disk never goes on a smaller one.",
        "Stack all three disks on C",
        Puzzle("BAC", "CCC"),
        slack=4,
    ),
    Lesson(
        "spare",
        "The spare peg",
        "Disk 2 needs C, but disk 1 is on top of it. Park disk 1 on the peg that you do not need.",
        "Stack all three disks on C",
        Puzzle("AAC", "CCC"),
    ),
    Lesson(
        "aside",
        "Move a small tower aside",
        "Disk 3 can reach C only when 1 and 2 are both on B. You have just moved a tower of two: "
        "do it again, with C as the spare.",
        "Put 1 and 2 on B, and 3 on C",
        Puzzle("AAA", "BBC"),
    ),
    Lesson(
        "three",
        "Aside, across, back on top",
        "That is the whole secret. Move the small tower aside, move the big disk across, "
        "then move the small tower onto it.",
        "Move the tower to C",
        Puzzle("AAA", "CCC"),
    ),
    Lesson(
        "first-peg",
        "Which peg first?",
        "Count the disks that you have to move. If the number is odd, disk 1 starts towards "
        "the peg that they need. If it is even, it starts towards the spare.",
        "Move disks 1 to 3 onto disk 4, on B",
        Puzzle("AAAB", "BBBB"),
    ),
    Lesson(
        "four",
        "Four disks",
        "You have just put three disks on B. Do that, move disk 4 to C, and move the three again. "
        "Solving a puzzle with a smaller copy of itself is called recursion.",
        "Move the tower to C",
        Puzzle("AAAA", "CCCC"),
        slack=2,
    ),
    Lesson(
        "five",
        "Five disks, and a rhythm",
        "Disk 1 makes every other move, and always circles the same way: here A, C, B, A. "
        "In between, make the only move that leaves it alone.",
        "Move the tower to C",
        Puzzle("AAAAA", "CCCCC"),
        slack=4,
    ),
    Lesson(
        "six",
        "Six disks",
        "Six is even, so disk 1 circles the other way: A, B, C, A. If you lose the beat, ask "
        "which is the largest disk that is not home, and what is in its way.",
        "Move the tower to C",
        Puzzle("AAAAAA", "CCCCCC"),
        slack=12,
    ),
    Lesson(
        "gather",
        "Gather scattered disks",
        "Start from the largest: 4 needs C, so 3 needs B, so 1 and 2 need A. Keep going down "
        "until you reach a disk that can move. Skip any that is already where it is needed.",
        "Stack all four disks on C",
        Puzzle("CACA", "CCCC"),
        slack=2,
    ),
    Lesson(
        "scramble",
        "A scramble",
        "Each disk has its own home. Get the largest there by gathering the rest on the third "
        "peg. Then forget it, and do the same for the next largest.",
        "Put 4 and 1 on C, 3 on A, and 2 on B",
        Puzzle("BCBA", "CBAC"),
        slack=2,
    ),
    Lesson(
        "twice",
        "The move-twice trap",
        "Sometimes the small disks sit right where the largest is going. Then it can be quicker "
        "to step it aside, move them across, and move it a second time.",
        "Put 3 on B, and 1 and 2 on A",
        Puzzle("BBA", "AAB"),
    ),
)
LESSONS = {lesson.key: lesson for lesson in _PATH}
