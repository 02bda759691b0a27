import json

import numpy as np
import pytest
from helpers import hex_colours, pixels_of, presets_of
from scipy.ndimage import binary_dilation, label

import seedscape as ss
from seedscape.growth.props.catalogue import animal_assets
from seedscape.media.pixels.framebuffer import EMPTY
from seedscape.media.pixels.shading import STEPS
from seedscape.media.pixels.top_down.strokes import BAR, Stroke, ball, rasterised
from seedscape.media.pixels.top_down.things import paint_top_down
from seedscape.options import PaintOptions

PLANTS = presets_of("tree", "flower", "rock")
COLOURS = ["#1a1c2c", "#5d275d", "#b13e53", "#ffcd75", "#a7f070", "#38b764", "#257179", "#94b0c2"]


def thing(source, tile=16, **keywords):
    return paint_top_down(ss.grow(source, **keywords), PaintOptions(view="top-down", tile=tile))


def sprite(source, **options):
    return ss.paint(source, view="top-down", **options)


def body_of(thing):
    return (thing.shades != EMPTY) & (thing.shades // STEPS < len(thing.materials) - 1)


def check_all_year(design, tile, seed, **fields):
    seasons = [
        thing(design, tile, seed=seed, season=season, set=fields | {"snow": snow})
        for season, snow in (("spring", 0), ("autumn", 0), ("winter", 0.8))
    ]
    assert len({(each.shades.shape, each.foot, each.block) for each in seasons}) == 1
    for each in seasons:
        assert not np.remainder(each.shades.shape, tile).any()
        # All but its outline is clear of the frame's edge, so nothing was cut off.
        painted = body_of(each) & (each.shades // STEPS < len(each.materials) - 2)
        assert painted.sum() == painted[1:-1, 1:-1].sum() > 0


@pytest.mark.parametrize(("index", "name"), [*enumerate(PLANTS)])
def test_a_plant_stands_whole_in_one_frame_all_year(index, name):
    check_all_year(name, (16, 16, 32, 48)[index % 4], index)


@pytest.mark.parametrize("seed", range(12))
def test_so_does_any_design_at_any_time_of_life(seed):
    tree, flower = (ss.surprise(kind, seed=seed) for kind in ("tree", "flower"))
    check_all_year(flower, 16, seed, age=seed / 11)
    check_all_year(tree, 16, seed, age=seed / 11, state=("alive", "dead", "stump", "log")[seed % 4])


def test_sizes_are_pulled_together_and_follow_the_tile():
    def tiles_tall(name, tile=16):
        return np.ptp(np.nonzero(body_of(thing(name, tile)))[0]) / tile

    tall = [tiles_tall(name) for name in ("daisy", "hibiscus", "fruit-tree", "oak")]
    assert tall == sorted(tall)
    assert 0.8 < tall[0] < 1.4 and 3 < tall[-1] < 5
    assert tiles_tall("oak", 48) == pytest.approx(tall[-1], rel=0.15)


@pytest.mark.parametrize("name", ["oak", "birch", "acacia", "spruce", "palm", "willow", "olive"])
def test_a_tree_is_one_piece_and_blocks_only_at_its_trunk(name):
    for seed in range(3):
        tree = thing(name, seed=seed)
        (x, y), block = tree.foot, tree.block
        assert label(body_of(tree), np.ones((3, 3)))[1] == 1
        assert block.left < x < block.left + block.width <= block.left + 16
        assert block.top < y < block.top + block.height and body_of(tree)[y - 2, x]
    assert thing("daisy").block is None


def test_a_house_has_its_door_on_the_south_side_of_what_it_blocks():
    house = thing("english-house")
    (x, y), block = house.door, house.block
    assert y == block.top + block.height and block.left < x < block.left + block.width


def test_an_animal_is_seen_from_one_side_or_the_other():
    (egret,), options = animal_assets("egret")[:1], PaintOptions(view="top-down")
    east, nearly_east, west = (paint_top_down(egret, options, turn) for turn in (0, 70, 180))
    assert np.array_equal(east.shades, nearly_east.shades)
    assert not np.array_equal(east.shades, west.shades)


def test_a_thin_stroke_is_an_unbroken_line_and_a_ball_is_symmetrical():
    for end in ((9, 0.3), (7, -7), (-2, -11), (0, 8)):
        line = rasterised([Stroke((0.2, 0.1), end, 0, 0, BAR, bow=1.5)])
        drawn = np.zeros((30, 30), bool)
        drawn[line.y + 15, line.x + 15] = True
        assert label(drawn, np.ones((3, 3)))[1] == 1 and drawn.sum() < 14
    for radius in (1, 1.5, 2, 3.3):
        x = rasterised([ball(0.3, 0.8, radius, radius, 0)]).x
        assert sorted(x - x.min()) == sorted(x.max() - x)


@pytest.mark.parametrize("name", ["oak", "tulip", "hedge"])
def test_wind_moves_the_top_and_never_the_foot(name):
    blown = sprite(name, frames=4)
    moves = (blown.pixels != blown.pixels[0]).any((0, 3))
    assert moves.any() and not moves[blown.pivot[1] + 4 :].any()
    still = sprite(name).pixels[0, ..., 3] > 0
    assert not (blown.pixels[..., 3].any(0) & ~binary_dilation(still, iterations=3)).any()


@pytest.mark.parametrize("name", ["maple", "flower-bed", "boulder", "greek-house"])
def test_styles_and_palettes_hold(name):
    assert len(sprite(name, style="crisp").picture.colours) <= 11
    used = hex_colours(sprite(name, palette=COLOURS).picture.colours)
    assert len(used) > 2 and used <= set(COLOURS)


def test_a_sheet_lies_on_the_tile_grid(tmp_path):
    oak = sprite("oak", tile=32, frames=2)
    others = (sprite(name, tile=32) for name in ("daisy", "cottage", "hedge"))
    ss.sheet([*ss.stages(oak, ages=[0.2, 1], states=["log"]), *others]).save(tmp_path / "a.json")
    frames = json.loads((tmp_path / "a.json").read_text())["frames"].values()
    assert not np.remainder([[*each["frame"].values()] for each in frames], 32).any()
    assert not np.remainder(pixels_of((tmp_path / "a.png").read_bytes()).shape[:2], 32).any()


def test_a_ship_turns_in_one_frame():
    frames = sprite("norse-boat", headings=8).picture.frames
    widths = [np.ptp(np.nonzero(frame)[1]) for frame in frames]
    assert len(frames) == 8 and widths[2] > widths[0] * 1.3


def test_what_cannot_be_drawn_from_above_is_refused():
    with pytest.raises(ss.SeedscapeError, match="headings is for a building or a ship"):
        sprite("oak", headings=8)
    with pytest.raises(ss.SeedscapeError, match="Lower tile or raise metres"):
        sprite("english-ship", tile=48, metres=1)


def test_a_crown_keeps_both_colours_of_a_gradient():
    leaves = {"mix": "gradient", "summer": ["#c02020", "#2040d0"]}
    pixels = ss.paint({"base": "oak", "leaves": leaves}, view="top-down").pixels[0].astype(int)
    redness = (pixels[..., 0] - pixels[..., 2])[pixels[..., 3] == 255]
    assert (redness > 80).mean() > 0.1 and (redness < -80).mean() > 0.1


@pytest.mark.parametrize("name", ["oak", "birch", "willow"])
def test_a_bare_tree_in_deep_snow_hides_what_is_behind_its_crown(name):
    def fullness(snow):
        sprite = ss.paint(name, view="top-down", season="winter", set={"snow": snow})
        is_drawn = sprite.pixels[0, ..., 3] == 255
        rows = np.flatnonzero(is_drawn.any(1))
        crown = is_drawn[rows[0] : rows[len(rows) // 2]]
        return crown[:, crown.any(0)].mean()

    assert fullness(0.1) < 0.5 < 0.65 < fullness(0.7)
