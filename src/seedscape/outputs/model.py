"""A 3D result."""

import html
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from seedscape.formats.gltf import to_glb
from seedscape.growth.plants.beds import GrownBed
from seedscape.growth.plants.plant import Plant
from seedscape.media.models.assets import Export, plant_nodes
from seedscape.outputs.result import Result

if TYPE_CHECKING:
    from seedscape.formats.scene import Node
    from seedscape.outputs.data import SiteData
    from seedscape.outputs.viewer import SceneData

STILL_SIZE = 1024


class Model(Result):
    VERB = "model"

    def __init__(self, grown: "Plant | GrownBed | SiteData", name: str, export: Export) -> None:
        self.grown, self.name, self.export = grown, name, export
        self.nodes = self._nodes(export)

    def _nodes(self, export: Export) -> "list[Node]":
        if isinstance(self.grown, Plant | GrownBed):
            return plant_nodes(self.grown, self.name, export)
        from seedscape.media.models.sites import site_nodes

        return site_nodes(self.grown, export)

    @property
    def triangles(self) -> int:
        """All the triangles of the file's nodes."""
        return sum(node.mesh.triangles for node in self.nodes)

    def inputs(self) -> list[Path]:
        return self.grown.inputs() if isinstance(self.grown, Result) else []

    def encode(self, suffix: str) -> bytes:
        if suffix == ".glb":
            return to_glb(self.nodes, self.export.instancing)
        if suffix == ".png":
            return self.still()
        from seedscape.outputs.viewer import viewer_page

        return viewer_page(self.name, self.scene_data()).encode()

    def still(self, width: int = STILL_SIZE, height: int = STILL_SIZE) -> bytes:
        """A PNG from the viewer. It needs the `stills` extra and Chromium."""
        from seedscape.outputs.stills import take_still

        return take_still(self.scene_data(), width, height)

    def scene_data(self) -> "SceneData":
        """What the viewer is given."""
        from seedscape.outputs.viewer import plant_scene, site_scene

        shown = replace(self.export, lods=False, collider=False)
        nodes = self.nodes if shown == self.export else self._nodes(shown)
        if isinstance(self.grown, Plant | GrownBed):
            return plant_scene(self.grown, nodes)
        return site_scene(self.grown, nodes)

    def _repr_html_(self) -> str:
        page = html.escape(self.encode(".html").decode())
        return f'<iframe srcdoc="{page}" style="width:100%;height:480px;border:0"></iframe>'
