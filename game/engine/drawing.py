"""A position as a picture made of text."""

from game.engine.puzzle import Position


def draw(position: Position, pegs: str) -> str:
    """
    >>> print(draw("CA", "ABC"))
      |     |     |
    ==|==   |    =|=
      A     B     C
    """
    disks = len(position)
    columns = []
    for peg in pegs:
        sizes = [size for size, at in enumerate(position, 1) if at == peg]
        shapes = [f"{'=' * size}|{'=' * size}" for size in [0] * (disks - len(sizes)) + sizes]
        columns.append([shape.center(2 * disks + 1) for shape in (*shapes, peg)])
    return "\n".join(" ".join(row).rstrip() for row in zip(*columns, strict=True))
