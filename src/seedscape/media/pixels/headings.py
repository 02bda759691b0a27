"""The views of a thing that turns on a game's map, such as a ship: one for each compass point.

North is up the picture. The camera goes round with the light, so the light seems to stay still.
"""

from seedscape.growth.assets.asset import Asset
from seedscape.growth.plants.beds import GrownBed
from seedscape.media.pixels.camera import Camera
from seedscape.media.pixels.framing import usual_camera

COMPASS = (
    *("n", "nne", "ne", "ene", "e", "ese", "se", "sse"),
    *("s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw"),
)
# Degrees below level: high enough that a hull seen from its end still shows its length.
TURNING_PITCH = 35.0
FRONT_BEARING = 90  # An asset's front is toward +X, which is east.


def heading_names(count: int) -> tuple[str, ...]:
    """Clockwise from north. A count of 0 gives none."""
    return COMPASS[:: len(COMPASS) // count] if count else ()


def heading_turns(count: int) -> list[float]:
    """The turn, in degrees, that brings an asset's front to each."""
    return [FRONT_BEARING - 360 * step / count for step in range(count)]


def sprite_cameras(grown: Asset | GrownBed, headings: int) -> list[Camera]:
    """One that shows its front toward each heading, or with none, its usual one."""
    turns = heading_turns(headings)
    return [*map(Camera(pitch=TURNING_PITCH).seeing_turn, turns)] or [usual_camera(grown)]
