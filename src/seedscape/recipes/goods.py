"""What ports make and trade."""

from typing import Annotated, Literal, get_args

from seedscape.recipes.fields import Record, number, several

Biome = Literal[
    "sea",
    "lake",
    "ice",
    "tundra",
    "taiga",
    "grassland",
    "forest",
    "desert",
    "savanna",
    "jungle",
    "mountain",
]
BIOMES: tuple[Biome, ...] = get_args(Biome)


class Good(Record, frozen=True):
    """Something to trade."""

    name: Annotated[str, several(1, 60, "Its name.")]
    price: Annotated[float, number(0.01, 1e6, "Its usual price.")] = 10.0
    biomes: Annotated[
        tuple[Biome, ...],
        several(0, len(BIOMES), "Where it comes from; with none, it is made in towns."),
    ] = ()


# By where they come from, each with its usual price.
_PRICES: dict[tuple[Biome, ...], str] = {
    (): "glassware 48, paper 22, porcelain 70, pottery 10, rope 9, sailcloth 16, cutlery 34,"
    " lace 56, books 60, clocks 120, soap 14, candles 11",
    ("sea",): "herring 5, cod 6, salt 8, pearls 150, coral 85, sponges 15",
    ("tundra", "ice"): "furs 52, whale oil 20, eiderdown 44, antler 17",
    ("taiga",): "timber 7, tar 9, amber 75, rye 4, resin 12",
    ("forest",): "wine 18, honey 13, apples 4, linen 19, silk 95, tea 38, walnuts 9",
    ("grassland",): "wheat 4, wool 14, cheese 11, horses 80, leather 18, olives 10, saffron 180",
    ("desert",): "dates 9, frankincense 90, myrrh 84, carpets 66, turquoise 110",
    ("savanna",): "cotton 15, coffee 36, indigo 46, millet 4, sesame 12, tobacco 28",
    ("jungle",): "cloves 88, mace 104, nutmeg 92, pepper 50, cinnamon 64, ginger 30, cocoa 40,"
    " sugar 21, rice 5, teak 24, vanilla 130",
    ("mountain",): "iron 13, copper 23, tin 26, silver 125, gold 260, jade 140, marble 31",
}
GOODS = tuple(
    Good(name, float(price), biomes)
    for biomes, listed in _PRICES.items()
    for name, price in (entry.rsplit(" ", 1) for entry in listed.split(", "))
)
