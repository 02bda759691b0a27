"""The readers behind `heightmaps`, one for each family of file."""
