"""A site as a pixel-art landscape."""
