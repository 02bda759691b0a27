"""A house, grown: its base, and then each mass's walls, roof, features and openings."""

from collections.abc import Callable

from seedscape.growth.assets.asset import Asset
from seedscape.growth.props.houses import finials, fixtures, framing, toppings
from seedscape.growth.props.houses.bases import build_base
from seedscape.growth.props.houses.facade import Facade
from seedscape.growth.props.houses.faces import faces_of
from seedscape.growth.props.houses.masses import Mass, lay_out
from seedscape.growth.props.houses.openings import (
    build_door,
    build_vents,
    build_window,
    has_door,
    place_windows,
)
from seedscape.growth.props.houses.roofs import Roof, build_roof
from seedscape.growth.props.houses.walls import build_walls
from seedscape.growth.props.houses.works import Works
from seedscape.growth.props.plans import ground_plan
from seedscape.recipes.blocks import RoofFeature, WallFeature
from seedscape.recipes.structure import BuildingDesign

# Those that take a window's place come before those that look for windows.
ON_WALLS: dict[WallFeature, Callable[[Facade], None]] = {
    "lattice-bay": fixtures.lattice_bay,
    "stairs": fixtures.stairs,
    "half-timber": framing.half_timber,
    "posts": framing.posts,
    "wainscot": framing.wainscot,
    "quoins": framing.quoins,
    "cornice": framing.cornice,
    "beam-ends": framing.beam_ends,
    "buttresses": framing.buttresses,
    "balcony": fixtures.balcony,
    "gallery": fixtures.gallery,
    "awning": fixtures.awning,
    "curtain": fixtures.curtain,
    "pent-roof": fixtures.pent_roof,
    "benches": fixtures.benches,
    "climber": fixtures.climber,
    "window-boxes": fixtures.window_boxes,
    "sails": fixtures.sails,
    "sweeps": fixtures.sweeps,
}
ON_ROOFS: dict[RoofFeature, Callable[[Facade, Roof], None]] = {
    "chimney": toppings.chimney,
    "dormers": toppings.dormers,
    "bargeboards": toppings.bargeboards,
    "crossed-boards": toppings.crossed_boards,
    "ridge-horns": toppings.ridge_horns,
    "crenels": toppings.crenels,
    "merlons": toppings.merlons,
    "pinnacles": toppings.pinnacles,
    "bell-gable": toppings.bell_gable,
    "canopy": toppings.canopy,
    "finial": finials.finial,
    "cross": finials.cross,
    "crescent": finials.crescent,
    "flag": finials.flag,
}
ON_EVERY_TIER = ("bargeboards", "crossed-boards", "ridge-horns", "crenels", "merlons")


def grow_house(design: BuildingDesign) -> Asset:
    works = Works(design)
    deck = build_base(works, ground_plan(design))
    works.masses = lay_out(design, deck, design.platform, works.side)
    for mass in works.masses:
        _build_mass(works, mass)
    return works.build.asset("house", "buildings")


def _build_mass(works: Works, mass: Mass) -> None:
    faces = list(faces_of(works.build, mass))
    build_walls(works, mass, faces)
    roof = build_roof(works, mass)
    if door := has_door(works, mass, faces[0]):
        build_door(works, faces[0])
    # A round wall has a window toward each quarter.
    glazed = faces[:: len(faces) // 4] if mass.block.shape in ("round", "oval") else faces
    windows = [
        each for face in glazed for each in place_windows(works, face, door and face.is_front)
    ]
    facade = Facade(works, mass, faces, windows)
    for wall_feature, build_on_wall in ON_WALLS.items():
        if wall_feature in mass.features:
            build_on_wall(facade)
    if roof.pitched and mass.features & {"half-timber", "posts"}:
        framing.gable_timbers(facade, roof.pitched)
    for roof_feature, build_on_roof in ON_ROOFS.items():
        if roof_feature in mass.features and (mass.is_topmost or roof_feature in ON_EVERY_TIER):
            build_on_roof(facade, roof)
    for window in facade.windows:
        build_window(works, window)
    if mass.block.openings == "vents":
        for face in faces:
            build_vents(works, face)
