"""Buttresses on the cliffs just beyond a site's edge, so that its rock does not end there."""

from seedscape.basics.arrays import blend, length, smoothstep, unit
from seedscape.basics.chance import Stream
from seedscape.basics.shapes import face_normals
from seedscape.formats.scene import InstancedNode, Surface
from seedscape.growth.sites.outland import Outland
from seedscape.media.models.bedrock_shapes import BUTTRESSES
from seedscape.media.models.buttresses import shape_nodes

BELT = (0.25, 0.6)  # sizes of the site, over which they give out
UPWARD = (0.8, 0.62)  # of the land's normal, over which they come in
RADIUS, LAYERS, MOST = 5.5, 0.7, 700
SUNK, PROUD = 0.2, 0.35  # of the radius
SHAPES = 2


def far_buttress_nodes(outland: Outland, ground: Surface) -> list[InstancedNode]:
    """At most one to a triangle of the horizon's `ground`."""
    site = outland.site
    if site.recipe.land.seeded_form == "dunes":
        return []
    faces = face_normals(ground.positions, ground.triangles)
    is_steep = faces[:, 1] < length(faces) * UPWARD[0]
    faces, at = faces[is_steep], ground.positions[ground.triangles[is_steep]].mean(1)
    edge, distance = outland.sources(at[:, ::2])
    chance, size, turn, shape = Stream(site.seed, "far buttresses").uniform(4, len(at))
    radius = RADIUS * blend(*BUTTRESSES.sizes, size * size)
    wanted = length(faces) / 2 / RADIUS**2 * LAYERS * smoothstep(*BELT[::-1], distance)
    wanted *= smoothstep(*UPWARD, unit(faces)[:, 1]) * (site.at(site.shore, edge) > RADIUS)
    wanted *= distance * outland.size > radius  # Within the site they might swallow something.
    is_kept = chance < wanted * MOST / max(wanted.sum(), MOST)
    at = at + (unit(faces * (1, 0, 1)) * -SUNK + (0, PROUD, 0)) * radius[:, None]
    return shape_nodes(
        BUTTRESSES, at[is_kept], turn[is_kept], radius[is_kept], shape[is_kept] * SHAPES, "far-"
    )
