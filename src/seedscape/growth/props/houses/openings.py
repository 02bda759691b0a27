"""Doors and windows, which lie flat on their walls. Lengths are metres."""

from typing import NamedTuple

from seedscape.growth.assets.joinery import Coat
from seedscape.growth.assets.panels import FINE, MASS, TRIM, Finish
from seedscape.growth.props.houses.faces import LAYER, Face, arch_rows
from seedscape.growth.props.houses.masses import Mass
from seedscape.growth.props.houses.walls import ARCADE_BAY, ARCADE_DEPTH
from seedscape.growth.props.houses.works import BRASS, DARK, GLASS, Works

# As fractions of its storey: the height of a window's middle, and the most of a window and a door.
WINDOW_LEVEL, TALLEST_WINDOW, TALLEST_DOOR = 0.54, 0.6, 0.86
LOWEST_STOREY, WIDEST_WINDOW = 1.2, 0.62  # The second is of its bay.
FRAME, SURROUND, DOOR_SURROUND, MUNTIN, BAR_GAP = 0.08, 0.15, 0.2, 0.025, 0.2
SHUT_CHANCE, SHUTTER = 0.16, 0.85  # A shutter is this fraction of half its window.
LANCET_WIDTH, LANCET_HEIGHT, LANCET_BAY = 0.11, 0.52, 0.5  # of its storey
VENT_BAY, VENT_WIDTH, VENT_SPAN = 0.62, 0.52, (0.12, 0.82)  # The last is of its storey.
POLE_REACH = 0.4
CLEARANCE = 0.25  # in front of a window, and beside a door


class Window(NamedTuple):
    face: Face
    u: float
    half: float
    low: float
    high: float
    storey: int


def has_door(works: Works, mass: Mass, front: Face) -> bool:
    """It is the foremost walled mass on the ground that lies across the middle."""
    if not mass.is_grounded or mass.block.openings == "open" or abs(mass.z) >= front.half:
        return False
    return not works.is_hidden(mass, front.at(mass.z, mass.foot + 1, LAYER))


def build_door(works: Works, front: Face) -> None:
    mass, door = front.mass, works.design.door
    u, half, out = mass.z, min(door.width / 2, front.half * 0.7), LAYER * 2
    high = mass.foot + min(door.height, mass.storey * TALLEST_DOOR)
    if mass.block.openings == "arcade":
        out -= min(ARCADE_DEPTH, mass.radius / 3)
        u = min(front.bays(ARCADE_BAY, mass.top, is_odd=True)[0], key=lambda at: abs(at - u))
    surround = works.coat(door.surround)
    front.arched(surround, door.arch, u, half + DOOR_SURROUND, mass.foot, high + DOOR_SURROUND, out)
    leaves = works.coat("door", Finish.BOARDS, -0.15)
    front.arched(leaves, door.arch, u, half, mass.foot, high, out + LAYER)
    middle = (mass.foot + high) / 2
    front.patch(Coat(DARK, detail=FINE), u, MUNTIN, mass.foot, high, out + LAYER * 1.5)
    for side in (-0.12, 0.12):
        front.patch(
            Coat(BRASS, detail=FINE), u + side, 0.035, middle - 0.08, middle, out + LAYER * 1.5
        )


def place_windows(works: Works, face: Face, door: bool) -> list[Window]:
    mass, design = face.mass, works.design
    openings, windows = mass.block.openings, design.windows
    storeys = range(
        openings == "arcade" and face.is_front,
        mass.block.storeys - (openings in ("belfry", "vents")),
    )
    if openings in ("open", "none") or mass.storey < LOWEST_STOREY:
        return []
    width, height, spacing = windows.width, windows.height, windows.spacing
    if openings == "lancets":
        width, height, spacing = (
            mass.storey * each for each in (LANCET_WIDTH, LANCET_HEIGHT, LANCET_BAY)
        )
    height = min(height, mass.storey * TALLEST_WINDOW)
    placed = []
    for storey in storeys:
        y = mass.foot + mass.storey * (storey + WINDOW_LEVEL)
        middles, bay = face.bays(spacing, y)
        half = min(width / 2, bay * WIDEST_WINDOW)
        if door and not storey:
            middles = _beside_door(face, design.door.width / 2 + DOOR_SURROUND, half, spacing)
        for u, draw in zip(middles, works.chance.uniform(len(middles)).tolist(), strict=True):
            low, high = y - height / 2, y + height / 2
            is_blank = draw < windows.blank and openings != "lancets"
            sides = face.at(u - half, low, CLEARANCE), face.at(u + half, low, CLEARANCE)
            if not is_blank and not works.is_hidden(mass, *sides):
                placed.append(Window(face, u, half, low, high, storey))
    return placed


