"""SHIM."""

from seedscape.growth.props.catalogue import stone_assets

STONES = {each.name: each for each in stone_assets()}
