"""The styles and detail levels of 3D plants, and what each may cost."""

from typing import Literal, get_args

Style = Literal["painterly", "low-poly", "clay", "leafy", "inked"]
Detail = Literal["high", "medium", "low", "impostor"]
STYLES: tuple[Style, ...] = get_args(Style)
DETAILS: tuple[Detail, ...] = get_args(Detail)

# Triangles at high, medium and low detail.
BUDGETS = {
    "tree": (20_000, 6_000, 1_500),
    "flower": (2_000, 600, 150),
    "bed": (60_000, 20_000, 6_000),
}
