"""Top-down levels: a site as a tile map that can be walked."""
