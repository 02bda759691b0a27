"""A model as a Godot 4 scene."""
