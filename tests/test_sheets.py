"""Many sprites on one sheet."""

import json
from unittest import mock

import numpy as np
import pytest
from helpers import (
    PLANTS,
    command,
    pixels_of,
)

import seedscape as ss
from seedscape.cli.making import sheet as sheet_command


def test_a_sheet_holds_each_sprite_as_painted(tmp_path):
    words = "sheet oak daisy --season spring --season fall --frames 2 --count 2 --height 48"
    assert command(*words.split(), "-o", "all.json", cwd=tmp_path).returncode == 0
    data = json.loads((tmp_path / "all.json").read_text())
    sheet = pixels_of((tmp_path / "all.png").read_bytes())
    first = data["meta"]["frameTags"][0]["from"]
    assert list(data["frames"]) == [str(first + key) for key in range(16)]
    assert data["meta"]["image"] == "all.png" and len(data["animations"]) == 8
    box = data["frames"][data["animations"]["oak-2-autumn"][1]]["frame"]
    cut = sheet[box["y"] : box["y"] + box["h"], box["x"] : box["x"] + box["w"]]
    alone = ss.paint("oak", seed=2, season="autumn", frames=2, height=48).pixels[1]
    assert np.array_equal(cut * (cut[..., 3:] > 0), alone)


def test_a_sheet_of_many_colours_keeps_them_all():
    sprites = [ss.paint(name, height=48) for name in PLANTS]
    wanted = {tuple(colour) for sprite in sprites for colour in sprite.picture.colours}
    sheet = pixels_of(ss.sheet(sprites).encode(".png"))
    assert len(wanted) > 256 and set(map(tuple, sheet[sheet[..., 3] > 0][:, :3])) == wanted


class PaintingBegan(Exception):
    pass


@pytest.mark.parametrize(
    ("words", "fits"),
    [
        ("cypress --count 1100 --height 400", True),
        ("acacia --count 135 --height 512", True),
        ("acacia --count 160 --height 512", False),
        ("acacia --count 250 --height 512", False),
        ("oak daisy --count 8000 --height 1024", False),
        ("valley --count 400", False),
    ],
)
def test_whether_a_sheet_fits_is_known_before_painting(words, fits):
    outcome = PaintingBegan if fits else ss.SeedscapeError
    with mock.patch("seedscape.api.sheet", side_effect=PaintingBegan), pytest.raises(outcome):
        sheet_command.main(words.split(), standalone_mode=False)


def test_the_frame_limit_holds_in_python_too():
    with pytest.raises(ss.SeedscapeError, match="at most 16,384 frames"):
        ss.sheet([ss.paint("daisy", height=4, frames=32)] * 513)


def test_a_sheet_keeps_the_layers_that_only_some_sprites_have(tmp_path):
    oak = ss.paint("oak", height=16, layers=True, normal_map=True)
    ss.sheet([ss.paint("daisy", height=16), oak]).save(tmp_path / "a.json")
    assert {"a-wood.png", "a-normal.png"} < {path.name for path in tmp_path.iterdir()}


def test_no_two_sheets_share_a_frame_s_key():
    sprites = [ss.paint("oak", height=16, frames=2, hour=hour) for hour in ("noon", "dusk")]
    first, second = (json.loads(each.encode(".json"))["frames"].keys() for each in sprites)
    assert len(first | second) == 4


def test_a_sheet_in_proportion_keeps_the_order_of_heights(tmp_path):
    command("sheet", "daisy", "dogwood", "oak", "--in-proportion", "--height", 90, cwd=tmp_path)
    frames = json.loads((tmp_path / "sheet.json").read_bytes())["frames"].values()
    daisy, dogwood, oak = (each["frame"]["h"] for each in frames)
    assert 8 <= daisy < dogwood * 0.6 < oak * 0.36 and 85 <= oak <= 90
