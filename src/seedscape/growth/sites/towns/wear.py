"""What a town does to the ground round it: paving, bare earth, and a clearing in the wild."""

import numpy as np

from seedscape.basics.arrays import Floats, blend
from seedscape.basics.rows import joined
from seedscape.growth.sites.towns.layout import QUAYSIDE, Groundwork
from seedscape.growth.sites.towns.plots import Plots
from seedscape.growth.sites.towns.records import GrownTown, Wear

YARDS = (3.2, 0.5)  # metres of worn ground round a house, in the barest town and the greenest
WARE_YARD, FIELD_MARGIN = 0.8, 0.6
# Wild things keep so many metres from the corners of anything built, and from a street.
BUILT_CLEARING, STREET_CLEARING, FIELD_CLEARING = 3.5, 1.2, 2.6


def wear_of(plan: Groundwork, buildings: Plots, wares: Plots, farmed: Plots) -> Wear:
    district, layout = plan.survey.district, plan.culture.layout
    ways, earth, yards = plan.survey.streets.copy(), district.blank(), district.blank()
    district.mark_footprint(ways, plan.market.widened(1.0).footprints()[0])
    if plan.waterfront:
        district.mark_line(ways, plan.waterfront.wharf, QUAYSIDE + 1)
    for footprint in buildings.footprints():
        district.mark_footprint(yards, footprint)
    yards -= blend(*YARDS, layout.gardens)
    for footprint in joined([wares.widened(WARE_YARD), farmed.widened(FIELD_MARGIN)]).footprints():
        district.mark_footprint(earth, footprint)
    ways = np.minimum(ways, yards)
    if layout.paved:
        return Wear(district.origin, ways, earth)
    return Wear(district.origin, district.blank(), np.minimum(ways, earth))


def clearings_of(town: GrownTown, solid: Plots) -> Floats:
    """Circles, as x, y and radius."""
    plots = joined([solid, town.market])
    radii = np.sqrt(plots.half_length**2 + plots.half_width**2) + BUILT_CLEARING
    circles = [np.column_stack([plots.middle, radii])]
    fields = town.fields.probes()[:, ::2].reshape(-1, 2)
    circles.append(np.column_stack([fields, np.full(len(fields), FIELD_CLEARING)]))
    for line, width in town.streets:
        circles.append(np.insert(line[::2], 2, width / 2 + STREET_CLEARING, 1))
    return np.vstack(circles)
