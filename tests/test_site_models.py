"""A site as a 3D model: its files, its ground and its shaders."""

from collections import Counter

import numpy as np
import pytest
from helpers import assert_valid_gltf, command, gltf_of, presets_of

import seedscape as ss
from seedscape.basics.chance import Stream
from seedscape.basics.colour import decode
from seedscape.basics.shapes import face_normals
from seedscape.media.models.triangulation import Triangulation

SMALL = {"land.cells": 257}


def test_every_preset_is_a_valid_model(tmp_path):
    valley = ss.grow("valley", set=SMALL)
    for name in presets_of("site"):
        ss.model(name, set=SMALL, season="winter" if name == "savanna" else None).save(
            tmp_path / f"{name}.glb"
        )
    ss.model(valley, instancing=True, collider=True, style="low-poly").save(
        tmp_path / "instanced.glb"
    )
    ss.model("savanna", set={"land.cells": 50, "rivers": [], "lakes": []}, lods=True).save(
        tmp_path / "dry.glb"
    )
    assert_valid_gltf(list(tmp_path.glob("*.glb")))
    plain, instanced = (
        gltf_of((tmp_path / name).read_bytes()) for name in ("valley.glb", "instanced.glb")
    )
    assert (
        len(plain["nodes"]) > len(valley.instances.layer("plants").at) > 10 * len(plain["meshes"])
    )
    assert len(instanced["nodes"]) < 150 and "bridge-0-colonly" in {
        node["name"] for node in instanced["nodes"]
    }


@pytest.mark.parametrize("shape", [(2, 2), (33, 33), (20, 45), (64, 17)])
def test_simplified_ground_covers_the_grid_without_cracks(shape):
    heights = Stream(1, "bumps").uniform(*shape).cumsum(0).cumsum(1) / 40
    triangulation = Triangulation(heights, np.ones(shape), 0.1, 10_000)
    triangles = triangulation.triangles()
    row, column = np.divmod(np.arange(heights.size), shape[1])
    areas = face_normals(np.stack([column, heights.ravel(), row], 1), triangles)[:, 1] / 2
    assert areas.min() > 0 and areas.sum() == (shape[0] - 1) * (shape[1] - 1)
    edges = Counter(
        frozenset(pair) for a, b, c in triangles.tolist() for pair in ((a, b), (b, c), (c, a))
    )
    on_rim = (row % (shape[0] - 1) == 0) | (column % (shape[1] - 1) == 0)
    assert all(count == 2 or on_rim[list(edge)].all() for edge, count in edges.items())
    assert np.abs(triangulation.heights_at(column * 1.0, row * 1.0) - heights.ravel()).max() < 0.3
    assert len(triangles) < heights.size * 1.6


def test_shaders_are_written_but_never_over_changed_ones(tmp_path):
    assert command("shaders", "-o", tmp_path).returncode == 0
    godot = (tmp_path / "water.gdshader").read_text()
    assert (tmp_path / "water.glsl").read_text().replace("  ", "\t") in godot
    (tmp_path / "wind.glsl").write_text("mine")
    assert command("shaders", "-o", tmp_path).returncode == 2


def test_a_glb_s_ground_has_fine_tiles_the_map_s_colours_and_the_same_shape():
    model = ss.model("valley", set=SMALL | {"stands": []}, detail="low")
    tiled = [mesh for mesh in model.meshes if mesh.role == "ground"]
    mapped = [surface for mesh in model.site_model.ground for surface in mesh.surfaces]
    for mesh in tiled:
        assert np.ptp(mesh.positions[:, 0]) / np.ptp(mesh.uv[:, 0]) / len(mesh.texture) < 0.05

    def volume(points, faces):
        return (face_normals(points, faces)[:, 1] * points[faces, 1].mean(1)).sum()

    whole = sum(volume(each.positions, each.triangles) for each in mapped)
    assert sum(volume(each.positions, each.faces) for each in tiled) == pytest.approx(whole, 1e-4)
    grass = max(tiled, key=lambda mesh: len(mesh.faces))
    picture = decode(mapped[0].material.texture.pixels / 255)
    column, row = np.rint(grass.positions[:, ::2] / model.grown.cell * 2).astype(int).T
    shown = grass.colours.mean(0) * decode(grass.texture / 255).mean()
    assert shown == pytest.approx(picture[row, column].mean(0), abs=0.02)
