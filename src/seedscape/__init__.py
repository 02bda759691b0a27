"""Grow game landscapes from small seeded recipes, and draw them as models, pixel art and maps."""

from seedscape.api import (
    batch,
    chart,
    grow,
    load,
    model,
    paint,
    presets,
    schema,
    share,
    sheet,
    surprise,
)
from seedscape.basics.errors import SeedscapeError, SeedscapeWarning

__all__ = [
    "SeedscapeError",
    "SeedscapeWarning",
    "batch",
    "chart",
    "grow",
    "load",
    "model",
    "paint",
    "presets",
    "schema",
    "share",
    "sheet",
    "surprise",
]
