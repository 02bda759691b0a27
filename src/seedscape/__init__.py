"""Grow game landscapes from small seeded recipes, and draw them as models, pixel art and maps."""

from seedscape.api import (
    batch,
    chart,
    drainage,
    grow,
    load,
    model,
    paint,
    presets,
    proportions,
    schema,
    shaders,
    share,
    sheet,
    surprise,
    visit,
)
from seedscape.basics.errors import SeedscapeError, SeedscapeWarning
from seedscape.basics.notices import notices
from seedscape.basics.progress import watching

__all__ = [
    "SeedscapeError",
    "SeedscapeWarning",
    "batch",
    "chart",
    "drainage",
    "grow",
    "load",
    "model",
    "notices",
    "paint",
    "presets",
    "proportions",
    "schema",
    "shaders",
    "share",
    "sheet",
    "surprise",
    "visit",
    "watching",
]
