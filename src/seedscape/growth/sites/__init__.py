"""A piece of land with its rivers and planting."""
