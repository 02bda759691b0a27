"""SHIM."""

from seedscape.growth.assets.tessellation import tessellate

part_solid = tessellate
