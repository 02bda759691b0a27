"""Wildlife and people, a little larger and rounder than life so that they read from the bank.

A name is its species, then any variant.
"""

from seedscape.growth.props.parts import Part, Prop, ball, bead, beam, both_sides, moved, rod

EYE, WHITE, STRAW, TIMBER = "#1c1a20", "#f7f5ee", "#e3c477", "#8a5a36"


def _duck(body: str, wing: str, breast: str, head: str) -> Prop:
    parts = (
        ball(body, (-0.28, 0.08, 0), (0.26, 0.04, 0), 0.32, 0.26),
        ball(breast, (0.06, 0.07, 0), (0.3, 0.09, 0), 0.25),
        ball(wing, (-0.16, 0.1, 0), (-0.38, 0.22, 0), 0.15, 0.07, wag=0.03),
        rod(WHITE, (0.19, 0.16, 0), (0.2, 0.23, 0), 0.125),
        bead(head, (0.22, 0.3, 0), 0.19),
        ball("#f2b229", (0.27, 0.29, 0), (0.41, 0.265, 0), 0.085, 0.035),
        *both_sides(
            ball(wing, (0.12, 0.11, 0.12), (-0.26, 0.16, 0.08), 0.09, 0.17),
            ball("#3c5fc0", (-0.04, 0.12, 0.15), (-0.16, 0.135, 0.125), 0.03, 0.05),
            bead(EYE, (0.265, 0.33, 0.07), 0.032),
        ),
    )
    return Prop(parts, "swim", 0.7)


def _fish(colour: str) -> Prop:
    parts = (
        ball(colour, (-0.22, 0, 0), (0.26, 0, 0), 0.13, 0.15),
        ball(WHITE, (-0.04, 0.02, 0), (0.13, 0.02, 0), 0.115, 0.125),
        ball(colour, (0.04, 0.05, 0), (-0.14, 0.1, 0), 0.02, 0.07),
        *both_sides(
            ball(colour, (-0.16, 0, 0), (-0.38, 0, 0.07), 0.07, 0.03, wag=0.06),
            ball(WHITE, (0.12, -0.02, 0.04), (0.03, -0.03, 0.15), 0.06, 0.015, wag=0.02),
            bead(EYE, (0.2, 0.025, 0.04), 0.025),
        ),
    )
    return Prop(parts, "swim", 0.9)


def _egret() -> Prop:
    neck = ((0.17, 0.78, 0), (0.28, 0.9, 0), (0.26, 1.0, 0), (0.2, 1.1, 0), (0.22, 1.22, 0))
    parts = (
        ball(WHITE, (-0.3, 0.62, 0), (0.25, 0.84, 0), 0.23, 0.27),
        ball(WHITE, (-0.1, 0.72, 0), (-0.46, 0.52, 0), 0.14, 0.09, wag=0.02),
        *(rod(WHITE, neck[at], neck[at + 1], 0.085 - at * 0.01, 0.88) for at in range(4)),
        *(bead(WHITE, neck[at], 0.085 - at * 0.01) for at in range(1, 4)),
        ball(WHITE, (0.17, 1.24, 0), (0.34, 1.23, 0), 0.08),
        rod("#f0b52c", (0.32, 1.23, 0), (0.52, 1.19, 0), 0.04, 0.1),
        rod(WHITE, (0.2, 1.26, 0), (0.04, 1.2, 0), 0.025, 0.2, wag=0.02),
        rod(EYE, (0, 0.66, 0.04), (-0.05, 0.33, 0.04), 0.028),
        rod(EYE, (-0.05, 0.33, 0.04), (-0.02, -0.05, 0.04), 0.022),
        rod(EYE, (0.02, 0.66, -0.04), (0.03, 0.34, -0.04), 0.028),
        rod(EYE, (0.03, 0.34, -0.04), (0.13, -0.05, -0.04), 0.022),
        *both_sides(
            ball("#e3e7ea", (0.15, 0.81, 0.08), (-0.34, 0.61, 0.06), 0.09, 0.2),
            bead(EYE, (0.28, 1.25, 0.033), 0.02),
        ),
    )
    return Prop(parts, "idle")


