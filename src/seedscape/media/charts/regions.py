"""Room for large things, found on a coarse grid: the realms' names, and the compass rose."""

from collections.abc import Iterator

import numpy as np
from scipy.ndimage import distance_transform_edt, label, uniform_filter

from seedscape.basics.arrays import Flags
from seedscape.media.charts.drawing import ASCENT, DESCENT, Lines, Stroke, Text
from seedscape.media.charts.labels import Lettering
from seedscape.media.charts.projection import Projection
from seedscape.media.charts.writers.raster import covered

Sizes = tuple[tuple[float, float, float], ...]

BLOCK = 5  # the sheet's units
# The sizes that are tried in turn for a realm's name, each with its ems between letters and the
# fraction of its box that must lie in the realm.
REALM_SIZES: Sizes = (
    (26, 0.34, 0.97),
    (21, 0.28, 0.95),
    (17, 0.22, 0.92),
    (14, 0.16, 0.8),
    (12, 0.1, 0.6),
)
# A colony this far from the realm's name has it again, at a size that asks for no less than this.
NAMES_APART, COLONY_INSIDE = 330, 0.9
CENTRING = 90  # A name prefers the place with the most of its realm within a square of this side.
ROSE_ROOM = 64


def _blocks(flags: Flags) -> Flags:
    """Whether any unit of each whole block is set."""
    rows, columns = (side // BLOCK * BLOCK for side in flags.shape)
    bands = np.logical_or.reduce([flags[at:rows:BLOCK, :columns] for at in range(BLOCK)])
    return np.logical_or.reduce([bands[:, at::BLOCK] for at in range(BLOCK)])


def realm_names(projection: Projection, lettering: Lettering, names: list[Text]) -> Iterator[Text]:
    """`names` has each faction's, in any size and place."""
    taken = _blocks(lettering.taken)
    if min(taken.shape) < 3:
        return
    taken[[0, -1]] = taken[:, [0, -1]] = True
    x, y = ((np.arange(count) + 0.5) * BLOCK for count in taken.shape[::-1])
    holders = projection.at(projection.world.realm, x, y[:, None])
    for faction, name in enumerate(names):
        held, sizes = holders == faction, REALM_SIZES
        while found := _room_in(held, taken, name, sizes):
            sized, window = found
            middle_x, middle_y = x[window[1]].mean(), y[window[0]].mean()
            top = middle_y - sized.size * (ASCENT + DESCENT) / 2
            yield lettering.put(sized, middle_x - sized.width / 2, top)
            taken[window] = True
            pieces = label(held)[0]
            held &= ~np.isin(pieces, pieces[window])
            held &= np.hypot(x - middle_x, y[:, None] - middle_y) > NAMES_APART
            sizes = tuple(
                (size, ems, max(inside, COLONY_INSIDE)) for size, ems, inside in sizes[2:-1]
            )


def _room_in(
    held: Flags, taken: Flags, name: Text, sizes: Sizes
) -> tuple[Text, tuple[slice, slice]] | None:
    """The largest size that fits and its blocks, by a summed-area table."""
    if not (sizes and held.any()):
        return None
    # One taken block outweighs any number of held ones.
    sums = np.pad(np.where(taken, -held.size, held).cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    for size, ems, inside in sizes:
        sized = name._replace(size=size, spacing=size * ems)
        down = int(size * (ASCENT + DESCENT) / BLOCK) + 1
        across = int((sized.width + 4) / BLOCK) + 1
        counts = sums[down:, across:] - sums[down:, :-across]
        counts -= sums[:-down, across:] - sums[:-down, :-across]
        rows, columns = np.nonzero(counts >= inside * down * across)
        if len(rows):
            around = uniform_filter(held.astype(np.float32), CENTRING // BLOCK, mode="constant")
            merit = (
                counts[rows, columns] / (down * across)
                + around[rows + down // 2, columns + across // 2]
            )
            # Of many places that are as good, the middle one.
            merit -= np.hypot(rows - rows.mean(), columns - columns.mean()) * 1e-3
            row, column = rows[merit.argmax()], columns[merit.argmax()]
            return sized, np.s_[row : row + down, column : column + across]
    return None


def place_for_rose(
    projection: Projection, taken: Flags, lanes: Lines
) -> tuple[float, float, float]:
    """Its middle and the room there: in open water and off the lanes if it can be, or else in
    the emptiest corner."""
    busy, land = _blocks(taken), _blocks(projection.land)
    if not busy.size:
        return 0.0, 0.0, 0.0
    lined = covered([Stroke(lanes, "", BLOCK * 1.5)], projection.view.box, BLOCK)
    lined = lined[: len(busy), : busy.shape[1]]
    inland = np.ones(busy.shape, bool)
    reach = int(ROSE_ROOM * 1.8 / BLOCK)
    for rows in (np.s_[:reach], np.s_[-reach:]):
        inland[rows, :reach] = inland[rows, -reach:] = False
    for avoided, least in ((land | lined, ROSE_ROOM), (land, ROSE_ROOM * 0.7), (inland, 0)):
        room = distance_transform_edt(np.pad(~(busy | avoided), 1))[1:-1, 1:-1] * BLOCK
        if room.max() >= least:
            break
    row, column = divmod(int(room.argmax()), room.shape[1])
    return (column + 0.5) * BLOCK, (row + 0.5) * BLOCK, float(room.max())
