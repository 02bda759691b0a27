import io
import json
from typing import get_args

import numpy as np
import pytest
from helpers import hex_colours, pixels_of
from PIL import Image
from scipy import ndimage

import seedscape as ss
from seedscape.media.pixels.backdrops.backdrop import SCROLL
from seedscape.options import Hour

HOURS = get_args(Hour)
SMALL = {"land.cells": 129}


@pytest.fixture(scope="module")
def valley():
    return ss.grow("valley", seed=21, set={"land.cells": 201})


def test_a_backdrop_is_opaque_and_of_the_size_asked(valley):
    assert pixels_of(ss.paint(valley).encode(".png")).shape == (360, 640, 4)
    picture = pixels_of(ss.paint(valley, height=60, width=200, view="waterfall").encode(".png"))
    assert picture.shape == (60, 200, 4) and (picture[..., 3] == 255).all()


def test_every_hour_has_its_own_light_and_a_palette_is_kept_to(valley):
    means = {
        tuple(ss.paint(valley, height=48, hour=hour).pixels.mean((0, 1, 2)).round())
        for hour in HOURS
    }
    assert len(means) == len(HOURS)
    palette = ["#102030", "#306040", "#70a050", "#6090c0", "#f0f0e0"]
    used = np.unique(ss.paint(valley, height=72, palette=palette).pixels.reshape(-1, 4), axis=0)
    assert hex_colours(used) == set(palette)


def test_most_of_the_picture_is_still_in_the_loop(valley):
    backdrop = ss.paint(valley, height=120, frames=4)
    moving = (backdrop.pixels != backdrop.pixels[0]).any((0, 3))
    assert 0.02 < moving.mean() < 0.4
    assert Image.open(io.BytesIO(backdrop.encode(".gif"))).n_frames == 4


@pytest.mark.parametrize("name", ["valley", "savanna", "gravel-river"])
def test_layers_stack_to_the_flat_picture_and_tile(name, tmp_path):
    ss.paint(name, seed=23, height=144, layers=True, set=SMALL).save(tmp_path / "a.json")
    layers = json.loads((tmp_path / "a.json").read_bytes())["layers"]
    assert [each["scroll"] for each in layers] == sorted({each["scroll"] for each in layers})
    stack = np.zeros((144, 256, 4), np.uint8)
    for layer in layers:
        pixels = pixels_of((tmp_path / layer["image"]).read_bytes())
        stack = np.where(pixels[..., 3:] > 0, pixels, stack)
        shown = pixels * (pixels[..., 3:] / 255)
        jumps = np.abs(shown - np.roll(shown, 1, 1)).sum((0, 2))
        assert jumps[0] <= jumps[1:].max(), layer["name"]
    assert np.array_equal(stack, pixels_of((tmp_path / "a.png").read_bytes()))


def test_it_shows_the_recipe_s_own_river_and_tree():
    def painted(river_x, design):
        settings = SMALL | {
            "land.form": "plain",
            "land.relief": 2,
            "stands": [],
            "life.on": False,
            "rivers": [{"points": [[river_x, 0], [river_x, 400]], "width": 12, "wander": 0}],
            "plants": [{"design": design, "at": [200, 160]}],
            "viewpoint": {"at": [200, 200], "toward": [200, 0], "height": 5},
        }
        pixels = ss.paint("gravel-river", height=90, season="spring", set=settings).pixels[0]
        red, green, blue, _ = np.moveaxis(pixels.astype(int), -1, 0)
        return np.nonzero((blue > red + 45)[62:])[1].mean(), (
            (red > green + 15) & (blue > green)
        ).sum()

    (west, pink), (east, green) = painted(188, "blossom"), painted(212, "pine")
    assert west < 70 and east > 90
    assert pink > 40 > green


@pytest.mark.parametrize("form", ["plain", "plateau", "coast", "island"])
def test_land_with_no_river_or_plant_is_painted(form, tmp_path):
    (tmp_path / "a.toml").write_text(f'kind = "site"\nland = {{ form = "{form}", cells = 33 }}')
    for layers in (False, True):
        picture = ss.paint(tmp_path / "a.toml", height=40, layers=layers).picture
        assert picture.frames.all() and len(picture.colours) > 20


@pytest.mark.parametrize(
    ("source", "options", "named"),
    [
        ("valley", {"height": 5000}, "height"),
        ("valley", {"height": 40, "width": 4000}, "width"),
        ("valley", {"height": 2160, "frames": 32}, "fewer frames"),
        ("valley", {"outline": True}, "outline"),
        ("valley", {"view": "above", "set": SMALL}, "scene"),
        ("oak", {"width": 64}, "for a site"),
    ],
)
def test_what_cannot_be_painted_is_refused(source, options, named):
    with pytest.raises(ss.SeedscapeError, match=named):
        ss.paint(source, **options)


