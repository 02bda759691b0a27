"""How good a picture each of many cameras would take, by the large shapes in it.

What fills its coarse picture is measured, and costed against what a painter would want. Fills are
fractions of the picture, and depths are metres.
"""

import numpy as np

from seedscape.basics.arrays import UP, Flags, Floats, blend, clamp, length, midpoints
from seedscape.basics.curves import fractions_along, resample
from seedscape.growth.sites.cover import BEACH_HEIGHTS
from seedscape.growth.sites.drops import drops_of
from seedscape.growth.sites.paths import path_line
from seedscape.growth.sites.shots import USUAL_WANTS, Wants
from seedscape.growth.sites.sightlines import (
    ROCK_SLOPE,
    SIGHT_SLACK,
    USUAL_DEPTHS,
    Sightlines,
    Survey,
    with_usual_lens,
)
from seedscape.growth.sites.sites import GrownSite
from seedscape.growth.sites.stacks import SEA_STACK

IS_NEAR, IS_FAR = USUAL_DEPTHS < 30, USUAL_DEPTHS > 120
LEE_SLOPE = 0.3  # A dune's slip face is steeper.
FAR_WATER = 0.4  # how much it counts, beside water that is near
MOUNTAINOUS, SUMMIT_FROM = 0.18, 0.72  # its relief, of its size; the top of that relief
LINE_STEP = 7.0  # metres between the points of a stream or trail that are looked for
NEAR_LINE = 0.5  # No step of one counts for more than this much of the picture's height.
STRAIGHT_LINE = 0.2  # how much one counts that runs straight up, and sweeps across none of it
LINE_ASIDE = 0.8  # Nor does one that is nearer the picture's side.
SUBJECT_DEPTHS, SUBJECT_ASIDE, LOWEST_SUBJECT, LOWEST_FALL = (30, 95), 0.55, 0.18, 3.5
RAY_STEPS = np.sqrt(midpoints(24)) * 0.97  # They crowd toward its end.
# For each column: the cost of a tree close by. One at the side frames the view.
BLOCKING_COSTS = np.array([-0.7, -0.2, 0.6, 1.2, 1.5, 1.2, 0.6, -0.2, -0.7])
IS_CLOSE, IS_AT_FEET = USUAL_DEPTHS < 38, USUAL_DEPTHS < 24
HEADROOM, CROPPED_COST = 0.9, 0.9  # the row that land should keep under; for each column past it
JAMMED_COST = 0.7  # for each that has a cliff or a snowfield close by, or ground above the eye
CROPPED_BRIDGE_COST, RAIL_TOP = 11, 2.5  # The second is in metres, over its ends.
ASKEW, CLEAR_BRIDGE = 0.35, 48  # A bridge reads only side on, by the sine of its turn, and so near.
ILL_SEEN_FALL_COST, UPRIGHT = 130, 0.08  # for each picture's width that one slants past this
STACK_ASIDE = 1.3  # A sea stack that stands so far aside may still reach into the picture.
LAND_END_COST = 0.4  # for each in which it ends before the distance begins
# What lies beyond has no grass or stones, so it costs this much more where it is near.
NEAR_END_COST, IS_IN_REACH = 0.7, USUAL_DEPTHS < 65


def composition_costs(site: GrownSite, places: Floats, aheads: Floats) -> Floats:
    """For cameras at (cameras, 2) places that look along unit vectors, with the recipe's lens."""
    seen = Sightlines(Survey(site), with_usual_lens(site, places, aheads))
    return shape_costs(seen, [USUAL_WANTS])[0]


