"""The hull and rig of a building design whose form is a ship."""

from seedscape.recipes.fields import Record


class Ship(Record, frozen=True):
    """A ship's hull and rig."""
