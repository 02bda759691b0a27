"""The shapes in which bedrock stands out of a site's slopes. Lengths are in a shape's radius."""

from functools import cache
from typing import NamedTuple

import numpy as np

from seedscape.basics.arrays import UP, Floats, blend, dot, heading, length, sine, unit
from seedscape.basics.chance import Stream
from seedscape.formats.scene import Material, Mesh, Surface, merged
from seedscape.media.models.blocks import Block, faces_of

MATERIAL = Material("buttress", "buttress")
SIDE_DISTANCES, OBLONG = (0.62, 0.95), (1.15, 1, 0.87)
DOME = 0.6  # the height of the rounded top that its normals lean toward

# A broken one is a core with pillars against it. Each is a smaller block of the same kind, which
# stands so far out, is so wide, and has its top so far down, as a fraction of the depth.
CORE_WIDTH = 0.85
PILLARS, PILLAR_OUT, PILLAR_WIDTHS, PILLAR_TOPS = 4, (0.36, 0.5), (0.58, 0.78), (0.05, 0.4)
PILLAR_SIDES, PILLAR_CHIPS, PILLAR_BRIGHTNESS = 5, 4, (0.94, 1.06)


class Bedrock(NamedTuple):
    name: str
    depth: float  # from its top to its foot
    reach: float  # of its foot
    batter: tuple[float, float]  # degrees by which its sides lean in
    top_tilt: float  # degrees, at most
    proud: float  # how far its top stands above the slope
    shapes: int
    most: int  # on a site
    sides: int = 5
    chips: int = 6
    # The planes that knock its corners off: degrees from upright, and how far in each one cuts.
    chip_tilts: tuple[float, float] = (35, 75)
    chip_depths: tuple[float, float] = (0.1, 0.34)
    sizes: tuple[float, float] = (0.36, 1.55)  # beside the usual one; a few are great masses
    ledge_spacing: float = 0.0  # metres between the beds at which the tops of large ones end
    sunk: float = 0.3  # into the slope
    brightness: float = 1.0
    rounding: float = 0.3  # how far its normals lean to a domed column's, so no face is one colour
    girth: float = 0.0  # the radius that a walker goes round, where it stands on ground to walk on
    broken_shapes: int = 0  # for the few that would look blank as plain blocks


BUTTRESSES = Bedrock(
    "buttresses",
    depth=5.5,
    reach=1.1,
    batter=(-1, 5),
    top_tilt=9,
    proud=0.4,
    sides=6,
    chip_tilts=(42, 62),
    chip_depths=(0.1, 0.24),
    shapes=4,
    most=3000,
    sunk=0.05,
    sizes=(0.6, 1.6),
    ledge_spacing=8.0,
    broken_shapes=3,
)
CRAGS = Bedrock(
    "crags",
    depth=3,
    reach=1.3,
    batter=(10, 24),
    top_tilt=48,
    proud=0.5,
    shapes=3,
    most=900,
    sides=6,
    brightness=0.82,
    girth=0.7,
    broken_shapes=2,
)
# A desert's crags are sheer, and end at a level bed.
BLUFFS = CRAGS._replace(batter=(5, 16), top_tilt=9, proud=0.34, chips=5, brightness=0.95)
OUTCROPS = Bedrock(
    "outcrops",
    depth=1.6,
    reach=1.15,
    batter=(5, 25),
    top_tilt=22,
    proud=0.36,
    shapes=2,
    most=900,
    brightness=0.85,
    girth=0.8,
)
SCREE = Bedrock(
    "scree",
    depth=1.5,
    reach=1.1,
    batter=(0, 30),
    top_tilt=40,
    proud=0.6,
    shapes=1,
    most=2200,
    sides=4,
    chips=2,
)
COBBLES = Bedrock(
    "cobbles",
    depth=1.3,
    reach=1.1,
    batter=(8, 30),
    top_tilt=18,
    proud=0.72,
    shapes=2,
    most=1100,
    sides=6,
    chip_tilts=(28, 50),
    chip_depths=(0.14, 0.26),
    brightness=0.7,
    rounding=0.7,
)