def _dragonfly() -> Prop:
    wings = (
        ball("#e4f3f7", (x, 0.015, 0.01), (x * 2.2 - 0.03, 0.025, 0.17), 0.045, 0.006, wag=0.05)
        for x in (0.045, 0.005)
    )
    parts = (
        rod("#2b9fd6", (0, 0, 0), (-0.19, 0.01, 0), 0.024, 0.55),
        ball("#27b59a", (-0.02, 0, 0), (0.07, 0, 0), 0.042),
        *both_sides(bead("#1e4f86", (0.08, 0.008, 0.013), 0.032), *wings),
    )
    return Prop(parts, "hover", 0.6)


def _torso(coat: str, skin: str, hands: tuple[float, float, float]) -> tuple[Part, ...]:
    """From the hips up, with the hips at the origin."""
    return (
        rod(coat, (0, -0.1, 0), (0, 0.42, 0), 0.42, 0.72),
        ball(coat, (0, 0.42, -0.21), (0, 0.42, 0.21), 0.28, 0.22),
        rod(TIMBER, (0, 0.06, 0), (0, 0.11, 0), 0.4),
        bead(skin, (0.01, 0.68, 0), 0.32),
        ball("#47301f", (-0.17, 0.7, 0), (0.08, 0.72, 0), 0.335, 0.3),
        bead(skin, (0.17, 0.66, 0), 0.055),
        rod(STRAW, (-0.01, 0.78, 0), (-0.03, 0.98, 0), 0.66, 0.04),
        *both_sides(
            bead(EYE, (0.15, 0.705, 0.062), 0.036),
            rod(coat, (0, 0.42, 0.19), hands, 0.135, 0.75),
            bead(skin, hands, 0.11),
        ),
    )


def _person(coat: str, skin: str, is_fishing: bool) -> Prop:
    legs = both_sides(
        rod("#4a4a5c", (0, 0.72, 0.09), (0, 0.05, 0.1), 0.18, 0.7),
        ball("#4b3322", (-0.09, 0.04, 0.1), (0.18, 0.03, 0.1), 0.14, 0.13),
    )
    held = (
        (
            rod(TIMBER, (0.15, 0.8, 0), (1.7, 1.95, 0), 0.035, 0.3, wag=0.04),
            rod(WHITE, (1.7, 1.95, 0), (1.72, 0.9, 0), 0.008, wag=0.06),
        )
        if is_fishing
        else (
            rod("#b98a4a", (0.02, 0.42, 0.36), (0.02, 0.66, 0.36), 0.24, 1.35),
            bead("#d8432f", (0.02, 0.68, 0.36), 0.2),
        )
    )
    hands = (0.32, 0.18, 0.05) if is_fishing else (0.03, 0.02, 0.29)
    return Prop((*legs, *moved(_torso(coat, skin, hands), (0, 0.76, 0)), *held), "idle")


def _canoe() -> Prop:
    parts = (
        Part("hull", "#b5502f", (-2.1, 0.3, 0), (2.1, 0.3, 0), 0.86, 0.8),
        *(beam(STRAW, (x, 0.27, -0.33), (x, 0.27, 0.33), 0.12, 0.04) for x in (-1.0, 0.2, 1.0)),
        *moved(_torso("#3f7fb5", "#b57a50", (0.34, 0.22, 0.14)), (-0.6, 0.22, 0)),
        rod(TIMBER, (-0.2, 0.66, -0.22), (-0.42, 0.02, 0.72), 0.04, wag=0.1),
        ball(STRAW, (-0.38, 0.14, 0.55), (-0.5, -0.22, 1.05), 0.2, 0.04, wag=0.16),
        rod("#b98a4a", (0.62, 0.1, 0), (0.62, 0.38, 0), 0.36, 1.25),
        bead("#e9a12c", (0.62, 0.38, 0), 0.34),
    )
    return Prop(parts, "swim", 0.0)


ANIMALS: dict[str, Prop] = {
    "duck-drake": _duck("#d9d4c8", "#8b7d6b", "#7a4530", "#1f7a4c"),
    "duck-hen": _duck("#b58d5c", "#86623c", "#c29c69", "#a07a4c"),
    "fish": _fish("#ee7426"),
    "egret": _egret(),
    "dragonfly": _dragonfly(),
    "person-angler": _person("#c8452f", "#e0ac84", True),
    "person-picker": _person("#e3b236", "#8a5a3c", False),
    "canoe": _canoe(),
}
