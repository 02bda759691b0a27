"""A site's scene for the viewer, in three layers that the studio renews one by one.

`terrain` is grids of heights and water, in tiles: the viewer walks on those, and draws them while
the land is being edited. `things` are the instances. `land` is the finished ground and horizon.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from seedscape.basics.errors import choose
from seedscape.basics.threads import beside
from seedscape.formats.packing import Column, Precision
from seedscape.formats.scene import Mesh, Node, Surface
from seedscape.growth.land.grids import far_corner, resized
from seedscape.growth.sites.terrain import Terrain
from seedscape.media.models.instances import groups_of
from seedscape.media.models.sites import SiteModel
from seedscape.options import ModelOptions
from seedscape.outputs.daylight import site_lighting
from seedscape.outputs.packs import Packs, finest_precision
from seedscape.outputs.site_views import site_falls, site_size, site_views
from seedscape.outputs.viewer import SceneData
from seedscape.outputs.viewer_things import Group, asset_groups, place_packs

SITE_SHADOW_RADIUS = 0.75  # of the sphere that needs shadows, in sizes of the site
MOST_POOLS = 600
# A walker may come to within about so many metres of anything. Each LOD is for things that look
# this many times as large as the last one's do.
WALKED_TO, LOD_RATIO = 40, 6
TILE, MOST_GRID_POINTS = 64, 1025  # along a side
# Heights are stored to these fractions of a cell: in the grids, in the meshes, and on the horizon.
GRID_STEP, GROUND_STEP, HORIZON_STEP = 1 / 32, 1 / 128, 1 / 8
LAND_PRECISION = Precision(position=0, normal=1 / 40, colour=1 / 128, uv=1, motion=1 / 32)
WATER_PRECISION = LAND_PRECISION._replace(uv=1 / 64, motion=1 / 256)


def terrain_layer(terrain: Terrain, packs: Packs) -> dict[str, Any]:
    height, water = terrain.height, terrain.water
    corner = far_corner(height, terrain.cell)
    if (stride := -(-max(height.shape) // MOST_GRID_POINTS)) > 1:
        shape = tuple(max((each - 1) // stride + 1, 2) for each in height.shape)
        height, water = resized(height, shape), resized(water, shape)
    step = terrain.cell * GRID_STEP
    # Counted in whole steps, the level of still water comes out the same over any depth.
    ground = np.rint(height / np.float32(step))
    depth = np.where(np.isnan(water), 0, np.fmax(np.rint(water / np.float32(step)) - ground, 1))
    tiles = []
    for top in range(0, len(height), TILE):
        for left in range(0, height.shape[1], TILE):
            window = np.s_[top : top + TILE, left : left + TILE]
            lags = (1, ground[window].shape[1])
            columns = {"ground": ground[window], "depth": depth[window]}
            tiles.append(
                packs.table(
                    **{name: Column(each.ravel(), 1, lags) for name, each in columns.items()}
                )
            )
    return {
        "points": height.shape[::-1],
        "size": corner.tolist(),
        "step": step,
        "tile": TILE,
        "tiles": tiles,
    }


def site_scene(model: SiteModel, options: ModelOptions, packs: Packs) -> SceneData:
    """With each asset's coarsest LOD. The others are left in `packs.deferred`."""
    site = model.site
    east, south = far_corner(site.height, site.cell).tolist()
    size, views = site_size(site), site_views(site)
    # The mirror lies at the level of the water nearest the camera.
    wet = np.flatnonzero(site.wet)
    row, column = np.divmod(wet[:: len(wet) // MOST_POOLS + 1], site.wet.shape[1])
    pools = np.stack([column * site.cell, site.water[row, column], row * site.cell], 1)
    land_made = beside(lambda: (model.finish, model.horizon))
    things = asset_groups(model.groups, options, packs)
    finish, _ = land_made()
    return {
        "views": views,
        "view": choose("view", options.view, views),
        "centre": (east / 2, float(site.height.mean()), south / 2),
        "radius": size * SITE_SHADOW_RADIUS,
        "lighting": site_lighting(site, size).described(),
        "site": {"falls": site_falls(site), "pools": pools.round(2).tolist()},
        "terrain": terrain_layer(site, packs),
        "things": things,
        "land": [
            *_land_groups(model, packs),
            *asset_groups(groups_of(model.far_plants), options, packs),
        ],
        "ground": {
            "maps": {name: packs.picture(each.encoded) for name, each in finish.maps.items()},
            "colours": finish.rock_colours | finish.lawn_colours,
            "snow_height": finish.snow_height,
            "sea_level": finish.sea_level,
        },
        "packs": packs.contents,
    }


def whole_scene(model: SiteModel, options: ModelOptions, packs: Packs, budget: float) -> SceneData:
    """With finer LODs too, those that would show most first, until it has `budget` bytes."""
    scene = site_scene(model, options, packs)
    eyes = np.array([view["eye"] for view in scene["views"].values()])
    worths = []
    for group, described in zip(model.groups, scene["things"], strict=True):
        nearest = np.linalg.norm(group.at[:, None] - eyes, axis=-1).min().clip(1, WALKED_TO)
        size = max(group.asset.height, group.asset.width) / nearest
        # The first above the coarsest is always there, or near trees would be cards.
        for step, name in enumerate(described["lods"][-2::-1]):
            worths.append((size / LOD_RATIO**step if step else np.inf, name))
    worths.sort(reverse=True)
    packs.add_deferred([name for worth, name in worths if worth == np.inf])
    packs.add_deferred([name for _, name in worths], budget)
    return scene


def _land_groups(model: SiteModel, packs: Packs) -> Iterator[Group]:
    cell = model.site.cell
    on_grid = (cell, cell * GROUND_STEP, cell)
    ground, water = (each._replace(position=on_grid) for each in (LAND_PRECISION, WATER_PRECISION))
    horizon = LAND_PRECISION._replace(position=cell * HORIZON_STEP)
    meshes: list[tuple[Mesh | None, Precision]] = [
        (_in_strips(mesh), ground) for mesh in model.ground
    ]
    meshes += [(model.water and _in_strips(model.water), water)]
    meshes += [
        (model.horizon.ground, horizon),
        (model.horizon.water, water._replace(position=cell * GROUND_STEP)),
    ]
    for index, (mesh, precision) in enumerate(meshes):
        if mesh:
            yield {
                "lods": [packs.mesh(mesh, precision)],
                "places": packs.place_of(Node(mesh.name, mesh)),
                "fixed": True,
                "edited": index <= len(model.ground),
            }
    for buttresses in (*model.bedrock, *model.far_bedrock):
        yield {
            "lods": [packs.mesh(buttresses.mesh, finest_precision(1))],
            "places": place_packs(buttresses.at, buttresses.turn, buttresses.scale, packs),
            "edited": True,
            "girth": buttresses.mesh.extras["girth"],
        }


def _in_strips(mesh: Mesh) -> Mesh:
    """With neighbouring triangles together. The viewer lays the ground's map over all chunks."""

    def ordered(surface: Surface) -> Surface:
        order = np.argsort(surface.triangles.min(1), kind="stable")
        material = replace(surface.material, texture=None)
        uv = None if material.role == "ground" else surface.uv
        return replace(surface, material=material, triangles=surface.triangles[order], uv=uv)

    return replace(mesh, surfaces=tuple(map(ordered, mesh.surfaces)))
