"""Heights and masks land under the .glb, by the rules of Unity's and Unreal's importers."""

import json

import numpy as np
import pytest
from PIL import Image

import seedscape as ss
from seedscape.media.models.ground import TOLERANCE

SITE = {
    "kind": "site",
    "land": {"form": "coast", "size": 200, "relief": 30, "cells": 127, "facing": 30},
    "stands": [],
    "life": {"on": False},
}


def exported(folder, engine):
    site = ss.grow(SITE, engine=engine, masks=True)
    site.save(folder / "a.raw")
    note = json.loads((folder / "a.raw.json").read_text())
    steps = np.fromfile(folder / "a.raw", "<u2").reshape(note["rows"], -1)
    meshes = ss.model(site, detail="low").meshes
    return note, steps, np.vstack([each.positions for each in meshes if each.role == "ground"])


def test_unitys_terrain_lies_under_the_turned_model(tmp_path):
    note, steps, ground = exported(tmp_path, "unity")
    # glTFast negates X; the model is then turned half round and moved.
    x, y, z = (ground * (-1, 1, 1) * (-1, 1, -1) + note["unity_model_position"]).T
    (width, relief, length), last = note["unity_size"], len(steps) - 1
    row, column = np.rint([z / length * last, x / width * last]).astype(int)
    heights = steps[row, column] / 65536 * relief + note["unity_position"][1]
    assert np.abs(heights - y).mean() < 0.2 < np.abs(heights[::-1] - y).mean()


def test_unreals_landscape_lies_under_the_model(tmp_path):
    note, steps, ground = exported(tmp_path, "unreal")
    sidecar = json.loads((tmp_path / "a.json").read_text())
    assert [sidecar[key] for key in ("width", "height", "bpp")] == [127, 127, 16]
    x, z, y = ground.T * 100
    scale, middle = note["unreal_scale"], note["unreal_location"]
    row, column = np.rint([(y - middle[1]) / scale[1] + 63, (x - middle[0]) / scale[0] + 63])
    heights = (steps[row.astype(int), column.astype(int)] - 32768.0) / 128 * scale[2] + middle[2]
    assert np.abs(heights - z).max() < TOLERANCE * scale[0] + 1  # in centimetres


@pytest.mark.parametrize("engine", ["unity", "unreal", "terrain3d"])
def test_masks_have_the_rows_of_the_heights(tmp_path, engine):
    note, steps, _ = exported(tmp_path, engine)
    is_sea = note["lowest"] + steps / 65535 * (note["highest"] - note["lowest"]) < 0
    assert ((np.array(Image.open(tmp_path / "a-water.png")) > 127) == is_sea).mean() > 0.98


def test_one_file_serves_as_our_records_and_as_unreals_description(tmp_path):
    ss.grow(SITE).save(tmp_path / "a.json")
    for names in (["a.r16"], ["a.json", "a.raw"], ["a.json"]):
        ss.grow(SITE, engine="unreal").save(*(tmp_path / name for name in names))
        assert {"bpp", "rivers"} <= json.loads((tmp_path / "a.json").read_text()).keys()
    ss.load(SITE).save(tmp_path / "b.json")
    with pytest.raises(ss.SeedscapeError, match="another name"):
        ss.grow(SITE, engine="unreal").save(tmp_path / "b.raw", force=True)
