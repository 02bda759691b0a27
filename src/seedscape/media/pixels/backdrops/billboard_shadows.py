"""The shadows that billboards cast on the ground: each one's own outline, sheared and laid flat."""

import numpy as np

from seedscape.basics.arrays import Flags, Floats
from seedscape.basics.looks import HOURS
from seedscape.basics.noise import lattice
from seedscape.media.pixels.backdrops.billboard_sprites import Billboard, Standing
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.shading import STEPS

LEAST_CASTER = 40  # pixels that it has
# For each metre of height, a shadow reaches so far to the right and toward the eye.
REACH_ASIDE, REACH_NEARER = 0.8, 0.45
CROWN_DEPTH = 0.55  # how deep it is on the ground, beside how wide its caster is at that height
DAPPLE, DAPPLING = 5, 0.75  # the pixels of a dash; how far into a shadow the light reaches
CONTACT = 1.8  # It is darker at the foot, over this multiple of the foot's own area.
LEAST_SUN = 0.5  # of noon's strength


class BillboardShadows:
    """They fall on the depths `ground`, where those still show."""

    def __init__(self, layer: BackdropLayer, ground: Floats) -> None:
        self.layer, self._ground = layer, ground
        self._is_shaded: Flags = np.zeros(self._ground.shape, bool)
        self._is_touched = self._is_shaded.copy()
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
        counts[0] = max(counts[: len(counts) // 12 + 1].max(), counts.max() // 4)  # for its contact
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
        # Its edge is dappled, in level dashes.
        edge = 1 - lattice(34, (x + box[0] * 3) // DAPPLE, box[0]) * DAPPLING
        distances = aside * aside + ahead * ahead
        self._is_shaded[box] |= (distances < edge).any(0)
        self._is_touched[box] |= distances[0] < edge * CONTACT

    def paint(self) -> None:
        """Darkens the dry ground under them that still shows: by two steps if it is snow."""
        buffer = self.layer.buffer
        is_ground = (buffer.depth == self._ground) & ~self.layer.is_water
        shadows = [(self._is_shaded, 2)] * (1 + self.layer.view.site.has_snow)
        for is_under, least in (*shadows, (self._is_touched, 1)):
            buffer.shade[is_under & is_ground & (buffer.shade % STEPS > least)] -= 1
