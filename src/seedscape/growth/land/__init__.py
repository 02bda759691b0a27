"""Landforms, shared by sites and worlds."""
