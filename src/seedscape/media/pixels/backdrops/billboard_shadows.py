"""The shadows that billboards cast on the ground: each one's own outline, sheared and laid flat."""

import numpy as np

from seedscape.basics.arrays import Flags
from seedscape.basics.looks import HOURS
from seedscape.media.pixels.backdrops.billboard_sprites import Billboard, Standing
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.shading import STEPS

LEAST_CASTER = 40  # pixels that it has
# For each metre of height, a shadow reaches so far to the right and toward the eye.
REACH_ASIDE, REACH_NEARER = 0.8, 0.45
CROWN_DEPTH = 0.55  # how deep it is on the ground, beside how wide its caster is at that height
LEAST_SUN = 0.5  # of noon's strength


class BillboardShadows:
    """Made when only the ground has been painted."""

    def __init__(self, layer: BackdropLayer) -> None:
        self.layer, self._ground = layer, layer.buffer.depth.copy()
        self._is_shaded: Flags = np.zeros(self._ground.shape, bool)
        self._lean = float(HOURS[layer.ramps.hour].sun_strength > LEAST_SUN)

    def cast(self, billboard: Billboard, at: Standing, depth: float) -> None:
        """`depth` is its foot's."""
        if len(billboard.x) < LEAST_CASTER:
            return
        view, up = self.layer.view, billboard.y.max() - billboard.y
        # Each row of the sprite is taken as a disc, and all lengths as pixels at its own depth.
        counts = np.bincount(up)
        middles = np.bincount(up, billboard.x) / np.maximum(counts, 1)
        heights = np.arange(len(counts))[:: max(len(counts) // 14, 1), None, None]
        radii, middles = counts[heights] * 0.6 + 0.5, middles[heights]
        middles += heights * REACH_ASIDE * self._lean
        x = np.arange(int((middles - radii).min()), int((middles + radii).max()) + 1) + at.column
        y = (
            np.arange(-int(radii.max() / 2) - 1, int(radii.max() / 2 + len(counts) * 0.2) + 2)
            + at.row
        )
        x = x if view.tiles else x[(x >= 0) & (x < view.width)]
        box = y[(y >= 0) & (y < view.height), None], x % view.width
        nearer = (depth - self._ground[box]) * view.focal / depth
        aside = (x - at.column - middles) / radii
        ahead = (nearer - heights * REACH_NEARER * self._lean) / (radii * CROWN_DEPTH * 2)
        self._is_shaded[box] |= (aside * aside + ahead * ahead < 1).any(0)

    def paint(self) -> None:
        """Darkens the dry ground under them that still shows, by one step, or two on snow."""
        buffer = self.layer.buffer
        is_ground = (buffer.depth == self._ground) & ~self.layer.is_water
        for least in (1, 2) if self.layer.view.site.has_snow else (2,):
            buffer.shade[self._is_shaded & is_ground & (buffer.shade % STEPS > least)] -= 1
