import numpy as np
import pytest
from scipy.ndimage import label

import seedscape as ss
from seedscape.basics.chance import Stream
from seedscape.growth.sites.viewpoints import near_views
from seedscape.media.pixels.backdrops.billboard_sprites import BillboardSprites
from seedscape.media.pixels.backdrops.billboards import Billboards
from seedscape.media.pixels.backdrops.ground import paint_ground
from seedscape.media.pixels.backdrops.ground_maps import GroundMaps
from seedscape.media.pixels.backdrops.layer import BackdropLayer
from seedscape.media.pixels.backdrops.open_sea import swell_light
from seedscape.media.pixels.backdrops.ramp_table import RampTable
from seedscape.media.pixels.backdrops.site_view import SiteView, usual_band_edges
from seedscape.media.pixels.backdrops.streams import led_away, without_glimpses
from seedscape.media.pixels.camera import Camera
from seedscape.options import PaintOptions


def bare_ground(**recipe):
    site = ss.grow({"kind": "site", **recipe}).grown
    camera = Camera.perspective(*near_views(site)["scene"], 640, 360)
    view = SiteView(site, camera, 640, 360, False, usual_band_edges(site))
    layer = BackdropLayer(view, RampTable(PaintOptions(), 0), 0, np.inf)
    maps = GroundMaps(view, site.instances.select(lambda asset: asset.has_plant_parts))
    paint_ground(layer, maps)
    return layer, maps


@pytest.mark.parametrize("seed", range(20))
def test_a_blunt_stream_narrows_away_in_one_piece_and_loses_its_scraps(seed):
    top, left, width = Stream(seed, "stream").integers(60, 3) * (1, 5, 1) + (220, 100, 40)
    stream = np.zeros((360, 640), bool)
    stream[top:, left : left + width] = True
    with_scraps = stream.copy()
    with_scraps[190:194, 20:40] = with_scraps[200, 100:600] = True
    assert np.array_equal(without_glimpses(with_scraps, 2), stream)

    led = led_away(stream, horizon=180)
    widths = led.sum(1)[led.any(1)]
    assert label(led)[1] == 1 and widths[0] < width / 4 and not led[:180].any()
    assert np.array_equal(led[top + 5 :], stream[top + 5 :])


@pytest.mark.parametrize(("biome", "seed"), [("riverbank", 60476), ("savanna", 60477)])
def test_a_plateau_has_no_stream_across_its_cliff(biome, seed):
    layer, _ = bare_ground(seed=seed, biome=biome, land={"form": "plateau"})
    view, (y, x) = layer.view, np.nonzero(layer.is_water)
    has_cliff_under = layer.is_cliff[np.minimum(y + 6, 359), x] & layer.is_cliff[y - 3, x]
    assert not (has_cliff_under & (y < view.horizon - 20)).any()


def test_the_swell_loops_and_joins_at_the_sides():
    view = bare_ground(seed=3, land={"form": "coast", "cells": 129})[0].view
    nearness, left = np.linspace(0, 1, 50), np.zeros(50, int)
    start = swell_light(view, left, nearness, 0)
    assert np.allclose(start, swell_light(view, left, nearness, 1))
    assert np.allclose(start, swell_light(view, left + view.width, nearness, 0))
    assert not np.allclose(start, swell_light(view, left, nearness, 0.5))


def test_a_dead_tree_that_was_placed_is_never_weeded_out():
    view = bare_ground(
        seed=4,
        land={"form": "plain", "cells": 129},
        viewpoint={"at": [200, 260], "toward": [200, 200]},
        designs={"snag": {"base": "pine", "state": "dead"}},
        plants=[{"design": "snag", "at": [200, 200]}],
    )[0].view
    billboards = Billboards(view, BillboardSprites(view, "painted", False))
    is_snag = billboards.table.per_instance(lambda asset: asset.name == "snag")
    assert billboards.shown[is_snag].tolist() == [True]
