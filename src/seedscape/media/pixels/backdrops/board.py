"""What a backdrop is painted on, and with."""

import numpy as np

from seedscape.basics.arrays import Amount, Bytes, Floats, Integers, blend, smoothstep
from seedscape.basics.raster import frontmost
from seedscape.media.pixels.backdrops.sight import HAZES, Sight
from seedscape.media.pixels.canvas import EMPTY
from seedscape.media.pixels.dabs import STEPS, TO_SUN
from seedscape.media.pixels.options import BAND_HAZE, palette_of
from seedscape.media.pixels.ramps import Material, material_ramp
from seedscape.options import PaintOptions

# Toward the sun: to the viewer's right, up, and ahead. It is the sprites' own sun.
SUN = np.multiply(TO_SUN, (1, -1, -1))

# A palette seldom has the faded colours of distance, and would give greys for them.
PALETTE_HAZE = 0.6
# An apron falls toward the eye by at least this slope. A hill on it has come down to the horizon
# when the layer's edge is this much farther off again.
APRON_SLOPE, LEVELLING = 0.08, 1.5


class Paints:
    """The ramps in use. A shade is a ramp's first shade plus a step."""

    def __init__(self, options: PaintOptions) -> None:
        self.hour, self.palette, self.ramps = options.hour, palette_of(options), list[Bytes]()
        self._distance = BAND_HAZE[options.band]
        self._known: dict[tuple[Material, float], int] = {}

    def add(self, ramps: Bytes) -> int:
        first = len(self.ramps) * STEPS
        self.ramps += list(ramps.reshape(-1, STEPS, 3))
        return first

    def ramp(self, material: Material, haze: float) -> Bytes:
        haze *= 1 if self.palette is None else PALETTE_HAZE
        return material_ramp(material, self.hour, haze + (1 - haze) * self._distance)

    def hazed(self, material: Material, haze: float) -> int:
        if (material, haze) not in self._known:
            self._known[material, haze] = self.add(self.ramp(material, haze))
        return self._known[material, haze]

    def banded(self, materials: list[Material], which: Integers | int, band: Integers) -> Integers:
        """First shades, for indices into `materials` in these depth bands."""
        pairs, table = which * len(HAZES) + band, np.zeros(len(materials) * len(HAZES), np.int32)
        for pair in np.flatnonzero(np.bincount(pairs.ravel())).tolist():
            table[pair] = self.hazed(materials[pair // len(HAZES)], HAZES[pair % len(HAZES)])
        return table[pairs]


class Board:
    """All that lies between two depths."""

    def __init__(self, sight: Sight, paints: Paints, near: float, far: float) -> None:
        self.sight, self.paints, self.near, self.far = sight, paints, near, far
        self.shade = np.full((sight.height, sight.width), EMPTY, np.int32)
        self.depth = np.full(self.shade.shape, np.inf, np.float32)
        self.is_water = np.zeros(self.shade.shape, bool)

    def holds(self, depth: Floats) -> np.ndarray:
        return (depth >= self.near) & (depth < self.far)

    def band(self, depth: Floats) -> Integers:
        """An apron is as hazy as the front of its layer."""
        return np.searchsorted(self.sight.band_edges, np.maximum(depth, self.near), "right")

    def apron(self, x: Floats, depth: Floats) -> Floats:
        """The highest row that ground may reach, in these columns and at these depths.

        Scrolling uncovers what lies under a layer's front edge. So its ground runs on toward the
        eye as an apron: the nearer land itself, pressed down wherever it would rise in front.
        """
        sight = self.sight
        if not self.near:
            return np.full(np.broadcast(x, depth).shape, -np.inf)
        near = np.array(self.near)
        edge = sight.row(sight.read(sight.ground, x % sight.width, near), near)
        nearness = near / depth - 1
        levelled = blend(edge, np.maximum(edge, sight.horizon), smoothstep(0, LEVELLING, nearness))
        return np.where(nearness < 0, -np.inf, levelled + nearness * sight.focal * APRON_SLOPE)

    def lay(self, other: "Board") -> None:
        """Puts a nearer board over this one."""
        covered = other.shade != EMPTY
        np.copyto(self.shade, other.shade, where=covered)
        np.copyto(self.depth, other.depth, where=covered)
        np.copyto(self.is_water, other.is_water, where=covered)

    def draw(self, x: Integers, y: Integers, depth: Amount, shade: Integers) -> None:
        """Pixels that may lie off the board, or behind what is there.

        With one depth for all, no two may be on one place.
        """
        height, width = self.shade.shape
        x, depths = x % width if self.sight.tiles else x, np.broadcast_to(depth, len(x))
        kept = np.flatnonzero((x >= 0) & (x < width) & (y >= 0) & (y < height))
        kept = kept[depths[kept] < self.depth[y[kept], x[kept]]]
        if np.ndim(depth):
            kept = kept[frontmost(y[kept] * width + x[kept], -depths[kept], self.shade.size)]
        at = y[kept], x[kept]
        self.shade[at], self.depth[at], self.is_water[at] = shade[kept], depths[kept], False
