"""The pixel camera, and assets of any kind painted alone and in a backdrop."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, strategies

import seedscape as ss
from seedscape.basics.arrays import rotated_y
from seedscape.growth.assets.asset import solid_asset
from seedscape.growth.assets.instances import InstanceTable
from seedscape.growth.assets.parts import NO_LIMBS
from seedscape.growth.assets.solids import beam
from seedscape.growth.props.catalogue import animal_assets
from seedscape.growth.sites.stones import stone_assets
from seedscape.growth.sites.viewpoints import View
from seedscape.media.pixels.backdrops.backdrop import paint_backdrop
from seedscape.media.pixels.camera import Camera
from seedscape.media.pixels.sprites import paint_sprite
from seedscape.options import PaintOptions

RED, BLUE = "#e02020", "#2020e0"
PLAIN = {
    "kind": "site",
    "land": {"form": "plain", "relief": 1, "cells": 33},
    "life": {"on": False},
    "stands": [],
}
CORNERS = np.array([(1.0, 2, 3), (-2, 0.5, 1), (0, -1, -2)])
DEGREES = strategies.integers(0, 359)


def where(picture, channel):
    """The rows and columns that are plainly red (0), green (1) or blue (2)."""
    colours = picture.colours.astype(int)
    is_it = colours[:, channel] > np.delete(colours, channel, 1).max(1) + (
        25 if channel == 1 else 70
    )
    return np.nonzero(np.append(False, is_it)[picture.frames[0]])


def signpost():
    """A red post, with a blue block before it."""
    solids = beam(RED, (0, 0, 0), (0, 3, 0), 1), beam(BLUE, (1, 1, 0), (2, 1, 0), 1)
    return solid_asset("signpost", "signs", solids)


@given(DEGREES, DEGREES, strategies.integers(0, 90))
def test_turning_the_camera_is_turning_the_asset(first, second, pitch):
    camera = Camera(scale=3, pitch=pitch)
    turned = camera.seeing_turn(first).seeing_turn(second)
    assert np.allclose(
        turned.project(CORNERS), camera.project(rotated_y(rotated_y(CORNERS, second), first))
    )
    assert np.allclose(turned.to_world(turned.to_view(CORNERS[0])), CORNERS[0])


@given(DEGREES)
def test_from_far_off_the_perspective_camera_sees_as_the_orthographic_one(degrees):
    flat, distance = Camera(centre=(50, 50)).seeing_turn(degrees), 1e5
    eye = np.array([flat.facing[0], 0, flat.facing[1]]) * -distance
    far = Camera.perspective(eye, np.zeros(3), 90, 100, 100).scaled(distance / 50)
    assert np.allclose(far.project(CORNERS) + (0, 0, distance), flat.project(CORNERS), atol=1e-3)


@pytest.fixture(scope="module")
def things():
    buildings = [{"form": "house", "at": [100, 100]}, {"form": "tower", "at": [200, 200]}]
    site = ss.grow(PLAIN | {"buildings": buildings})
    animals = [
        each for name in ("egret", "person", "canoe", "fish") for each in animal_assets(name)
    ]
    return [*site.instances.assets, *stone_assets(), *animals]


@pytest.mark.parametrize("style", ["painted", "crisp"])
@pytest.mark.parametrize("extras", [False, True])
def test_every_asset_of_solids_is_painted_alone_to_fill_its_height(things, style, extras):
    flags = dict.fromkeys(("outline", "ground", "shadow", "layers", "normal_map"), extras)
    assert {"house", "tower"} <= {asset.name for asset in things}
    for asset in things:
        picture = paint_sprite(asset, PaintOptions(style=style, height=48, **flags))
        rows = np.flatnonzero(picture.frames[0].any(1))
        assert 40 <= len(rows) <= picture.frames.shape[1] <= 48, asset
        assert len(picture.colours) >= 3, asset


def test_an_asset_is_painted_at_each_heading_with_the_nearer_solid_in_front():
    def block(degrees):
        camera = Camera(pitch=10).seeing_turn(degrees)
        picture = paint_sprite(signpost(), PaintOptions(height=48), camera)
        return where(picture, 2)[1] - picture.pivot[0]

    right, away, left, toward = map(block, (0, 90, 180, 270))
    assert right.min() > 0 > left.max()
    assert len(toward) > 150 and len(away) == 0


def test_an_asset_may_have_leaves_with_solids_and_with_no_limbs():
    topiary = replace(ss.grow("oak"), limbs=NO_LIMBS, solids=signpost().solids)
    picture = paint_sprite(topiary, PaintOptions(height=64), Camera())
    assert where(picture, 1)[0].mean() < where(picture, 0)[0].mean() - 10


@pytest.mark.parametrize("layers", [False, True])
def test_a_new_kind_of_thing_is_in_a_backdrop_as_the_table_places_it(layers):
    site = ss.grow(PLAIN).grown
    eye, foot = (np.array([256, site.height.mean() + up, y]) for up, y in ((2, 300), (0, 280)))
    table = replace(InstanceTable.one_of_each([signpost()], [foot]), turn=np.array([180.0]))
    site = replace(site, placed=replace(site.placed, instances=table))
    options = PaintOptions(height=90, width=160, layers=layers, hour="overcast")
    picture = paint_backdrop(site, View(eye, foot, 40), options)
    (_, post), (_, block) = where(picture, 0), where(picture, 2)
    assert len(post) > 30 and abs(post.mean() - 80) < 2
    assert len(block) > 10 and block.max() < post.min()