def test_in_a_palette_the_sky_stays_blue_and_the_ridges_stand_out_from_it():
    # Its grey is nearer to the middle of the sky than either blue is.
    palette = "#1d2233 #3d5a40 #6f9f45 #5a6078 #9badb7 #6298ff #cddcfa #ffffff".split()  # noqa: SIM905
    site = ss.grow("savanna", set={"land.cells": 129, "ground.dryness": 0.4})
    picture = ss.paint(site, height=120, layers=True, palette=palette).picture
    sky, ridges = (picture.layers[name][0] for name in ("sky", "ridges"))
    grey = (picture.colours == (0x9B, 0xAD, 0xB7)).all(1).argmax() + 1
    assert (sky == grey).mean() < 0.02 and (ridges == grey).any()
    assert (ridges == sky)[ridges > 0].mean() < 0.02


def test_a_band_hazes_a_whole_backdrop():
    site = ss.grow("savanna", set={"land.cells": 129})
    near, far = (ss.paint(site, height=60, band=band).pixels[0, -20:, :, :3] for band in (0, 2))
    assert far.mean() > near.mean() + 20 and far.std() < near.std() * 0.7


def site_of(tmp_path, text, seed=4):
    (tmp_path / "a.toml").write_text(f'kind = "site"\nlife.on = false\n{text}')
    return ss.grow(tmp_path / "a.toml", seed=seed)


def fills(picture, scrolled=0):
    """The fraction of the frame that each layer shows in."""
    front = np.zeros(picture.frames.shape[1:], int)
    for index, (name, layer) in enumerate(picture.layers.items()):
        front[np.roll(layer[0], -round(scrolled * SCROLL[name]), 1) > 0] = index
    return np.bincount(front.ravel(), minlength=len(SCROLL)) / front.size


PLAIN = """
land = { form = "plain", relief = 4, cells = 65 }
viewpoint = { at = [256, 500], toward = [256, 100], height = 3, horizon = 0.65 }
"""
FOREST = 'stands = [{ design = "pine", density = 400, cover = 0.9 }]'


@pytest.mark.parametrize("seed", [4, 5])
def test_every_layer_of_a_dense_forest_shows_however_it_is_scrolled(seed, tmp_path):
    picture = ss.paint(site_of(tmp_path, PLAIN + FOREST, seed), height=90, layers=True).picture
    shown = np.array([fills(picture, scrolled) for scrolled in range(0, 1000, 50)])
    assert shown[0].min() > 0.025 and shown.mean(0).min() > 0.025 and shown.max() < 0.6


@pytest.mark.parametrize("form", ["hills", "valley", "plateau", "coast", "island"])
def test_every_layer_of_plain_land_shows_and_has_ground_down_to_the_bottom(form, tmp_path):
    site = site_of(tmp_path, f'land = {{ form = "{form}", cells = 65 }}', seed=44)
    picture = ss.paint(site, height=72, layers=True).picture
    assert fills(picture).min() > 0.015
    for layer in picture.layers.values():
        parts = ndimage.label(layer[0], np.ones((3, 3)))[0]
        assert layer[0, -1].all() and (parts == parts[-1, 0]).sum() > (parts > 0).sum() * 0.98


def test_a_far_mountain_is_wooded_where_a_nearer_one_hides_it(tmp_path):
    site = site_of(
        tmp_path,
        """
        season = "winter"
        stands = [{ design = "pine", density = 60, cover = 1 }]
        land = { form = "valley", size = 2000, relief = 700, cells = 129 }
        viewpoint = { at = [1000, 1950], toward = [1000, 100], height = 8, horizon = 0.7 }
        """,
    )
    picture = ss.paint(site, height=144, layers=True).picture
    red, green, blue = picture.colours.astype(int).T
    is_green = np.append(False, (green > red + 12) & (green > blue - 4))
    hidden = picture.layers["middle"][0] > 0
    hidden[int(144 * 0.68) :] = False
    assert is_green[picture.layers["far"][0][hidden]].mean() > 0.1  # The rest of each pine is snow.


def test_layers_that_a_slope_hides_are_reported(tmp_path):
    site = site_of(tmp_path, PLAIN.replace("0.65", "0.1").replace("relief = 4", "relief = 200"))
    with pytest.warns(ss.SeedscapeWarning, match="hardly show from here: sky"):
        ss.paint(site, height=40, layers=True)


def test_placed_plants_are_painted_or_reported(tmp_path):
    def pink(at, **options):
        plants = f'\nplants = [{{ design = "blossom", at = {at} }}]\nseason = "spring"'
        pixels = ss.paint(site_of(tmp_path, PLAIN + "stands = []" + plants), height=60, **options)
        red, green, blue, _ = np.moveaxis(pixels.pixels[0].astype(int), -1, 0)
        return ((red > green + 15) & (blue > green)).sum()

    assert pink([256, 488]) > 200
    for at in ([233, 466], [279, 466]):  # Where the sides of the layers fade.
        assert pink(at, layers=True) > 20
    with pytest.warns(ss.SeedscapeWarning, match=r"hide the view: blossom at \[256, 497\]"):
        assert pink([256, 497]) < 20
    assert pink([256, 510]) < 20  # Behind the eye, which needs no word.


def test_a_grove_s_trees_that_would_hide_the_view_are_reported(tmp_path):
    grove = 'groves = [{ design = "oak", at = [256, 490], radius = 8, count = 3 }]'
    with pytest.warns(ss.SeedscapeWarning, match=r"hide the view: oak at \["):
        ss.paint(site_of(tmp_path, PLAIN + "stands = []\n" + grove), height=32)