def _beside_door(face: Face, door: float, half: float, spacing: float) -> list[float]:
    """Evenly along the wall to each side. `door` and `half` are half widths."""
    middles = []
    for left, right in ((-face.half, face.mass.z - door), (face.mass.z + door, face.half)):
        if right - left > 2 * (half + CLEARANCE):
            count = max(int((right - left) / spacing), 1)
            middles += [left + (right - left) * (each + 0.5) / count for each in range(count)]
    return middles


def build_window(works: Works, window: Window) -> None:
    face, u, half, low, high, _ = window
    arch, dressing = works.design.windows.arch, works.design.windows.dressing
    if face.mass.block.openings == "lancets":
        arch, dressing = works.design.door.arch, "surround"
    glass, springing = Coat(GLASS, is_window=True), arch_rows(arch, half, high)[0][1]
    is_plain = arch == "square"
    if dressing == "surround":
        stone = works.coat("stone", shade=0.15, detail=MASS if is_plain else TRIM)
        face.arched(stone, arch, u, half + SURROUND, low - SURROUND, high + SURROUND, LAYER * 1.5)
    elif dressing == "shutters":
        shutter = works.coat("door", Finish.PLANKS)
        face.ledge(works.coat("stone", detail=FINE), u, half + FRAME, low - FRAME, low, 0.11)
        if works.chance.between(0, 1) < SHUT_CHANCE:
            return face.arched(shutter, arch, u, half, low, high, LAYER * 2.5)
        reach = min(half * (1 + SHUTTER), face.half_at(high) - abs(u))
        face.patch(shutter, u, reach, low, springing, LAYER * 1.5)
    else:
        frame = works.coat("trim", detail=TRIM)
        face.arched(frame, arch, u, half + FRAME, low - FRAME, high + FRAME, LAYER * 1.5)
    face.arched(glass, arch, u, half, low, high, LAYER * 2.5)
    if dressing == "bars":
        count, bar = max(int(half * 2 / BAR_GAP), 2), works.coat("door", shade=0.2, detail=FINE)
        for each in range(1, count):
            face.patch(
                bar, u + half * (each * 2 / count - 1), MUNTIN * 1.4, low, springing, LAYER * 3
            )
    else:
        muntin, middle = works.coat("stone", shade=0.3, detail=FINE), low + (high - low) * 0.58
        face.patch(muntin, u, MUNTIN, low, high, LAYER * 3)
        face.patch(muntin, u, half, middle - MUNTIN, middle + MUNTIN, LAYER * 3)


def build_vents(works: Works, face: Face) -> None:
    """A wind tower's tall slots, with the poles that brace them."""
    mass = face.mass
    low, high = (mass.top - mass.storey * (1 - each) for each in VENT_SPAN)
    middles, bay = face.bays(VENT_BAY, high)
    for u in middles:
        face.patch(Coat(DARK), u * 0.9, bay * VENT_WIDTH * 0.9, low, high)
    pole = works.coat("trim", detail=TRIM)
    for y in (low + (high - low) * each for each in (0.3, 0.7)):
        left, right = -face.half - POLE_REACH, face.half + POLE_REACH
        corners = (left, y), (right, y), (right, y + FRAME), (left, y + FRAME)
        works.build.sheet(pole, *(face.at(u, y, LAYER * 2) for u, y in corners))
