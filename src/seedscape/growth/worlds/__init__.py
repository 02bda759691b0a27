"""Seas, coasts and the ports of factions."""
