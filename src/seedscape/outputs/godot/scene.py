"""A model's files for Godot."""

from pathlib import Path
from typing import TYPE_CHECKING

from seedscape.basics.looks import HOURS
from seedscape.formats.godot.files import check_name, godot_files
from seedscape.formats.godot.records import SceneNode
from seedscape.outputs.godot.playable import project_files
from seedscape.outputs.godot.resources import Folder
from seedscape.outputs.specimen import Specimen

if TYPE_CHECKING:
    from seedscape.outputs.model import Model


def scene_files(model: "Model", path: Path) -> dict[Path, bytes]:
    check_name(path)
    folder = Folder(has_lit_windows=HOURS[model.options.hour].darkness > 0)
    if isinstance(model.grown, Specimen):
        from seedscape.outputs.godot.plants import plant_nodes

        nodes = plant_nodes(folder, model.grown, model.name, model.options)
    else:
        from seedscape.outputs.godot.sites import site_nodes

        nodes = site_nodes(folder, model.site_model, model.options)
    files = godot_files(path, SceneNode(model.name, "Node3D", {}, nodes))
    return files | (project_files(path) if model.options.playable else {})
