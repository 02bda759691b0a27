"""Grown things to something to look at."""
