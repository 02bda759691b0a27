"""An asset's panels as surfaces, in a style.

TEXCOORD_1's V is 1 on windows, for a shader that lights them. At high detail they have their own
material too.
"""

import numpy as np

from seedscape.basics.arrays import Floats, runs
from seedscape.basics.colour import RAMP_MIDDLE
from seedscape.basics.rows import picked
from seedscape.formats.scene import Material, Surface
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.panels import FINE, HALVES, MASS, Finish, Panels
from seedscape.media.models.finishes import TALLEST_PANEL, atlas_uv, finish_atlas
from seedscape.media.models.geometry import normalised
from seedscape.media.models.shades import shade
from seedscape.media.models.snow import cover_of, with_snow
from seedscape.media.models.solids import WINDOW
from seedscape.media.models.styles import MeshStyle

BARE = Material("panels", "panels")
SHADE_REACH = 0.45  # of a ramp, to either side of its middle
OUTLINE = 0.045  # metres, in a style that has outlines


def mesh_panels(asset: Asset, style: MeshStyle, finest: int) -> list[Surface]:
    panels = picked(asset.panels, asset.panels.detail <= finest)
    is_apart = panels.is_window & (finest == FINE or style.shading.solid_material.unlit)
    surfaces = []
    if is_apart.any():
        surfaces.append(_surface(picked(panels, is_apart), asset, WINDOW))
        panels = picked(panels, ~is_apart)
    if not len(panels.paint):
        return surfaces
    material = BARE
    if style.has_finishes:
        material = Material("panels", "panels", finish_atlas().texture)
        panels = _sliced(panels) if finest > MASS else panels
    return [*style.shading.apply_to_panels(_surface(panels, asset, material), OUTLINE), *surfaces]


def _sliced(panels: Panels) -> Panels:
    """Those that are too tall for a strip of the texture are cut across."""
    v = panels.uv[..., 1]
    rises = np.maximum(np.abs(v[:, 3] - v[:, 0]), np.abs(v[:, 2] - v[:, 1]))
    counts = np.where(panels.finish > Finish.PLASTER, rises // TALLEST_PANEL + 1, 1).astype(np.intp)
    panel, place = runs(counts)
    fractions = (place[:, None] + (0, 0, 1, 1)) / counts[panel, None]
    panels = picked(panels, panel)

    def cut(values: Floats) -> Floats:
        up = fractions.reshape(fractions.shape + (1,) * (values.ndim - 2))
        return values[:, [0, 1, 1, 0]] * (1 - up) + values[:, [3, 2, 2, 3]] * up

    return panels._replace(
        corners=cut(panels.corners),
        normals=cut(panels.normals),
        uv=cut(panels.uv),
        shade=cut(panels.shade),
    )


def _surface(panels: Panels, asset: Asset, material: Material) -> Surface:
    light = RAMP_MIDDLE + panels.shade.clip(-1, 1) * SHADE_REACH
    colours = shade(asset.palette, panels.paint[:, None], None, light)
    uv = np.zeros_like(panels.uv)
    if material.texture:
        finish = panels.finish
        if asset.snow:  # It hides the pattern.
            finish = np.where(
                cover_of(panels.normals[:, 0, 1], asset.snow) > 0.5, Finish.PLAIN, finish
            )
        uv = atlas_uv(panels.uv, finish)
        colours = np.minimum(colours / finish_atlas().means[finish, None, None], 1)
    halves = HALVES + np.arange(len(colours))[:, None, None] * 4
    surface = Surface(
        material,
        np.vstack([halves[:, 0], halves[panels.are_quads, 1]]),
        panels.corners.reshape(-1, 3),
        normalised(panels.normals.reshape(-1, 3).astype(np.float32)),
        colours.reshape(-1, 3),
        uv.reshape(-1, 2),
        panels.is_window.repeat(4)[:, None] * (0.0, 1.0),
    )
    return with_snow(surface, asset.snow, asset.height)
