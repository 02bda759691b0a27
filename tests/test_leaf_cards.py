"""The cut-out cards that a crown is made of."""

import numpy as np
import pytest
from helpers import (
    TREES,
    mesh_of,
)
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import ConvexHull

from seedscape.basics.shapes import face_normals
from seedscape.media.models.crowns import MOST_SPRIGS
from seedscape.media.models.leaves import LEAVES
from seedscape.media.models.lods import (
    DETAILS,
)
from seedscape.media.models.strokes import CELL_PIXELS, CELLS, atlas, stroke_corners
from seedscape.media.models.tufts import card_tuft


def test_cards_are_single_sided_in_both_windings():
    leaves = mesh_of("oak", style="leafy").surfaces[1]
    assert not leaves.material.both_sides
    normals = face_normals(leaves.positions, leaves.triangles)
    assert np.abs(normals.sum(0)).max() < 1e-3 * np.abs(normals).sum()


def welded(surface):
    """Its triangles as a simplifier sees them: vertices in one place are one."""
    return np.unique(surface.positions, axis=0, return_inverse=True)[1][surface.triangles]


@pytest.mark.parametrize(
    ("name", "options"),
    [(name, {}) for name in TREES if name not in ("palm", "saguaro", "prickly-pear")]
    + [(name, {"style": "leafy"}) for name in ("blossom", "dwarf-willow")]
    + [("willow", {"detail": detail}) for detail in DETAILS[1:]]
    + [("hedge", {"detail": "low"}), ("oak", {"detail": "low", "palette_texture": True})],
    ids=str,
)
def test_every_corner_of_a_card_is_on_a_border(name, options):
    """Godot's automatic LOD keeps borders, and collapses a flat closed solid at no error."""
    (leaves,) = (each for each in mesh_of(name, **options).surfaces if each.material.cut_out)
    cards = welded(leaves)[np.ptp(leaves.uv[leaves.triangles], axis=1).any(1)]
    starts, ends = cards.ravel(), np.roll(cards, -1, 1).ravel()
    is_open = ~np.isin(starts * 2**32 + ends, ends * 2**32 + starts)
    assert np.isin(starts, starts[is_open]).all()


@pytest.mark.parametrize("detail", ["high", "low"])
def test_no_solid_core_shows_between_a_willow_s_strands(detail):
    (leaves,) = (
        each for each in mesh_of("willow", detail=detail).surfaces if each.material.cut_out
    )
    assert np.ptp(leaves.uv[leaves.triangles], axis=1).any(1).all()


@pytest.mark.parametrize("mark", LEAVES)
def test_a_full_tuft_s_cards_are_one_piece(mark):
    """So a simplifier cannot drop them one by one."""
    tuft = card_tuft((mark,), MOST_SPRIGS, 0, 0.8, False, True)
    places = np.unique(tuft.points, axis=0, return_inverse=True)[1][tuft.triangles]
    edges = places.ravel(), np.roll(places, 1, 1).ravel()
    _, piece = connected_components(coo_array((np.ones(places.size), edges)), directed=False)
    assert np.bincount(piece).max() > 0.9 * len(piece)


@pytest.mark.parametrize("mark", LEAVES)
def test_trimming_a_card_cuts_nothing_from_its_stroke(mark):
    alpha, areas = atlas((mark,)).pixels[..., 3], []
    for cell, picture_of_cell in enumerate(np.hsplit(alpha, CELLS)):
        row, column = (np.argwhere(picture_of_cell > 0).T + 0.5) / CELL_PIXELS * 2 - 1
        corners = stroke_corners((mark,), cell)
        assert np.abs(corners).max() <= 1
        for (x, y), (next_x, next_y) in zip(corners, np.roll(corners, -1, 0), strict=True):
            assert ((next_x - x) * (-row - y) - (next_y - y) * (column - x) >= 0).all()
        areas.append(ConvexHull(corners).volume / 4)
    assert np.mean(areas) < 0.8


@pytest.mark.parametrize("seed", range(1, 5))
def test_a_simple_willow_s_strands_do_not_stand_above_its_crown(seed):
    high, low = (
        max(
            each.positions[:, 1].max()
            for each in mesh_of("willow", seed=seed, detail=detail).surfaces
        )
        for detail in ("high", "low")
    )
    assert low < high * 1.06