def shape_costs(seen: Sightlines, all_wants: list[Wants]) -> Floats:
    """(sets of wants, cameras)."""
    site, wanted = seen.survey.site, set[str]().union(*all_wants)
    is_wet = seen.under(site.wet) & ((seen.beyond == 0) | (seen.ground == site.sea_level))
    is_rock, is_snow = seen.under(site.slope) > ROCK_SLOPE, seen.ground > site.snow_height
    measures = _fills(seen, is_wet, is_rock, is_snow) | _outlines(seen, is_wet, is_rock)
    lines, marks = leading_lines(site), landmarks(site)
    measures |= {name: _lead(seen, line) for name, line in lines.items() if name in wanted}
    measures |= {name: _shows(seen, at) for name, at in marks.items() if name in wanted}
    if site.rivers:
        line = lines["stream"]
        at = seen.sighting(np.insert(line, 1, site.ground(line), 1))
        is_ahead = (np.abs(at.aside) < 1.1) & (at.depth < SUBJECT_DEPTHS[1])
        measures["near stream"] = is_ahead.sum(1)  # It would cross a beach like a canal.
        # How far it gets from the picture's foot toward the horizon.
        measures["stream's top"] = (at.row * is_ahead).max(1) / (1 - seen.cameras.horizons)
    if "cropped stack" in wanted and "sea stack" in marks:
        at = seen.sighting(marks["sea stack"])
        is_ahead = np.abs(at.aside) < STACK_ASIDE
        measures["cropped stack"] = (is_ahead & (at.row < LOWEST_SUBJECT / 2)).sum(1)
    # What the site lacks is missed by all alike, and so its shot gives way to another.
    nothing = np.zeros(len(seen.eyes))
    costs = np.array(
        [
            sum(want.cost_of(measures.get(name, nothing)) for name, want in wants.items())
            for wants in all_wants
        ]
    )

    is_over_eye = seen.ground > seen.eyes[:, None, None]
    is_blocked = ((seen.trees > seen.cameras.heights[:, None, None] / 2) & IS_CLOSE).any(2)
    by_column = is_blocked * BLOCKING_COSTS + (seen.ground_rows > HEADROOM).any(2) * CROPPED_COST
    by_column += ((seen.beyond > 0) & ~is_wet & ~IS_FAR).any(2) * LAND_END_COST
    by_column += ((seen.beyond > 0) & ~is_wet & IS_IN_REACH).any(2) * NEAR_END_COST
    is_jammed = (is_rock | is_snow | is_over_eye) & IS_CLOSE & (seen.by_ground > 0)
    by_column += is_jammed.any(2) * JAMMED_COST
    # A cliff at the eye's feet is too near to draw, and so thin that a ray may step over it.
    is_underfoot = seen.under(seen.survey.is_by_cliff) & (seen.ground_rows > 0)
    is_underfoot &= IS_AT_FEET | (IS_CLOSE & ~is_over_eye)
    costs += (
        _crops_a_bridge(seen) * CROPPED_BRIDGE_COST + _ill_seen_falls(seen) * ILL_SEEN_FALL_COST
    )
    return costs + (by_column + is_underfoot.any(2) * JAMMED_COST * 2).sum(1)


def _crops_a_bridge(seen: Sightlines) -> Flags:
    crops = np.zeros(len(seen.eyes), bool)
    for bridge in seen.survey.site.bridges:
        deck = blend(bridge.ends[0], bridge.ends[1], fractions_along(5)[:, None])
        at, rails = seen.sighting(deck), seen.sighting(deck + UP * RAIL_TOP)
        shows = (np.abs(at.aside) < 1.3) & (rails.row > -0.1) & (at.depth < SUBJECT_DEPTHS[1])
        is_askew = np.ptp(at.depth, axis=1) > float(length(bridge.ends[1] - bridge.ends[0])) * ASKEW
        is_ill_placed = (np.abs(at.aside) > 0.7) | (at.row < 0.1) | (at.depth > CLEAR_BRIDGE)
        crops |= shows.any(1) & (is_ill_placed.any(1) | is_askew)
    return crops


def _ill_seen_falls(seen: Sightlines) -> Floats:
    """How far falls slant across each picture. A cropped or half-hidden one counts too."""
    total: Floats = np.zeros(len(seen.eyes))
    for drop in drops_of(seen.survey.site):
        aside, row, depth, skyline = seen.sighting(drop.ends)
        shows = (
            (np.abs(aside).min(1) < 1.1) & (row[:, 0] > 0) & (depth[:, 0] < SUBJECT_DEPTHS[1] * 2)
        )
        height = np.minimum(np.abs(row[:, 0] - row[:, 1]), 1)
        slant = np.minimum(np.abs(aside[:, 0] - aside[:, 1]), 1) - height * UPRIGHT
        is_cropped = (row[:, 1] < 0.1) | (row[:, 0] > HEADROOM * 0.9) | (np.abs(aside).max(1) > 0.8)
        is_cropped |= (row[:, 1] < skyline[:, 1] - SIGHT_SLACK) & (row[:, 0] > skyline[:, 0])
        total += (np.maximum(slant, 0) + is_cropped * height * 0.3) * shows
    return total


def leading_lines(site: GrownSite) -> dict[str, Floats]:
    """Places along its first river and its first path."""
    lines = {"stream": site.rivers[0].points} if site.rivers else {}
    if site.footpaths:
        lines["trail"] = path_line(site.footpaths[0])
    return {name: resample(line, LINE_STEP) for name, line in lines.items()}


def landmarks(site: GrownSite) -> dict[str, Floats]:
    """The (points, 3) of its sea stacks, and of the pools under its taller falls."""
    falls = [each.ends[1] for each in drops_of(site) if each.height > LOWEST_FALL]
    stacks = site.instances.select(lambda asset: asset.name == SEA_STACK)
    points = {
        "sea stack": [np.array([x, site.sea_level + 1, y]) for x, _, y in stacks.at],
        "waterfall": [foot + UP * 0.1 for foot in falls],
    }
    return {name: np.array(each) for name, each in points.items() if each}


def _shows(seen: Sightlines, points: Floats) -> Floats:
    """1 where any of them is placed to be the picture's subject."""
    at = seen.sighting(points)
    is_placed = (at.depth > SUBJECT_DEPTHS[0]) & (at.depth < SUBJECT_DEPTHS[1])
    is_placed &= (np.abs(at.aside) < SUBJECT_ASIDE) & (at.row > LOWEST_SUBJECT)
    is_placed &= at.is_seen
    # A spur that hides one may be narrower than a column, so each is checked by a ray of its own.
    camera, point = np.nonzero(is_placed)
    eyes = np.insert(seen.cameras.places, 1, seen.eyes, 1)[camera]
    rays = blend(eyes[:, None], points[point, None], RAY_STEPS[:, None])
    is_placed[camera, point] = (seen.survey.site.ground(rays[..., ::2]) < rays[..., 1]).all(1)
    return is_placed.any(1).astype(float)


