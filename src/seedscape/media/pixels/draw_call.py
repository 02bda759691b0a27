"""One asset to be painted through one orthographic camera, and how."""

from typing import NamedTuple

from seedscape.growth.assets.asset import Asset
from seedscape.media.pixels.camera import Camera
from seedscape.options import PixelStyle

# Flowers and fruit are drawn nearer by this fraction of the largest clump's radius.
ORNAMENT_BIAS = 0.6


class DrawCall(NamedTuple):
    asset: Asset
    camera: Camera
    style: PixelStyle = "painted"
    is_animated: bool = False  # Hidden fragments are then kept, for the wind to uncover.
    is_in_hedge: bool = False  # It is then lit from above as one of a row, not from the side too.
    is_tinted: bool = True  # Without their own tints, siblings can use the same ramps.

    @property
    def size(self) -> float:
        """The asset's longer side in pixels, which sets the level of detail."""
        return max(self.asset.height, self.asset.width) * self.camera.scale

    @property
    def ornament_bias(self) -> float:
        """Pixels to add to the z of flowers and fruit, so that no leaf mark cuts across them."""
        return float(self.asset.clumps.radius.max(initial=0)) * self.camera.scale * ORNAMENT_BIAS
