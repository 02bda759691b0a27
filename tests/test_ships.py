"""Ships, quays and wares, and sheets of headings."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

import seedscape as ss
from seedscape.basics.arrays import cross, length
from seedscape.cli.main import app
from seedscape.growth.assets.panels import Finish
from seedscape.growth.props.wares import WARES, WareColours, grow_ware
from seedscape.recipes.culture import USUAL_CULTURES

SHIPS = [f"{culture}-{size}" for culture in USUAL_CULTURES for size in ("ship", "boat")]


def triangles(asset):
    solids = sum(len(mesh.faces) for mesh in asset.solid_meshes)
    return len(asset.panels.paint) + asset.panels.are_quads.sum() + solids


@pytest.mark.parametrize("name", [*SHIPS, "ship"])
def test_a_ship_keeps_its_beam_its_budget_and_a_seam_at_the_waterline(name):
    first, second = (ss.grow(name, seed=seed) for seed in (1, "other"))
    assert first != second
    assert first == ss.grow(name, seed=1)
    for ship in (first, second):
        corners = ship.panels.corners
        hull = corners[ship.panels.finish == Finish.PLANKS]
        assert np.abs(hull[..., 2]).max() <= ship.recipe.width / 2 + 1e-9
        assert hull[..., 1].min() < 0
        assert not ((hull[..., 1].min(1) < 0) & (hull[..., 1].max(1) > 0)).any()
        assert np.isfinite(ship.panels.normals).all()
        assert triangles(ship) <= 3100


@pytest.mark.parametrize("name", SHIPS)
def test_cloth_takes_only_the_sail_and_flag_colours(name):
    ship = ss.grow(name, set={"sail_colour": "#808080", "flag_colour": "#707070"})
    paints = ship.panels.paint[ship.panels.finish == Finish.CLOTH]
    assert {ship.palette[paint] for paint in paints} in ({"#808080"}, {"#808080", "#707070"})


@pytest.mark.parametrize("culture", USUAL_CULTURES)
def test_some_sail_shows_from_every_side(culture):
    panels = ss.grow(f"{culture}-ship").panels
    corners = panels.corners[panels.finish == Finish.CLOTH]
    areas = cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])
    angles = np.radians(np.arange(0, 180, 5))
    seen = np.abs(areas[:, :1] * np.cos(angles) + areas[:, 2:] * np.sin(angles)).sum(0)
    assert seen.min() > length(areas).sum() * 0.15


@pytest.mark.parametrize("length", [2, 7, 12.5, 34, 80])
def test_a_quay_is_as_long_as_its_design_and_stands_on_what_a_site_carries_down(length):
    quay = ss.grow("quay", set={"length": length})
    decks = quay.panels.corners[np.isin(quay.panels.finish, (Finish.PLANKS, Finish.PAVING))]
    decks = decks[(np.abs(decks[..., 1] - 1.3) < 0.03).all(1)]
    assert np.ptp(decks[..., 0]) == pytest.approx(length, abs=0.05)
    roles = [solid.role for solid in quay.solids]
    assert roles.count("masonry") == 1
    assert roles.count("pile") >= (length - 7) // 3 * 2


@pytest.mark.parametrize("name", WARES)
def test_a_ware_keeps_to_its_plan_and_its_budget_and_has_feet(name):
    for seed in range(6):
        ware = grow_ware(name, seed, WareColours())
        ends = np.reshape([(solid.start, solid.end) for solid in ware.solids], (-1, 3))
        points = np.vstack([ware.panels.corners.reshape(-1, 3), ends])
        reach = np.abs(points).max(0)
        assert reach[0] <= WARES[name].length / 2 + 0.1
        assert reach[2] <= WARES[name].width / 2 + 0.1
        assert -0.5 < points[:, 1].min() < -0.3
        assert triangles(ware) <= 420


@pytest.mark.parametrize("count", [8, 16])
def test_the_bow_points_to_each_heading_about_one_pivot(count):
    marked = {"ship.masts": [], "ship.bow.post": 0.1, "ship.bow.head": "dragon"}
    dark = dict.fromkeys(("wall_colour", "trim_colour", "ship.deck_colour"), "#303050")
    sprite = ss.paint("norse-boat", headings=count, height=64, set=marked | dark)
    assert len(sprite.pixels) == count
    is_gilt = sprite.pixels[..., 0].astype(int) - sprite.pixels[..., 2] > 50
    heads = np.array([np.argwhere(frame).mean(0) for frame in is_gilt])
    south, east = (heads - heads.mean(0)).T
    bearings = np.radians(np.arange(count) * 360 / count)
    assert east / east.max() == pytest.approx(np.sin(bearings), abs=0.15)
    assert south / south.max() == pytest.approx(-np.cos(bearings), abs=0.15)
    assert heads[:, 1].mean() == pytest.approx(sprite.pivot[0], abs=1)


def test_a_sprite_is_cut_at_the_waterline():
    boat = ss.paint("greek-boat", headings=8, height=64)
    east = boat.pixels[2, ..., 3]
    below_pivot = np.flatnonzero(east.any(1)).max() - boat.pivot[1]
    # The near side of the waterline is all that lies below the middle.
    assert below_pivot <= boat.recipe.width / 2 * 0.8 * np.sin(np.radians(35)) * boat.picture.scale


def test_a_sheet_names_a_loop_for_each_heading(tmp_path):
    arguments = ["sheet", "norse-boat", "daisy", "--headings", "8", "--frames", "2"]
    outputs = ["-o", str(tmp_path / "a.json"), "-o", str(tmp_path / "b.tres")]
    assert CliRunner().invoke(app, [*arguments, "--height", "32", *outputs]).exit_code == 0
    data, resource = (
        json.loads((tmp_path / "a.json").read_text()),
        (tmp_path / "b.tres").read_text(),
    )
    for name in ("norse-boat", "daisy"):
        loops = {key: keys for key, keys in data["animations"].items() if key.startswith(name)}
        assert [key.split("-")[-1] for key in loops] == ["n", "ne", "e", "se", "s", "sw", "w", "nw"]
        assert all(f'"{key}"' in resource and len(keys) == 2 for key, keys in loops.items())
        frames = [data["frames"][key] for keys in loops.values() for key in keys]
        assert len({repr((each["sourceSize"], each["anchor"])) for each in frames}) == 1


@pytest.mark.parametrize(("source", "count"), [("ship", 12), ("ship", 0), ("valley", 8)])
def test_other_headings_are_refused(source, count):
    with pytest.raises(ss.SeedscapeError, match="headings"):
        ss.paint(source, headings=count)
