"""A world as the overworld of a console RPG, in the terrain sets of levels."""
