"""Chance, noise, colour, curves and errors: what every other layer stands on."""
