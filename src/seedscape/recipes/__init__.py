"""Typed records with ranges, the presets, and their files and share codes."""
