"""The offline viewer: a scene, its views and the bundled script, in one page."""

import base64
import gzip
import html
import json
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np

from seedscape.basics.errors import choose
from seedscape.formats.gltf import to_glb
from seedscape.formats.scene import InstancedNode, Mesh, Node
from seedscape.growth.assets.parts import PAD
from seedscape.growth.land.grids import far_corner
from seedscape.growth.plants.beds import GrownBed
from seedscape.media.models.stage import stage_nodes
from seedscape.outputs.lighting import plant_lighting, site_lighting
from seedscape.outputs.specimen import Specimen
from seedscape.outputs.views import (
    BUILDING_AZIMUTH,
    PLANT_AZIMUTH,
    building_view,
    plant_view,
    site_views,
)

if TYPE_CHECKING:
    from seedscape.growth.sites.sites import GrownSite

SceneData = dict[str, Any]
Nodes = Sequence[Node | InstancedNode]

BUNDLE = Path(__file__).with_name("bundle")
# Of the sphere that needs shadows, in sizes of what is shown.
PLANT_SHADOW_RADIUS, SITE_SHADOW_RADIUS = 0.95, 0.75
MOST_POOLS = 600


class Fall(TypedDict):
    foot: tuple[float, float, float]
    width: float
    height: float


def viewer_page(title: str, scene: SceneData | None) -> str:
    page = Template((BUNDLE / "viewer.html").read_text(encoding="utf-8"))
    script = (BUNDLE / "viewer.js").read_text(encoding="utf-8")
    data = json.dumps(scene and packed(scene)).replace("<", "\\u003c")
    return page.substitute(title=html.escape(title), scene=data, script=script)


def plant_scene(grown: Specimen, mesh: Mesh) -> SceneData:
    low, high = mesh.bounds()
    size = float((high - low).max())
    points = np.vstack([surface.positions for surface in mesh.surfaces])
    view, turn = plant_view(points), 0
    if grown.recipe.kind == "building":
        view, turn = building_view(points), PLANT_AZIMUTH - BUILDING_AZIMUTH
    return {
        "views": {"front": view},
        "view": "front",
        "centre": ((low + high) / 2).tolist(),
        "radius": size * PLANT_SHADOW_RADIUS,
        "lighting": plant_lighting(size, turn)._asdict(),
        "glb": _glb([Node(mesh.name, mesh), *plant_stage(grown, mesh, size)]),
        "parts": {},
    }


def plant_stage(grown: Specimen, mesh: Mesh, size: float) -> list[Node]:
    low, high = mesh.bounds()
    afloat = not isinstance(grown, GrownBed) and (
        grown.stands_on != "ground" or bool((grown.blades.outline == PAD).any())
    )
    return stage_nodes(
        size, float(high[1]), grown.recipe.season, afloat, (low + high) * (0.5, 0, 0.5)
    )


def site_scene(site: "GrownSite", nodes: Nodes, parts: Mapping[str, Nodes], view: str) -> SceneData:
    east, south = far_corner(site.height, site.cell).tolist()
    size, views = site_size(site), site_views(site)
    gaze = np.subtract(views["scene"]["target"], views["scene"]["eye"])
    # The mirror lies at the level of the water nearest the camera.
    wet = np.flatnonzero(site.wet)
    row, column = np.divmod(wet[:: len(wet) // MOST_POOLS + 1], site.wet.shape[1])
    pools = np.stack([column * site.cell, site.water[row, column], row * site.cell], 1)
    return {
        "views": views,
        "view": choose("view", view, views),
        "centre": (east / 2, float(site.height.mean()), south / 2),
        "radius": size * SITE_SHADOW_RADIUS,
        "lighting": site_lighting(site, size, gaze)._asdict(),
        "site": {"falls": site_falls(site), "pools": pools.round(3).tolist()},
        "glb": _glb(nodes),
        "parts": {name: _glb(part) if part else b"" for name, part in parts.items()},
    }


def site_size(site: "GrownSite") -> float:
    return float(max(*far_corner(site.height, site.cell), np.ptp(site.height)))


def site_falls(site: "GrownSite") -> list[Fall]:
    return [
        {"foot": (x, level, y), "width": fall.width, "height": fall.height}
        for fall in site.waterfalls
        for x, y, level in [fall.foot]
    ]


def packed(scene: SceneData, effort: int = 1) -> SceneData:
    """With its GLBs as text. An effort of 0 is for a scene that is sent, not saved."""

    def text(glb: bytes) -> str:
        return base64.b64encode(glb and gzip.compress(glb, effort, mtime=0)).decode()

    with ThreadPoolExecutor() as packers:
        glb, *parts = packers.map(text, [scene["glb"], *scene["parts"].values()])
    return scene | {"glb": glb, "parts": dict(zip(scene["parts"], parts, strict=True))}


def _glb(nodes: Nodes) -> bytes:
    return to_glb(nodes, instancing=True, lean=True)
