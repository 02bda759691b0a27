"""A mass's walls: solid, pierced by arches, or only posts. Lengths are metres."""

from itertools import pairwise

from seedscape.growth.assets.joinery import Coat
from seedscape.growth.assets.panels import TRIM, Finish
from seedscape.growth.props.houses.faces import LAYER, Face, arch_rows
from seedscape.growth.props.houses.masses import Mass
from seedscape.growth.props.houses.works import BRASS, DARK, SUNKEN, Works

# Under eaves, a wall darkens by this much over its top stretch. At the ground it is stained.
EAVES_SHADE, SHADED_STRETCH, STAIN = -0.45, 0.8, -0.14
PLINTH_JUT = 0.06
POST_BAY, POST_GIRTH = 1.9, 0.24
ARCADE_BAY, BELFRY_BAY = 2.1, 1.7
# As fractions: of its bay's width, and of its storey's height.
ARCH_WIDTH, ARCH_CROWN, BELFRY_WIDTH, BELFRY_SILL = 0.74, 0.86, 0.58, 0.2
ARCADE_DEPTH, BELFRY_DEPTH, NICHE_SHADE, REVEAL_SHADE = 0.9, 0.3, -0.95, -0.45


def build_walls(works: Works, mass: Mass, faces: list[Face]) -> None:
    if mass.block.openings == "open":
        return _posts(works, mass, faces)
    coat, foot, top = works.walling(mass), mass.foot - SUNKEN, mass.top
    if not mass.is_grounded:
        foot = mass.foot
        works.lid(works.coat("trim", shade=-0.5), mass.ring(foot)[::-1])
    levels, shades = [foot, top], [STAIN * mass.is_grounded, 0.0]
    if mass.block.eaves > 0.2 and mass.block.roof in ("hip", "hip-and-gable"):
        levels.insert(1, max(top - SHADED_STRETCH, (foot + top) / 2))
        shades.append(EAVES_SHADE)
    openings = mass.block.openings
    if mass.block.shape in ("round", "oval") and openings not in ("arcade", "belfry"):
        works.loft(coat, [mass.wall_ring(y) for y in levels], shades)
    else:
        for face in faces:
            if openings == "belfry" or (openings == "arcade" and face.is_front):
                _pierced(works, face, foot)
            else:
                for (low, dark), (high, light) in pairwise(zip(levels, shades, strict=True)):
                    _strip(face, coat, low, high, dark, light)
    if mass.is_grounded and works.design.plinth:
        height = min(mass.foot + works.design.plinth, top)
        stone = works.coat("stone", Finish.STONE)
        for face in faces[openings == "arcade" :]:
            _strip(face, stone, foot, height, STAIN, 0, PLINTH_JUT / 2)


def _strip(
    face: Face,
    coat: Coat,
    low: float,
    high: float,
    below: float = 0,
    above: float = 0,
    out: float = 0,
) -> None:
    """The whole width of a face, between two heights that each have a shade."""
    lower, upper = face.half_at(low) + out, face.half_at(high) + out
    corners = (-lower, low), (lower, low), (upper, high), (-upper, high)
    a, b, c, d = (face.at(u, y, out) for u, y in corners)
    face.build.quad(coat, a, b, c, d, (below, below, above, above))


def _posts(works: Works, mass: Mass, faces: list[Face]) -> None:
    post, foot = works.coat(mass.block.wall_paint), mass.foot - SUNKEN * mass.is_grounded
    for face in faces:
        middles, half = face.bays(POST_BAY, mass.foot, is_odd=face.is_front)
        for u in middles:
            x, _, z = face.at(u - half, mass.foot, -POST_GIRTH / 2)
            works.build.box(post, (x, foot, z), (POST_GIRTH, mass.top - foot, POST_GIRTH))
    low = mass.top - POST_GIRTH
    works.band(post, mass.ring(low), mass.ring(mass.top))
    works.lid(Coat(DARK), mass.ring(low)[::-1])
    if mass.is_grounded:
        works.lid(works.coat("stone", Finish.PAVING, -0.5), mass.ring(mass.foot + LAYER))


def _pierced(works: Works, face: Face, foot: float) -> None:
    """An arcade on its lowest storey, or a belfry's arches on its highest."""
    mass, wall = face.mass, works.walling(face.mass)
    is_belfry = mass.block.openings == "belfry"
    low = mass.top - mass.storey if is_belfry else mass.foot
    sill, crown = low + mass.storey * BELFRY_SILL * is_belfry, low + mass.storey * ARCH_CROWN
    _strip(face, wall, foot, sill)
    _strip(face, wall, crown, mass.top)
    middles, bay = face.bays(BELFRY_BAY if is_belfry else ARCADE_BAY, crown, is_odd=not is_belfry)
    half = min(bay * (BELFRY_WIDTH if is_belfry else ARCH_WIDTH), (crown - sill) / 2)
    edges = [each for u in middles for each in (u - half, u + half)]
    lower, upper = ([-face.half_at(y), *edges, face.half_at(y)] for y in (sill, crown))
    for at in range(0, len(lower), 2):
        feet = face.at(lower[at], sill), face.at(lower[at + 1], sill)
        works.build.quad(wall, *feet, face.at(upper[at + 1], crown), face.at(upper[at], crown))
    depth = min(BELFRY_DEPTH if is_belfry else ARCADE_DEPTH, mass.radius / 3)
    back = Coat(DARK) if is_belfry else works.walling(mass, NICHE_SHADE)
    for u in middles:
        _niche(works, face, u, half, (sill, crown), depth)
        face.patch(back, u, half, sill, crown, -depth)
        if is_belfry:
            bell(face, u, half * 0.6, (sill + crown) / 2, -depth / 2)


def _niche(
    works: Works, face: Face, u: float, half: float, span: tuple[float, float], depth: float
) -> None:
    """An arch's spandrels, and the reveals that run back from it."""
    (sill, crown), at, quad = span, face.at, works.build.quad
    wall, reveal = works.walling(face.mass), works.walling(face.mass, REVEAL_SHADE)
    rows = arch_rows(works.design.door.arch, half, crown)
    right = [(u + half, sill), *((u + wide, y) for wide, y in rows)]
    left = [(2 * u - along, y) for along, y in reversed(right)]
    for first, second in pairwise(dict.fromkeys([*right, *left])):
        quad(reveal, at(*second), at(*first), at(*first, -depth), at(*second, -depth))
    quad(reveal, at(*left[-1]), at(*right[0]), at(*right[0], -depth), at(*left[-1], -depth))
    for (wide, low), (narrow, high) in pairwise(rows):
        works.build.triangle(wall, at(u + narrow, high), at(u + wide, low), at(u + half, crown))
        works.build.triangle(wall, at(u - wide, low), at(u - narrow, high), at(u - half, crown))


def bell(face: Face, u: float, half: float, y: float, out: float) -> None:
    corners = (-half, -half), (half, -half), (half / 2, half), (-half / 2, half)
    a, b, c, d = (face.at(u + right, y + up, out) for right, up in corners)
    face.build.sheet(Coat(BRASS, shade=-0.3, detail=TRIM), a, b, c, d)
