"""An asset's panels as surfaces."""

import numpy as np

from seedscape.basics.colour import RAMP_MIDDLE, ramp
from seedscape.basics.rows import picked
from seedscape.formats.scene import Material, Surface
from seedscape.growth.assets.asset import Asset
from seedscape.growth.assets.panels import FINE, HALVES, Panels
from seedscape.media.models.geometry import normalised
from seedscape.media.models.snow import with_snow
from seedscape.media.models.solids import MATERIAL, WINDOW


def mesh_panels(asset: Asset, finest: int = FINE) -> list[Surface]:
    panels = picked(asset.panels, asset.panels.detail <= finest)
    return [
        with_snow(_surface(picked(panels, own), asset.palette, material), asset.snow, asset.height)
        for material, own in ((MATERIAL, ~panels.is_window), (WINDOW, panels.is_window))
        if own.any()
    ]


def _surface(panels: Panels, palette: tuple[str, ...], material: Material) -> Surface:
    colours = np.zeros(panels.corners.shape)
    for paint in np.unique(panels.paint).tolist():
        own = panels.paint == paint
        colours[own] = ramp(palette[paint], RAMP_MIDDLE + panels.shade[own] * 0.5)
    triangles = HALVES + np.arange(len(colours))[:, None, None] * 4
    triangles = np.vstack([triangles[:, 0], triangles[panels.are_quads, 1]])
    normals, zeros = (
        panels.normals.reshape(-1, 3).astype(np.float32),
        np.zeros((len(colours) * 4, 2)),
    )
    return Surface(
        material,
        triangles,
        panels.corners.reshape(-1, 3),
        normalised(normals),
        colours.reshape(-1, 3),
        zeros,
        zeros,
    )
