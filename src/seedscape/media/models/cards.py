"""Cut-out cards, which show from both sides.

A card is two single-sided quads, back to back: a double-sided material would flip the normals on
its far side, and fleck a crown with black. The two have no edge in common. That would make a
closed solid with no thickness, which a mesh simplifier (Godot runs one on every import) collapses
at no measured error. Apart, each quad is all border, which it keeps.
"""

import numpy as np

from seedscape.basics.arrays import Floats, cross, dot, length, sine_cosine
from seedscape.media.models.geometry import normalised

# A card's corners are in its own plane, anticlockwise and within this square.
SQUARE = np.array([(-1.0, -1.0), (1, -1), (1, 1), (-1, 1)])
CARD_FACES = np.array([[0, 1, 2], [0, 2, 3], [4, 6, 5], [4, 7, 6]], np.int32)
CARD_VERTICES, CARD_TRIANGLES = 8, len(CARD_FACES)
# How far the back lies behind the front, as a fraction of half the card's size.
BACK_GAP = 0.004
# The two meet at their first corner, which makes them one piece.
IS_APART = np.array([[0], [1], [1], [1]])
# How far a card may slide to touch another, in tuft radii. Those further apart are few and large.
MOST_SLIDE = 0.35
# Degrees that a trimmed card's edge may be turned from the square's. Neighbours are never parallel.
EDGE_TILTS = np.array([0.0, -14, 14, -28, 28, -42, 42])
# Room round a trimmed picture for texture filtering to spread into.
TRIM_MARGIN = 0.025
LEAST_FACING = 0.1  # of a normal along its face's own


def front_and_back(corners: Floats) -> Floats:
    """(cards, CARD_VERTICES, n), from (cards, 4, n)."""
    return np.concatenate([corners, corners], 1)


def card_uv(corners: Floats, cells: Floats) -> Floats:
    """(cards * CARD_VERTICES, 2), counted in cells of an atlas. `cells` are (column, row)."""
    return front_and_back(corners * (0.5, -0.5) + 0.5 + cells[:, None]).reshape(-1, 2)


def card_points(centres: Floats, right: Floats, up: Floats, corners: Floats) -> Floats:
    """(cards * CARD_VERTICES, 3). `right` and `up` are the axes of the (cards, 4, 2) corners."""
    fronts = centres[:, None] + right[:, None] * corners[..., :1] + up[:, None] * corners[..., 1:]
    facing = cross(right, up)
    behind = facing * (BACK_GAP / np.sqrt(length(facing)))[:, None]
    return np.concatenate([fronts, fronts - behind[:, None] * IS_APART], 1).reshape(-1, 3)


def turned_to_front(normals: Floats, face_normals: Floats) -> Floats:
    """Unit normals, of which any that pointed behind its face now points just in front of it.

    A path tracer looks for light round the normal. Behind the face it finds only the card's other
    side, and draws the leaf black.
    """
    shortfall = np.maximum(LEAST_FACING - dot(normals, face_normals), 0)
    return normalised(normals + face_normals * shortfall[:, None])


def linked(points: Floats) -> Floats:
    """A tuft's cards, slid a little so that they touch at corners, along a spanning tree (Prim).

    A simplifier drops each loose piece once it is smaller than a pixel. Loose cards would leave a
    shrub bare while it is still in plain view; linked ones last as long as their whole tuft.
    """
    cards = points.reshape(-1, CARD_VERTICES, 3).copy()
    placed, waiting = [0], list(range(1, len(cards)))
    while waiting:
        targets = cards[placed, :4].reshape(-1, 3)
        gaps = length(cards[waiting, :4, None] - targets)
        nearest, corner, target = np.unravel_index(gaps.argmin(), gaps.shape)
        card = waiting.pop(nearest)
        if gaps.min() <= MOST_SLIDE:
            cards[card] = cards[card] - cards[card, corner] + targets[target]
        placed.append(card)
    # Sliding draws the cards together, so the tuft is given back its middle and its size.
    before, after = (each - each.mean(0) for each in (points, cards.reshape(-1, 3)))
    return points.mean(0) + after * (length(before).mean() / length(after).mean())


def trimmed(points: Floats) -> Floats:
    """The corners of a small quad, within the square, round (points, 2) of a card's picture.

    Empty area is overdraw to a game, and uses up a path tracer's few transparent bounces. Every
    choice of tilts for the four edges is tried.
    """
    # Each edge's outward normal and distance, as (edge, tilt). The bottom edge is first.
    y, x = sine_cosine(np.array([[-90.0], [0], [90], [180]]) + EDGE_TILTS)
    distance = (x[..., None] * points[:, 0] + y[..., None] * points[:, 1]).max(-1) + TRIM_MARGIN
    choices = np.indices((len(EDGE_TILTS),) * 4).reshape(4, -1)
    x, y, distance = (np.take_along_axis(each, choices, 1) for each in (x, y, distance))
    # A corner is where an edge meets the one before it, by Cramer's rule.
    last_x, last_y, last_distance = (np.roll(each, 1, 0) for each in (x, y, distance))
    determinant = last_x * y - last_y * x
    across = (last_distance * y - last_y * distance) / determinant
    along = (last_x * distance - last_distance * x) / determinant
    areas = (np.roll(across, 1, 0) * along - np.roll(along, 1, 0) * across).sum(0)  # shoelace
    fits = (np.maximum(np.abs(across), np.abs(along)) <= 1).all(0)
    best = np.where(fits, areas, np.inf).argmin()
    return np.stack([across[:, best], along[:, best]], 1)
