"""Limbs, leaf clumps, blades, beads and beds."""