def _lead(seen: Sightlines, line: Floats) -> Floats:
    """How much of the picture's height a line on the ground is seen to climb."""
    site = seen.survey.site
    points = seen.sighting(np.insert(line, 1, site.at(seen.survey.surface, line), 1))
    climbs = np.minimum(np.abs(np.diff(clamp(points.row))), NEAR_LINE)
    is_seen, is_ahead = points.is_seen, np.abs(points.aside) < LINE_ASIDE
    counts = (is_seen[:, 1:] | is_seen[:, :-1]) & is_ahead[:, 1:] & is_ahead[:, :-1]
    sweep = (np.abs(np.diff(points.aside)) * counts).sum(1)
    return (climbs * counts).sum(1) * blend(STRAIGHT_LINE, 1, clamp(sweep))


def _fills(seen: Sightlines, is_wet: Flags, is_rock: Flags, is_snow: Flags) -> dict[str, Floats]:
    site, filled, by_ground = seen.survey.site, seen.filled, seen.by_ground
    is_beach = (seen.ground < site.sea_level + BEACH_HEIGHTS[1]) & ~is_wet & site.has_open_sea
    rights = seen.rights[:, None, None]
    south, east = map(seen.under, site.gradients)
    is_lee = (
        east * rights[..., 0] + south * rights[..., 1] < -LEE_SLOPE / 2
    )  # It faces from the sun.
    fills = {
        "near": filled * IS_NEAR,
        "middle": filled * ~(IS_NEAR | IS_FAR),
        "far": filled * IS_FAR,
        "vista": (filled * IS_FAR)[:, 2:-2],
        "water": by_ground * is_wet * np.where(IS_FAR, FAR_WATER, 1),
        "outland": by_ground * ~is_wet * (seen.beyond > 0),
        "near rock": by_ground * is_rock * (USUAL_DEPTHS < 50),
        "steep ground": by_ground * (seen.under(site.slope) > LEE_SLOPE) * ~IS_FAR,
        "near lee": by_ground * is_lee * (USUAL_DEPTHS < 50),
        "trees": filled - by_ground,
        "land beyond": (filled - by_ground * is_wet) * ~IS_NEAR,
        "rock": by_ground * is_rock,
        "snow": by_ground * is_snow * ~IS_NEAR,
        "bare ground in front": by_ground * (is_snow | is_beach) * IS_NEAR,
        "beach": by_ground * is_beach * ~IS_FAR,
        "open ground": by_ground * ~(is_wet | is_rock),
        "lee": by_ground * is_lee * ~IS_NEAR,
        "blank foreground": by_ground * ~(is_wet | is_rock) * (seen.things == 0) * IS_CLOSE,
    }
    return {name: fill.sum((1, 2)) for name, fill in fills.items()}


def _outlines(seen: Sightlines, is_wet: Flags, is_rock: Flags) -> dict[str, Floats]:
    survey, skyline, shows = seen.survey, seen.skyline[..., -1], seen.by_ground > 0
    lowest, relief = survey.surface.min(), float(np.ptp(survey.surface))
    is_summit = (seen.ground > lowest + relief * SUMMIT_FROM) & shows
    is_summit &= relief > survey.size * MOUNTAINOUS
    land = seen.ground_rows.max(2)
    is_first = shows & (seen.by_ground.cumsum(2) == seen.by_ground)
    return {
        "eye": (seen.eyes - lowest) / (relief + 1e-6),
        "sky": 1 - skyline.mean(1),
        "skyline": np.ptp(skyline, axis=1),  # from its lowest to its highest
        # About what near shrubs, rocks and flowers fill.
        "things in front": (seen.things / survey.depths * IS_CLOSE * shows).max(2).mean(1),
        # The highest ground in view, as a fraction of the relief.
        "peak": ((seen.ground - lowest) * shows * IS_FAR).max((1, 2)) / (relief + 1e-6),
        "summit": (seen.ground_rows * is_summit)[:, 2:-2].max((1, 2)),  # a mountain's row
        "land's top": land.max(1),
        "land's skyline": np.ptp(land, axis=1),
        "tall rock": (seen.by_ground * is_rock).sum(2).max(1) * skyline.shape[1],
        "dune": land[:, 1:-1].max(1) - (1 - seen.cameras.horizons),  # its crest, over the horizon
        # How far the land stands higher at both sides than between them.
        "walls": np.minimum(land[:, :2].max(1), land[:, -2:].max(1)) - land[:, 3:-3].min(1),
        "water in front": (is_first & is_wet).any(2).mean(1),
        "open sea": (is_wet & shows)[..., -3:].any(2).mean(1),  # the columns that end in it
        # What lies between the land's end and the horizon, where only far ridges can be drawn.
        "void": np.maximum(1 - seen.cameras.horizons[:, None] - skyline, 0).mean(1),
    }
