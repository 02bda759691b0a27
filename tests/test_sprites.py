import io
from dataclasses import replace
from unittest import mock

import numpy as np
import pytest
from helpers import BEDS, PLANTS, SEASONS, TREES, command, pixels_of, records
from hypothesis import given, settings, strategies
from PIL import Image, ImageSequence
from scipy import ndimage

import seedscape as ss
from seedscape.basics.colour import decode, to_oklab
from seedscape.basics.rows import picked
from seedscape.media.pixels import sprites as painting_sprites
from seedscape.media.pixels.camera import Camera
from seedscape.media.pixels.draw_call import DrawCall
from seedscape.media.pixels.fragments import Rect
from seedscape.media.pixels.wood import rasterise_wood
from seedscape.recipes.flower import Flower
from seedscape.recipes.tree import Tree

SIDE_VIEW = Camera(scale=8, pitch=2, is_side_view=True)


def solid(sprite):
    return sprite.picture.frames[0] > 0


def lightness(pixels):
    return to_oklab(decode(pixels[..., :3] / 255))[..., 0]


@pytest.mark.parametrize("name", PLANTS + BEDS)
def test_every_plant_fills_its_height_unclipped_in_every_season(name):
    for season, style in zip(SEASONS, ("painted", "crisp") * 2, strict=True):
        sprite = ss.paint(name, season=season, style=style, height=96)
        mask = solid(sprite)
        assert 80 <= len(mask) <= 96 and mask[-1].any()
        assert not mask[:, [0, -1]].any() and mask[0].sum() < 12
        assert style == "painted" or len(sprite.picture.colours) <= 11


@pytest.mark.parametrize("name", TREES)
def test_no_row_is_skipped_and_no_clump_floats(name):
    for seed, season in ((1, None), (2, None), (3, "winter")):
        mask = solid(ss.paint(name, seed=seed, season=season))
        rows = np.flatnonzero(mask.any(1))
        assert len(rows) >= np.ptp(rows) - 1
        pieces, _ = ndimage.label(mask, np.ones((3, 3)))
        sizes = np.bincount(pieces[mask])
        aloft = np.setdiff1d(np.flatnonzero(sizes), [*pieces[-1], sizes.argmax()])
        # A stray leaf or berry may hang a pixel clear; a clump is several times that.
        assert sizes[aloft].max(initial=0) < 30


def test_a_leaning_trunk_has_wood_on_every_row():
    for seed in range(10):
        palm = ss.grow("palm", seed=seed, set={"trunk.lean": 0.5, "trunk.girth": 0.004})
        covered = rasterise_wood(DrawCall(palm, SIDE_VIEW))
        rows = np.unique(covered.y[covered.limb == 0])
        assert len(rows) == np.ptp(rows) + 1 > 60


def test_no_limb_paints_over_its_trunk():
    oak = ss.grow("oak", seed=4)
    trunk = rasterise_wood(
        DrawCall(replace(oak, limbs=picked(oak.limbs, np.array([0]))), SIDE_VIEW)
    )
    whole = rasterise_wood(DrawCall(oak, SIDE_VIEW))
    assert (whole.limb == 0).sum() == len(trunk.x) > 400


@settings(max_examples=120)
@given(
    records(Tree) | records(Flower),
    strategies.sampled_from([8, 13, 33, 70]),
    strategies.sampled_from(["painted", "crisp"]),
    strategies.booleans(),
)
def test_every_legal_design_paints_within_its_limits(design, height, style, extras):
    options = dict.fromkeys(("outline", "ground", "shadow", "layers", "normal_map"), extras)
    mask = solid(ss.paint(design, height=height, style=style, frames=1 + extras, **options))
    assert mask.any() and len(mask) <= height and mask.shape[1] <= 1024


@settings(max_examples=40)
@given(
    strategies.sampled_from(PLANTS),
    strategies.integers(0, 99),
    strategies.fixed_dictionaries(
        {
            "height": strategies.sampled_from([16, 32, 64, 90]),
            "style": strategies.sampled_from(["painted", "crisp"]),
            "season": strategies.sampled_from(SEASONS),
            "frames": strategies.sampled_from([1, 3]),
        }
        | dict.fromkeys(("outline", "ground", "shadow"), strategies.booleans())
    ),
)
def test_a_larger_canvas_would_show_nothing_more(name, seed, options):
    def roomier(grown, cameras, options, most_scale):
        paintings, (left, top, width, height), scale = fitted(grown, cameras, options, most_scale)
        # An outline does not pass under a foot that stands on the bottom edge.
        below = 0 if options.outline and cameras[0].is_side_view else 4
        return paintings, Rect(left - 4, top - 4, width + 8, height + 4 + below), scale

    fitted, sprite = painting_sprites.fitted, ss.paint(name, seed=seed, **options)
    with mock.patch.object(painting_sprites, "fitted", roomier):
        whole = ss.paint(name, seed=seed, **options)
    assert np.count_nonzero(whole.picture.frames) == np.count_nonzero(sprite.picture.frames)


