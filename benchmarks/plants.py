"""Plants as meshes and as sprites, beside ez-tree."""

from functools import partial

import numpy as np
from timing import FIRST_SEED, ez_tree, median_seconds, table

import seedscape as ss


def seconds(verb, name, runs, **options):
    make = partial(verb, ss.load(name), **options)
    return median_seconds(lambda seed: make(seed=seed), runs, 3)


def distinct_triangles(model):
    """A leaf card's back repeats its front, and does not count."""
    total = model.triangles
    for surface in model.nodes[0].mesh.surfaces:
        if surface.material.cut_out:
            # A blob's triangles show a single texel.
            on_cards = np.ptp(surface.uv[surface.triangles], axis=1).any(1)
            total -= int(on_cards.sum()) // 2
    return total


def run():
    peer, peer_triangles = ez_tree()
    peer_rate = peer_triangles / peer
    rows = [("ez-tree Oak Medium", f"{peer * 1e3:.2f}", 1, *[peer_triangles] * 2, 1, "", "")]
    for name in sorted(
        (name for name, kind in ss.presets().items() if kind == "tree"), key="oak".__ne__
    ):
        mesh, sprite = seconds(ss.model, name, 40), seconds(ss.paint, name, 9)
        model = ss.model(name, seed=FIRST_SEED)
        distinct = distinct_triangles(model)
        rows.append(
            (name, f"{mesh * 1e3:.2f}", f"{peer / mesh:.1f}", model.triangles, distinct)
            + (f"{distinct / mesh / peer_rate:.1f}", f"{sprite * 1e3:.1f}", f"{sprite / peer:.1f}")
        )
    headings = "Tree | Mesh ms | Times as fast | Triangles | Distinct | For equal work"
    table(headings + " | 128 px sprite ms | Of peer's time", rows)

    others = [(name, {}) for name, kind in ss.presets().items() if kind in ("flower", "rock")]
    others += [("oak", {"state": each}) for each in ("dead", "stump", "log")]
    others += [("oak", {"age": 0.3}), ("pine", {"snow": 0.7})]
    rows = []
    for name, changes in others:
        mesh = seconds(ss.model, ss.load(name, set=changes), 40)
        label = ", ".join([name, *(f"{field} {value}" for field, value in changes.items())])
        rows.append((label, f"{mesh * 1e3:.2f}", f"{peer / mesh:.1f}"))
    table("Other design | Mesh ms | Times as fast", rows)

    rows = []
    for height in (32, 128, 256, 512, 1024):
        time = seconds(ss.paint, "oak", 5, height=height)
        pixels = ss.paint("oak", seed=FIRST_SEED, height=height).pixels[0, ..., 0].size
        rows.append((height, f"{time * 1e3:.1f}", f"{time / pixels * 1e9:.0f}"))
    table("Oak sprite, px | ms | ns a pixel", rows)
