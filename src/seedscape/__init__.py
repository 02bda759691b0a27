"""Grow game landscapes from small seeded recipes, and draw them as models, pixel art and maps."""

from lazy_loader import attach_stub

# The names are in __init__.pyi. Each is imported when it is first used, so commands start quickly.
__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
