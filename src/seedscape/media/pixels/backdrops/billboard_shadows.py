"""The shadows that billboards cast on the ground: each one's own outline, sheared and laid flat."""

import numpy as np

from seedscape.basics.arrays import Flags, Floats, smoothstep
from seedscape.basics.looks import HOURS
from seedscape.basics.noise import lattice
from seedscape.growth.sites.climate import is_arid
from seedscape.media.pixels.backdrops.billboard_sprites import Billboard, Standing
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.shading import STEPS

LEAST_CASTER = 40  # pixels that it has
# For each metre of height, a shadow reaches so far to the right and toward the eye.
REACH_ASIDE, REACH_NEARER = 0.55, 0.45
CROWN_DEPTH = 0.55  # how deep it is on the ground, beside how wide its caster is at that height
DAPPLE, DAPPLING = 5, 0.75  # the pixels of a dash; how far into a shadow the light reaches
FRAYING = 0.5  # of the rows under its foot that it may reach
CONTACT = 1.8  # It is darker at the foot, over this multiple of the foot's own area.
DISCS, THINNEST = 14, 1.6  # to a shadow; the least half of its thickness, in rows
FLATTEST = 0.22  # the most that a disc is high in the picture, beside its width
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
        stride = max(len(counts) // DISCS, 1)
        heights = np.arange(len(counts))[::stride, None, None]
        counts[0] = max(counts[: len(counts) // 12 + 1].max(), counts.max() // 4)  # for its contact
        radii, middles = np.maximum(counts[heights] * 0.6 + 0.5, stride), middles[heights]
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
        # A trunk's would fall between two rows, and on a slope a crown's would spread like a stain.
        row_depth = _row_depth(nearer)
        rows = np.minimum(radii * CROWN_DEPTH * 2 / row_depth, radii * FLATTEST).clip(THINNEST)
        ahead = (nearer - heights * REACH_NEARER * self._lean) / (rows * row_depth)
        # Its edge is dappled, in level dashes.
        edge = 1 - lattice(34, (x + box[0] * 3) // DAPPLE, box[0]) * DAPPLING
        # Down a slope it would run out of its box, so it frays away first.
        edge = edge * smoothstep(y[-1], y[-1] - FRAYING * (y[-1] - at.row), box[0] + 0.0)
        distances = aside * aside + ahead * ahead
        self._is_shaded[box] |= (distances < edge).any(0)
        self._is_touched[box] |= distances[0] < edge * CONTACT

    def paint(self) -> None:
        """Darkens the dry ground under them that still shows: by two steps if it is snow."""
        buffer, ramps, site = self.layer.buffer, self.layer.ramps, self.layer.view.site
        is_ground = (buffer.depth == self._ground) & ~self.layer.is_water
        shadows = [(self._is_shaded, 2)] * (1 + site.has_snow)
        for is_under, least in (*shadows, (self._is_touched, 1)):
            buffer.shade[is_under & is_ground & (buffer.shade % STEPS > least)] -= 1
        # Sand's own ramp is so shallow that a shadow would pass for a ripple.
        if is_arid(site.recipe) and ramps.palette is None:
            is_under = (self._is_shaded | self._is_touched) & is_ground & (buffer.shade != EMPTY)
            buffer.shade[is_under] = ramps.in_cast_shadow(buffer.shade[is_under])


def _row_depth(depths: Floats) -> float:
    """The usual change from one row to the next."""
    land = np.where(np.isfinite(depths), depths, np.nan)
    changes = np.abs(land[1:] - land[:-1])
    changes = changes[changes > 0]
    return float(np.median(changes)) if len(changes) else 1.0
