"""What an artist does last: removing stray pixels by a majority filter, and outlining."""

from dataclasses import replace

import numpy as np

from seedscape.basics.arrays import Flags, Integers
from seedscape.media.pixels.fragments import GROUND, LEAVES
from seedscape.media.pixels.framebuffer import EMPTY, Framebuffer

OUTLINE_COLOUR = "#2c3238"  # An outline is the darkest step of its ramp.
# Steps to a pixel's neighbours, as (down, right).
SIDES = ((0, -1), (-1, 0), (0, 1), (1, 0))
CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
# A speck has at most this many of its eight neighbours in its own shade. More gives flatter art.
SPECK_MOST_ALIKE = 1
# It changes only if this many of them agree on a shade.
SPECK_LEAST_VOTES = 4


def without_orphans(shade: Integers) -> Integers:
    """A pixel with no neighbour of its own shade joins its neighbours. So does a pinhole."""
    around = _neighbours(shade, SIDES + CORNERS)
    has_like_neighbour = np.logical_or.reduce([other == shade for other in around])
    return _majority_filtered(shade, around, ~has_like_neighbour, least_votes=1)


def without_specks(shade: Integers) -> Integers:
    """For the crisp style's large clusters: a speck joins a shade that surrounds it."""
    around = _neighbours(shade, SIDES + CORNERS)
    alike = np.add.reduce([other == shade for other in around], dtype=np.int8)
    is_speck = (alike <= SPECK_MOST_ALIKE) & (shade != EMPTY)
    return _majority_filtered(shade, around, is_speck, SPECK_LEAST_VOTES)


def outlined(buffer: Framebuffer, ink: int, is_bold: bool = False) -> Framebuffer:
    """With a line of the shade `ink`, one pixel wide, round all but the ground.

    One that `is_bold` goes round the thinnest leaf too, but round no crossing of twigs or ropes.
    """
    body = np.where((buffer.shade == EMPTY) | (buffer.tag == GROUND), EMPTY, buffer.tag)
    # A twig one pixel wide is a line already, and outlined twigs would clot.
    left, up, right, down = (other != EMPTY for other in _neighbours(body, SIDES))
    is_thick = (left | right) & (up | down)
    if is_bold:
        corners = (other != EMPTY for other in _neighbours(body, CORNERS))
        blocks = zip((up & left, up & right, down & left, down & right), corners, strict=True)
        is_thick = np.logical_or.reduce([body == LEAVES, *(two & third for two, third in blocks)])
    thick_body = np.where(is_thick, body, EMPTY)
    tag_beside = np.maximum.reduce(_neighbours(thick_body, SIDES))
    is_line = (body == EMPTY) & (tag_beside != EMPTY)
    shade, tag = np.where(is_line, ink, buffer.shade), np.where(is_line, tag_beside, buffer.tag)
    return replace(buffer, shade=shade, tag=tag)


def _neighbours(plane: Integers, steps: tuple[tuple[int, int], ...]) -> list[Integers]:
    """The plane as seen from each step away. Beyond its edges is EMPTY."""
    rows, columns = plane.shape
    padded = np.full((rows + 2, columns + 2), EMPTY, plane.dtype)
    padded[1:-1, 1:-1] = plane
    return [
        padded[1 + down : 1 + down + rows, 1 + right : 1 + right + columns] for down, right in steps
    ]


def _majority_filtered(
    shade: Integers, around: list[Integers], chosen: Flags, least_votes: int
) -> Integers:
    """The chosen pixels take the commonest shade round them, if it has enough votes."""
    at = np.nonzero(chosen)
    others = np.stack([other[at] for other in around], 1)
    votes = np.where(others == EMPTY, 0, (others[:, None] == others[..., None]).sum(2))
    winner = others[np.arange(len(others)), votes.argmax(1)]
    filtered = shade.copy()
    filtered[at] = np.where(votes.max(1, initial=0) >= least_votes, winner, shade[at])
    return filtered
