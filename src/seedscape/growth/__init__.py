"""Recipes to plain arrays. No triangles, no pixels."""
