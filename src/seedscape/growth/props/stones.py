"""Stones about a metre across, with their undersides in the ground."""

from seedscape.growth.props.parts import Part, Prop

STONES: dict[str, Prop] = {
    "stone-round": Prop((Part("rock", "#9b978f", (-0.55, 0.12, 0), (0.55, 0.16, 0), 0.95, 0.75),)),
    "stone-flat": Prop((Part("rock", "#b0a797", (-0.65, 0.04, 0), (0.65, 0.12, 0.1), 0.9, 0.48),)),
    "stone-pair": Prop(
        (
            Part("rock", "#84868a", (-0.5, 0.12, 0), (0.3, 0.26, 0), 0.75, 0.85),
            Part("rock", "#a39d92", (0.15, 0.04, 0.3), (0.68, 0.06, 0.2), 0.48, 0.42),
        )
    ),
}
