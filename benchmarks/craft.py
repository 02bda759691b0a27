"""Whether the summer foliage of sprites keeps to the habits of drawn pixel art."""

import numpy as np
from scipy.ndimage import label
from timing import seeds, table

import seedscape as ss
from seedscape.basics.colour import decode, to_oklab

SEEDS = 20
# Each measure, with its bound for `painted` and for `crisp`.
AT_MOST = {"Orphan pixels, %": (10, 3)}
AT_LEAST = {
    "Mean cluster, px": (4.5, 12),
    "OKLab lightness span": (0.40, 0.25),
    "Hue shift to yellow, °": (30, 20),
    "Lit half less shaded half": (0.04, 0.04),
}
# Foliage is what lies between these OKLab hues, and is not grey.
GREEN_HUES, LEAST_CHROMA = (95, 215), 0.02
# A colour is a step of the ramp if it has this fraction of the foliage.
LEAST_STEP = 0.01
# With less foliage than this, a plant is not a green one.
LEAST_GREEN = 0.3


def cluster_sizes(indices):
    """Of each patch of one colour, joined at edges or corners. Empty pixels are -1."""
    sizes = []
    for colour in range(indices.max() + 1):
        patches, _ = label(indices == colour, np.ones((3, 3)))
        sizes += np.bincount(patches.ravel())[1:].tolist()
    return np.array(sizes)


def lit_less_shaded(places, lightness):
    """The halves are split across the slope of a plane fitted to the lightness."""
    offsets = places - places.mean(0)
    slope, *_ = np.linalg.lstsq(offsets, lightness - lightness.mean())
    is_lit = offsets @ slope > 0
    return lightness[is_lit].mean() - lightness[~is_lit].mean()


def measure(pixels):
    """In the order of the bounds, or None if the plant is not green."""
    opaque = pixels[..., 3] == 255
    colours, colour_of = np.unique(pixels[opaque, :3], axis=0, return_inverse=True)
    lightness, a, b = to_oklab(decode(colours / 255)).T
    hue = np.degrees(np.arctan2(b, a)) % 360
    is_green = (GREEN_HUES[0] < hue) & (hue < GREEN_HUES[1]) & (np.hypot(a, b) > LEAST_CHROMA)
    foliage = is_green[colour_of]
    if foliage.mean() < LEAST_GREEN:
        return None

    indices = np.full(opaque.shape, -1)
    indices[opaque] = colour_of
    sizes = cluster_sizes(indices)
    steps = np.flatnonzero(np.bincount(colour_of[foliage]) >= LEAST_STEP * foliage.sum())
    darkest, *_, lightest = steps[np.argsort(lightness[steps])]
    return (
        100 * (sizes == 1).sum() / opaque.sum(),
        sizes.mean(),
        lightness[lightest] - lightness[darkest],
        hue[darkest] - hue[lightest],
        lit_less_shaded(np.argwhere(opaque)[foliage], lightness[colour_of[foliage]]),
    )


def run():
    trees = [name for name, kind in ss.presets().items() if kind == "tree"]
    # Each measure is signed so that more is better.
    signs = np.array([-1] * len(AT_MOST) + [1] * len(AT_LEAST))
    rows = []
    for column, style in enumerate(("painted", "crisp")):
        sprites = (
            ss.paint(name, seed=seed, season="summer", style=style)
            for name in trees
            for seed in seeds(SEEDS)
        )
        found = np.array([each for sprite in sprites if (each := measure(sprite.pixels[0]))])
        bounds = np.array([pair[column] for pair in (AT_MOST | AT_LEAST).values()])
        within = (found * signs >= bounds * signs).all(1)
        worst = (found * signs).min(0) * signs
        limits = (
            f"{'≥' if s > 0 else '≤'} {bound:g}" for s, bound in zip(signs, bounds, strict=True)
        )
        rows.append((f"`{style}`: bound", *limits, ""))
        rows.append(
            ("the worst", *(f"{each:.3g}" for each in worst), f"{within.sum()} of {len(within)}")
        )
    table(" | ".join(["Style", *AT_MOST, *AT_LEAST, "Sprites within all"]), rows)
