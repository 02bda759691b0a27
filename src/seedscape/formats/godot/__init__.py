"""Godot 4's scenes and resources, written without Godot."""
