"""A 3D result."""

import html
import math
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from seedscape.formats.gltf import to_glb
from seedscape.formats.scene import InstancedNode, Node
from seedscape.media.models.lods import DETAILS
from seedscape.media.models.nodes import plant_nodes
from seedscape.options import ModelOptions, changed
from seedscape.outputs.exporters import Files
from seedscape.outputs.meshes import MeshArrays, mesh_arrays
from seedscape.outputs.result import Result
from seedscape.outputs.specimen import Specimen

# A site's scene is composed for a wide picture, and a square would cut off its subject.
STILL_SIZE, SCENE_STILL_SIZE = (1024, 1024), (1280, 720)
# zlib's levels: for one plant that is shown here, for a site that is, and for what is saved.
STORED, QUICK, THOROUGH = 0, 1, 6
PAGE_BUDGET = 3_830_000  # bytes of packs. In base64 and with its script, a page is then under 6 MB.


class Model(Result):
    VERB = "model"

    options: ModelOptions

    def __init__(self, grown: Any, name: str, options: ModelOptions) -> None:
        """`grown` is a plant, a bed or a site. Only a site loads the modules for sites."""
        self.grown, self.name, self.options = grown, name, options
        if isinstance(grown, Specimen):
            self.nodes = plant_nodes(grown, name, options)
        else:
            from seedscape.media.models.sites import SiteModel

            self.site_model = SiteModel(grown)

    @cached_property
    def nodes(self) -> Sequence[Node | InstancedNode]:
        """A site's are made only when wanted, since its page and its Godot scene have their own."""
        return self.site_model.nodes(self.options)

    @property
    def triangles(self) -> int:
        """All the triangles of the file's nodes."""
        return sum(
            node.mesh.triangles * (len(node.at) if isinstance(node, InstancedNode) else 1)
            for node in self.nodes
        )

    @cached_property
    def meshes(self) -> list[MeshArrays]:
        """One for each of the file's primitives. A repeated one is listed once, with its places."""
        return mesh_arrays(self.nodes)

    def recipes(self) -> Sequence[Any]:
        return [self.grown.recipe]

    def unused_options(self, suffixes: Collection[str]) -> Iterator[str]:
        built_in = set(changed(self.options)) & {"lods", "collider", "instancing"}
        if ".tscn" in suffixes and ".glb" not in suffixes:
            yield from (
                f"{name} is not needed: a .tscn always has that." for name in sorted(built_in)
            )
        yield from super().unused_options(suffixes)
        if ".tscn" in suffixes and "hour" in changed(self.options) and not self.options.playable:
            yield "hour sets only a .tscn's windows and water: it has no sky unless it is playable."
        if self.options.lods and ".html" in suffixes and not {".glb", ".tscn"} & {*suffixes}:
            if isinstance(self.grown, Specimen):
                yield "lods is left out: a page shows one plant at one level of detail."
            elif sum(map(len, self.page_scene["packs"].values())) <= PAGE_BUDGET:
                yield "lods is not needed: this page has room for them all."
        if self.options.lods and "detail" in changed(self.options) and suffixes == {".glb"}:
            yield "detail is left out: lods gives all four."
        if self.options.collider and not any(
            "colonly" in node.name + getattr(node, "suffix", "") for node in self.nodes
        ):
            yield "collider is left out: a bed's flowers block no one's way."

    def still(
        self, width: int | None = None, height: int | None = None, view: str | None = None
    ) -> bytes:
        """A PNG from the viewer. It needs the `stills` extra and Chromium."""
        from seedscape.outputs.stills import take_still

        scene = self.scene | {"hour": self.options.hour}  # The browser keeps the last one's.
        view = view or scene["view"]
        usual = SCENE_STILL_SIZE if view == "scene" else STILL_SIZE
        return take_still(
            scene,
            usual[0] if width is None else width,
            usual[1] if height is None else height,
            view,
        )

    @cached_property
    def scene(self) -> dict[str, Any]:
        """What the viewer is handed, with every LOD."""
        return self.packed_scene(STORED if isinstance(self.grown, Specimen) else QUICK)

    @cached_property
    def page_scene(self) -> dict[str, Any]:
        """What a saved page holds."""
        return self.packed_scene(THOROUGH, math.inf if self.options.lods else PAGE_BUDGET)

    def packed_scene(self, effort: int, budget: float = math.inf) -> dict[str, Any]:
        """`effort` is zlib's level. A site's finest LODs are added within `budget` bytes in all."""
        from seedscape.outputs.packs import Packs
        from seedscape.outputs.viewer import plant_scene

        hour = {"hour": self.options.hour} if "hour" in changed(self.options) else {}
        if isinstance(self.grown, Specimen):
            shown = DETAILS.index(self.options.detail) if self.options.lods else 0
            return plant_scene(self.grown, self.nodes[shown].mesh, Packs(effort)) | hour
        from seedscape.outputs.viewer_sites import whole_scene

        return whole_scene(self.site_model, self.options, Packs(effort), budget) | hour

    def _summary(self) -> str:
        return f"{self.name}, {self.triangles:,} triangles"

    def _repr_html_(self) -> str:
        page = html.escape(self.encode(".html").decode())
        return f'<iframe srcdoc="{page}" style="width:100%;height:480px;border:0"></iframe>'


def glb_files(model: Model, path: Path) -> Files:
    return {path: to_glb(model.nodes, model.options.instancing, model.options.compress)}


def viewer_files(model: Model, path: Path) -> Files:
    from seedscape.outputs.viewer import viewer_page

    return {path: viewer_page(model.name, model.page_scene).encode()}


def still_files(model: Model, path: Path) -> Files:
    return {path: model.still()}