@cache
def blocks_of(kind: Bedrock, index: int) -> list[Block]:
    """Each is cleft along a few planes. The broken shapes come after the plain ones."""
    chance = Stream(index, kind.name)
    if index < kind.shapes:
        return [_block(kind, chance)]
    blocks = [_placed(_block(kind, chance), CORE_WIDTH, np.zeros(3))]
    turns = (np.arange(PILLARS) + chance.signed(PILLARS) * 0.25) * 360 / PILLARS
    # Neighbours end at very different heights.
    tops = blend(
        *PILLAR_TOPS, (np.arange(PILLARS) * 3 % PILLARS + chance.uniform(PILLARS)) / PILLARS
    )
    for turn, top in zip(turns, tops * kind.depth, strict=True):
        width = chance.between(*PILLAR_WIDTHS)
        pillar = kind._replace(depth=kind.depth - top, chips=PILLAR_CHIPS, sides=PILLAR_SIDES)
        # Sides that lean in leave more room lower down.
        out = chance.between(*PILLAR_OUT) + (top - kind.depth / 3) * sine(sum(kind.batter) / 2)
        blocks.append(_placed(_block(pillar, chance), width, heading(turn, 90) * out - UP * top))
    return blocks


@cache
def mesh_bedrock(kind: Bedrock, index: int) -> Mesh:
    """TEXCOORD_0 is the depth under its top, and TEXCOORD_1 the distances to two of its edges."""
    blocks, surfaces = blocks_of(kind, index), []
    tones = blend(*PILLAR_BRIGHTNESS, Stream(index, "tones").uniform(len(blocks)))
    for block, tone in zip(blocks, [1, *tones[1:]], strict=True):
        points, normals, to_edges = faces_of(block, [each for each in blocks if each is not block])
        axis = block.inside * (1, 0, 1) + UP * np.minimum(points[:, 1:2], points[:, 1].max() - DOME)
        normals = unit(blend(normals, unit(points - axis), kind.rounding) / OBLONG)
        top = block.planes[:, 1].argmax()
        below = -block.clearances(points)[:, [top, top]]
        colours = np.full_like(points, kind.brightness * tone / PILLAR_BRIGHTNESS[1])
        faces = np.arange(len(points), dtype=np.int32).reshape(-1, 3)
        surfaces.append(
            Surface(MATERIAL, faces, points * OBLONG, normals, colours, below, to_edges)
        )
    return Mesh(f"{kind.name}-{index}", (merged(surfaces),), {"girth": kind.girth})


def _block(kind: Bedrock, chance: Stream) -> Block:
    turns = (np.arange(kind.sides) + chance.signed(kind.sides) * 0.22) * 360 / kind.sides
    sides = heading(turns, 90 - blend(*kind.batter, chance.uniform(kind.sides)))
    # Each is at its distance a third of the way down.
    distances = blend(*SIDE_DISTANCES, chance.uniform(kind.sides)) - sides[:, 1] * kind.depth / 3
    top = heading(chance.between(0, 360), kind.top_tilt * chance.between(0.3, 1))
    planes = np.column_stack([np.vstack([sides, top, -UP]), -np.append(distances, (0, kind.depth))])
    turns = (np.arange(kind.chips) + chance.signed(kind.chips) * 0.5) * 360 / kind.chips
    chips = heading(turns, blend(*kind.chip_tilts, chance.uniform(kind.chips)))
    block = Block(planes, -UP * kind.depth / 2)
    return block.chipped(chips, blend(*kind.chip_depths, chance.uniform(kind.chips)))


def _placed(block: Block, width: float, at: Floats) -> Block:
    """Narrowed to this fraction of its width, and moved."""
    stretch = np.array([width, 1, width])
    normals = block.planes[:, :3] / stretch
    planes = np.column_stack([normals, block.planes[:, 3] - dot(normals, at)])
    return Block(planes / length(normals)[:, None], block.inside * stretch + at)
