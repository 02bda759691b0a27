"""The levels of detail (LODs), and the triangles that each may cost."""

from typing import get_args

from seedscape.options import Detail

DETAILS: tuple[Detail, ...] = get_args(Detail)  # finest first

# At high, medium and low detail. An impostor is always three cards.
BUDGETS = {
    "tree": (20_000, 6_000, 1_500),
    "flower": (2_000, 600, 150),
    "bed": (60_000, 20_000, 6_000),
}