@pytest.mark.parametrize("name", ["oak", "pine", "acacia", "baobab", "maple", "hedge"])
@pytest.mark.parametrize(("style", "height"), [("crisp", 64), ("painted", 110)])
def test_a_shadow_is_one_pool_with_round_ends(name, style, height):
    sprite = ss.paint(name, height=height, style=style, outline=True, shadow=True, layers=True)
    shadow = sprite.picture.layers["shadow"][0] > 0
    thickness = shadow.sum(0)[shadow.any(0)]
    assert max(thickness[0], thickness[-1]) <= max(thickness.max() * 0.4, 2)
    assert shadow[:, shadow.any(0)].sum() > len(thickness) * thickness.max() * 0.6


@pytest.mark.parametrize("name", ["baobab", "daisy", "dogwood"])
def test_the_seasons_share_one_canvas_with_a_shadow_too(name):
    year = [ss.paint(name, season=season, height=64, shadow=True) for season in SEASONS]
    assert len({(sprite.pixels.shape, sprite.pivot) for sprite in year}) == 1


def test_a_png_is_indexed_with_hard_transparency():
    png = ss.paint("oak").encode(".png")
    assert Image.open(io.BytesIO(png)).mode == "P"
    assert set(np.unique(pixels_of(png)[..., 3])) == {0, 255}


def test_the_seasons_share_one_canvas_and_foot():
    sprites = [ss.paint("oak", seed=5, season=season) for season in SEASONS]
    assert len({(sprite.pixels.shape, sprite.pivot) for sprite in sprites}) == 1
    assert sprites[0].pivot == (sprites[0].pixels.shape[2] / 2, sprites[0].pixels.shape[1])
    assert np.array_equal(sprites[1].pixels[0, -8:], sprites[3].pixels[0, -8:])


def test_mass_and_colour_hold_across_sizes():
    pictures = [ss.paint("oak", height=height).pixels[0] for height in (32, 64, 128, 256)]
    assert np.ptp([(picture[..., 3] > 0).sum() / len(picture) ** 2 for picture in pictures]) < 0.1
    assert np.ptp([lightness(picture)[picture[..., 3] > 0].mean() for picture in pictures]) < 0.05


def test_light_comes_from_the_upper_left_and_the_normals_agree():
    sprite = ss.paint("oak", normal_map=True)
    crown, normals = sprite.pixels[0, :75], sprite.picture.normals[0, :75].astype(int) - 128
    mask, middle = crown[..., 3] > 0, crown.shape[1] // 2
    left, right = mask.copy(), mask.copy()
    left[:, middle:], right[:, :middle] = False, False
    assert lightness(crown)[left].mean() > lightness(crown)[right].mean() + 0.06
    assert normals[left][:, 0].mean() < 0 < normals[right][:, 0].mean()
    assert normals[:25][mask[:25]][:, 1].mean() > 20 and normals[mask][:, 2].min() > 0


def test_hours_and_bands_change_colours_only():
    noon = ss.paint("oak")
    dusk, far = ss.paint("oak", hour="dusk"), ss.paint("oak", band=3)
    assert np.array_equal(solid(noon), solid(dusk)) and np.array_equal(solid(noon), solid(far))
    noon_light, dusk_light, far_light = (
        lightness(each.picture.colours) for each in (noon, dusk, far)
    )
    assert dusk_light.mean() < noon_light.mean() - 0.08
    assert np.ptp(far_light) < np.ptp(noon_light) / 2


@pytest.mark.parametrize("name", ["oak", "daisy", "hedge"])
def test_the_wind_loop_is_seamless_with_its_foot_fixed(name):
    frames = ss.paint(name, frames=8, height=96).picture.frames
    changes = (frames != np.roll(frames, 1, 0)).mean((1, 2))
    assert changes.max() > 0.01 and changes[0] <= changes[1:].max() * 1.3
    assert (frames[:, -1] > 0).std(0).mean() < 0.03
    assert not frames[:, :, [0, -1]].any()


def test_a_gif_reads_back_as_its_frames():
    sprite = ss.paint("willow", frames=4, height=64)
    with Image.open(io.BytesIO(sprite.encode(".gif"))) as gif:
        frames = np.stack(
            [np.array(frame.convert("RGBA")) for frame in ImageSequence.Iterator(gif)]
        )
    assert np.array_equal(frames * (frames[..., 3:] > 0), sprite.pixels)


def test_layers_stack_to_the_picture(tmp_path):
    ss.paint("oak", layers=True, shadow=True, ground=True, outline=True).save(tmp_path / "oak.png")
    layers = [
        pixels_of((tmp_path / f"oak-{name}.png").read_bytes())
        for name in ("shadow", "wood", "leaves")
    ]
    stack = np.zeros_like(layers[0])
    for layer in layers:
        assert layer[..., 3].any()
        stack = np.where(layer[..., 3:] > 0, layer, stack)
    whole = pixels_of((tmp_path / "oak.png").read_bytes())
    assert np.array_equal(stack, whole * (whole[..., 3:] > 0))
    assert (layers[1][..., 3] & layers[2][..., 3]).sum() > 255 * 200


@pytest.mark.parametrize(
    "words", ["paint oak --height 1025", "paint oak --frames 0", "sheet oak --count 90000"]
)
def test_limits_are_refused(words, tmp_path):
    assert command(*words.split(), cwd=tmp_path).returncode == 2
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("seed", range(5))
def test_a_tiny_daisy_keeps_a_yellow_eye(seed):
    red, green, blue, _ = np.moveaxis(
        ss.paint("daisy", seed=seed, height=16).pixels.astype(int), -1, 0
    )
    assert ((red > green + 10) & (green > blue + 60)).any()
