"""The offline viewer: a scene, its opening view and the bundled script, in one page."""

import base64
import html
import json
import math
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING, Any

import numpy as np

from seedscape.basics.arrays import Floats, heading
from seedscape.formats.gltf import to_glb
from seedscape.formats.scene import Node
from seedscape.growth.plants.beds import GrownBed
from seedscape.growth.plants.plant import PAD, Plant
from seedscape.media.models.stage import stage_nodes

if TYPE_CHECKING:
    from seedscape.growth.sites.sites import GrownSite

SceneData = dict[str, Any]

BUNDLE = Path(__file__).with_name("bundle")
PLANT_FOV, SITE_FOV = 26, 38
# A tree is seen from the ground; whatever is knee-high, from above.
EYE_HEIGHTS, LOOK_DOWN = (0.12, 0.35, 1.0, 3.0, 8.0), (27, 20, 13, 6, -2)


def viewer_page(title: str, scene: SceneData | None) -> str:
    page = Template((BUNDLE / "viewer.html").read_text(encoding="utf-8"))
    script = (BUNDLE / "viewer.js").read_text(encoding="utf-8")
    data = json.dumps(scene).replace("<", "\\u003c")
    return page.substitute(title=html.escape(title), scene=data, script=script)


def plant_scene(grown: Plant | GrownBed, nodes: list[Node]) -> SceneData:
    low, high = nodes[0].mesh.bounds()
    size = float((high - low).max())
    afloat = isinstance(grown, Plant) and bool((grown.blades.outline == PAD).any())
    middle = (low + high) / 2 * (1, 0, 1)
    stage = stage_nodes(size, float(high[1]), grown.recipe.season, afloat, middle)
    look_down = np.interp(high[1], EYE_HEIGHTS, LOOK_DOWN) + 10 * (size > high[1] * 2.2)
    points = np.vstack([surface.positions for surface in nodes[0].mesh.surfaces])
    view = _framed(points, float(look_down), PLANT_FOV, 1.1)
    return _scene([*nodes, *stage], view, (low + high) / 2, size * 0.95, (size * 3, size * 42))


def site_scene(site: "GrownSite", nodes: list[Node]) -> SceneData:
    low, high = nodes[0].mesh.bounds()
    size = float((high - low).max())
    # The opening view follows the first river, if there is one.
    subject = nodes[0].mesh.surfaces[0].positions[::97]
    if site.rivers:
        river = site.rivers[0]
        subject = np.insert(river.points, 1, river.surface, 1)[len(river.surface) // 5 :]
    view = _framed(subject, 27, SITE_FOV, 1.0)
    return _scene(nodes, view, (low + high) / 2, size * 0.72, (size, size * 7))


def _framed(points: Floats, look_down: float, fov: float, margin: float) -> dict[str, Any]:
    """A view from the south that just holds the points."""
    back, up = heading(90.0, 90 - look_down), heading(90.0, -look_down)
    axes = np.array([(1, 0, 0), up, back])
    seen = points @ axes.T
    middle = (seen.min(0) + seen.max(0)) / 2
    seen -= middle
    distance = (
        np.abs(seen[:, :2]).max(1) * margin / math.tan(math.radians(fov / 2)) + seen[:, 2]
    ).max()
    target = middle @ axes
    return {"eye": (target + back * distance).tolist(), "target": target.tolist(), "fov": fov}


def _scene(
    nodes: list[Node],
    view: dict[str, Any],
    centre: Floats,
    radius: float,
    haze: tuple[float, float],
) -> SceneData:
    glb = base64.b64encode(to_glb(nodes)).decode()
    return {"glb": glb, "view": view, "centre": centre.tolist(), "radius": radius, "haze": haze}
