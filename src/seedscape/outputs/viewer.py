"""The offline viewer: a scene, its views and the bundled script, in one page."""

import html
from pathlib import Path
from string import Template
from typing import Any

import msgspec
import numpy as np

from seedscape.formats.scene import Mesh, Node
from seedscape.growth.assets.parts import PAD
from seedscape.growth.plants.beds import GrownBed
from seedscape.media.models.stage import stage_nodes
from seedscape.outputs.lighting import plant_lighting
from seedscape.outputs.packs import Packs, finest_precision
from seedscape.outputs.specimen import Specimen
from seedscape.outputs.views import (
    BUILDING_AZIMUTH,
    PLANT_AZIMUTH,
    building_view,
    plant_view,
)

SceneData = dict[str, Any]

BUNDLE = Path(__file__).with_name("bundle")
# Of the sphere that needs shadows, in sizes of what is shown.
PLANT_SHADOW_RADIUS = 0.95


def viewer_page(title: str, scene: SceneData | None) -> str:
    page = Template((BUNDLE / "viewer.html").read_text(encoding="utf-8"))
    script = (BUNDLE / "viewer.js").read_text(encoding="utf-8")
    data = as_json(scene).replace("<", "\\u003c")
    return page.substitute(title=html.escape(title), scene=data, script=script)


def plant_scene(grown: Specimen, mesh: Mesh, packs: Packs) -> SceneData:
    low, high = mesh.bounds()
    size = float((high - low).max())
    points = np.vstack([surface.positions for surface in mesh.surfaces])
    view, turn = plant_view(points), 0
    if grown.recipe.kind == "building":
        view, turn = building_view(points), PLANT_AZIMUTH - BUILDING_AZIMUTH
    groups = [
        {
            "lods": [packs.mesh(node.mesh, finest_precision(size))],
            "places": packs.place_of(node),
            "fixed": True,
        }
        for node in (Node(mesh.name, mesh), *plant_stage(grown, mesh, size))
    ]
    return {
        "views": {"front": view},
        "view": "front",
        "centre": ((low + high) / 2).tolist(),
        "radius": size * PLANT_SHADOW_RADIUS,
        "lighting": plant_lighting(size, turn).described(),
        "things": groups,
        "packs": packs.contents,
    }


def plant_stage(grown: Specimen, mesh: Mesh, size: float) -> list[Node]:
    low, high = mesh.bounds()
    afloat = not isinstance(grown, GrownBed) and (
        grown.stands_on != "ground" or bool((grown.blades.outline == PAD).any())
    )
    return stage_nodes(
        size, float(high[1]), grown.recipe.season, afloat, (low + high) * (0.5, 0, 0.5)
    )


def as_json(scene: SceneData | None) -> str:
    """With its packs in base64."""
    return msgspec.json.encode(scene).decode()
