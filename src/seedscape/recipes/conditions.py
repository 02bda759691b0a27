"""The fields that do something only under a condition, such as a rock's height, on a mat.

A user who gives one where it does nothing is told so. Saved files and the reference name each
field's condition. `tests/test_every_field.py` holds this table to what really grows.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from seedscape.recipes.bed import Bed
from seedscape.recipes.culture import Culture
from seedscape.recipes.fields import SEASONS
from seedscape.recipes.flower import Bloom, Cap, Flower, Produce
from seedscape.recipes.land import SiteLand, WorldLand
from seedscape.recipes.plant_parts import Foliage
from seedscape.recipes.rock import Rock
from seedscape.recipes.ship import Cabin, End, Mast
from seedscape.recipes.site import FEATURED_SIZES, Building, Life, Site, Stroke
from seedscape.recipes.structure import BuildingDesign
from seedscape.recipes.tree import CACTI, Blossom, Fruit, Tree
from seedscape.recipes.world import World


class Condition(NamedTuple):
    fields: str  # paths within the record, with spaces between; * is any name
    needs: str  # in words that follow "needs"
    holds: Callable[[Any], object]


def _form(fields: str, *forms: str) -> Condition:
    return Condition(fields, f"form {' or '.join(forms)}", lambda tree: tree.form in forms)


def _form_but(fields: str, *forms: str) -> Condition:
    needs = f"a form other than {' or '.join(forms)}"
    return Condition(fields, needs, lambda tree: tree.form not in forms)


def _seeded(fields: str) -> Condition:
    return Condition(fields, "seeded land, not a heightmap", lambda land: not land.heightmap)


def _heightmap(fields: str, needs: str, *suffixes: str) -> Condition:
    return Condition(fields, needs, lambda land: land.heightmap.lower().endswith(suffixes))


def _most_colours(leaves: Foliage) -> int:
    return max(len(leaves.colours(season)) for season in SEASONS)


def _is_evergreen(tree: Tree) -> bool:
    return all(tree.leaves.colours(season) for season in SEASONS)


def _has_side_shoots(tree: Tree) -> bool:
    return tree.form not in ("forked", "mound") or not _is_evergreen(tree)


_LEAVES = (
    Condition(
        "leaves.mix", "two leaf colours in a season", lambda plant: _most_colours(plant.leaves) > 1
    ),
    Condition("leaves.jitter", "leaf colours", lambda plant: _most_colours(plant.leaves)),
)
_HEAD = (
    Condition("petal mix", "rings of petals", lambda head: head.rings),
    Condition("mix", "two petal colours", lambda head: len(head.colours) > 1),
    Condition("centre_stretch centre_colour", "a centre_size", lambda head: head.centre_size),
)
_OWN_DESIGNS = Condition(
    "designs.*.seed designs.*.season", "to be set on the bed or site", lambda _: False
)
_FROM_FILE = (
    _heightmap("raw_columns byte_order", "a raw heightmap", ".r16", ".raw", ".r32"),
    _heightmap("cell_unit", "a .tif or .asc heightmap", ".tif", ".tiff", ".asc"),
    _heightmap(
        "encoding",
        "a picture as heightmap",
        *(".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff"),
    ),
    Condition("height_unit", "a heightmap", lambda land: land.heightmap),
)

CONDITIONS: dict[type, tuple[Condition, ...]] = {
    Tree: (
        *_LEAVES,
        _form("trunk.leader limbs.outriggers", "forked"),
        _form("trunk.bulge trunk.wobble trunk.flare", "forked", "whorled", "fronds"),
        _form_but("trunk.footprint", "forked", "whorled", "fronds", "mat"),
        _form_but("trunk.lean limbs.spread", "mat"),
        _form_but("leaves.curtains", "fronds", "mat"),
        _form("crown.base", "forked", "mound"),
        _form("rock", "mat"),
        _form_but("limbs.crook limbs.levels limbs.children limbs.tiers", "fronds"),
        _form_but("limbs.twig_length limbs.twig_spread", "fronds"),
        _form_but("crown.shape leaves.clump_aspect leaves.mark leaves.silver blossom", "fronds"),
        Condition(
            "limbs.twig_spread",
            "a bare season, or a form other than forked or mound",
            _has_side_shoots,
        ),
        Condition("limbs.children", "3 or more levels", lambda tree: tree.limbs.levels > 2),
        Condition("rock.colour", "a rock.height", lambda tree: tree.rock.height),
        _form_but("leaves.hang", "fronds"),
        _form_but(
            "trunk.taper trunk.lean trunk.footprint limbs.droop limbs.crook limbs.levels"
            " limbs.children limbs.twig_length limbs.twig_spread limbs.tiers crown.shape"
            " crown.irregular leaves.mix leaves.jitter leaves.mark leaves.clump_aspect"
            " leaves.density leaves.curtains leaves.silver leaves.hang bark.texture"
            " bark.twig_colour blossom.cover fruit.upright",
            *CACTI,
        ),
        _form_but("limbs.spread leaves.count leaves.clump_size", "columns"),
        _form_but("trunk.bare crown.width", "pads"),
        Condition(
            "trunk.girth",
            "a form other than pads, or a stump or log",
            lambda tree: tree.form != "pads" or tree.state in ("stump", "log"),
        ),
        Condition(
            "bark.colour",
            "bark: a cactus has it only when bare or dead",
            lambda tree: tree.form not in CACTI or tree.state != "alive" or not _is_evergreen(tree),
        ),
        Condition(
            "blossom fruit leaves.mix leaves.jitter leaves.mark leaves.silver leaves.hang",
            "state alive",
            lambda tree: tree.state == "alive",
        ),
    ),
    Blossom: (
        Condition("cover count colours", "a season in seasons", lambda blossom: blossom.seasons),
        Condition("seasons colours", "a cover or a count", lambda each: each.cover or each.count),
        Condition(
            "size petal mix centre_size centre_stretch centre_colour rings",
            "a count, and a season in seasons",
            lambda blossom: blossom.count and blossom.seasons,
        ),
        *_HEAD,
    ),
    Fruit: (
        Condition(
            "count size stretch upright colours", "a season in seasons", lambda fruit: fruit.seasons
        ),
        Condition("seasons size stretch upright colours", "a count", lambda fruit: fruit.count),
    ),
    Flower: (
        *_LEAVES,
        Condition(
            "leaves.spread leaves.curl leaves.climb",
            "a shape other than pad",
            lambda flower: flower.leaves.shape != "pad",
        ),
        Condition(
            "leaves.length leaves.width leaves.spread leaves.curl leaves.climb leaves.mix"
            " leaves.jitter",
            "a leaves.count",
            lambda flower: flower.leaves.count,
        ),
        Condition(
            "leaves.shape leaves.spring leaves.summer leaves.autumn leaves.winter",
            "a leaves.count, or no cap",
            lambda flower: flower.leaves.count or not flower.has_caps,
        ),
        Condition(
            "stems.spread stems.bend stems.girth stems.uneven leaves.climb fruit.climb bloom",
            "a stems.count",
            lambda flower: flower.has_stalks,
        ),
        Condition("bloom", "no cap", lambda flower: not flower.has_caps),
    ),
    Cap: (
        Condition("size depth colour stalk_colour", "a shape", lambda cap: cap.shape != "none"),
        Condition("count", "shape shelf", lambda cap: cap.shape == "shelf"),
        Condition("spots", "shape dome", lambda cap: cap.shape == "dome"),
    ),
    Produce: (
        Condition(
            "count size stretch ribs climb colours",
            "a season in seasons",
            lambda each: each.seasons,
        ),
        Condition("seasons size stretch ribs climb colours", "a count", lambda each: each.count),
    ),
    Rock: (
        Condition("spread uneven", "a count of 2 or more", lambda rock: rock.count > 1),
        Condition("moss_colour", "moss", lambda rock: rock.moss),
    ),
    BuildingDesign: (
        _form("blocks windows door platform stilts plinth", "house"),
        _form("is_round door_colour stone_colour", "house"),
        _form_but("wall_colour roof_colour sail_colour", "quay"),
        Condition(
            "length",
            "a plan that is not round",
            lambda design: design.form != "house" or not design.is_round,
        ),
        _form("ship", "ship"),
    ),
    End: (
        Condition("curve", "a rake", lambda end: end.rake),
        Condition("lean curl head", "a post", lambda end: end.post),
        Condition("tiers latticed", "a castle", lambda end: end.castle),
    ),
    Mast: (
        Condition("sails", "rig square", lambda mast: mast.rig == "square"),
        Condition("cloth", "a sail that is not furled", lambda mast: not mast.furled),
    ),
    Cabin: (Condition("at length", "a roof", lambda cabin: cabin.roof != "none"),),
    Bloom: (
        Condition(
            "florets span", "a spike or a cluster", lambda bloom: bloom.arrangement != "single"
        ),
        Condition(
            "nod", "an arrangement other than cluster", lambda bloom: bloom.arrangement != "cluster"
        ),
        Condition(
            "sunward",
            "arrangement single, and a nod",
            lambda bloom: bloom.arrangement == "single" and bloom.nod,
        ),
        Condition(
            "petal colours mix centre_colour", "a season in seasons", lambda bloom: bloom.seasons
        ),
        *_HEAD,
    ),
    Bed: (
        _OWN_DESIGNS,
        Condition("points", "shape polygon or line", lambda bed: bed.shape in ("polygon", "line")),
        Condition(
            "width", "shape oval or rectangle", lambda bed: bed.shape in ("oval", "rectangle")
        ),
        Condition(
            "length",
            "shape oval or rectangle, or a line with no points",
            lambda bed: bed.shape in ("oval", "rectangle") or not bed.points,
        ),
        Condition("drifts mix.*.weight", "two designs in the mix", lambda bed: len(bed.mix) > 1),
    ),
    Site: (
        _OWN_DESIGNS,
        Condition(
            "ground.sand",
            "a sea, dunes or a ground.bare",
            lambda site: site.land.has_sea or site.land.seeded_form == "dunes" or site.ground.bare,
        ),
        Condition(
            "ground.ice",
            "snow, and a lake or a marsh",
            lambda site: (
                (site.lakes or site.land.seeded_form == "marsh" or site.has_pond)
                and (site.ground.snow or site.ground.snow_line < 1)
            ),
        ),
        Condition(
            "viewpoint.shot",
            "a town, and no viewpoint.toward",
            lambda site: site.towns and site.viewpoint.at == site.viewpoint.toward,
        ),
        Condition("stands.*.fresh life.growth.*.fresh", "a sea", lambda site: site.land.has_sea),
        Condition("paths.*.crossing ground.gravel", "water", lambda site: site.has_water),
        Condition(
            "features",
            "seeded land of {} to {} m, with no marsh, river or lake, and nothing built".format(
                *FEATURED_SIZES
            ),
            lambda site: site.has_room_for_features,
        ),
    ),
    SiteLand: (
        _seeded("form erosion aspect"),
        Condition("shore", "form coast", lambda land: land.seeded_form == "coast"),
        Condition(
            "sea", "a form other than coast, island or marsh", lambda land: land.sea == land.has_sea
        ),
        *_FROM_FILE,
        Condition(
            "height_unit", "a relief of 0, or a sea", lambda land: land.sea or not land.relief
        ),
    ),
    Stroke: (
        Condition("height", "tool raise or lower", lambda each: each.tool in ("raise", "lower")),
        Condition(
            "strength", "tool flatten or smooth", lambda each: each.tool in ("flatten", "smooth")
        ),
    ),
    Culture: (
        _OWN_DESIGNS,
        Condition("seed", "to be set on the site or world", lambda _: False),
        Condition("designs.*.flag_colour", "to be set as the town's flag", lambda _: False),
    ),
    World: (_OWN_DESIGNS,),
    Building: (
        Condition("form walls roof flag", "no design", lambda each: not each.design),
        Condition(
            "walls roof",
            "a form other than quay or ship",
            lambda each: each.form not in ("quay", "ship"),
        ),
        Condition(
            "flag",
            "a form other than cottage or house",
            lambda each: each.form not in ("cottage", "house"),
        ),
    ),
    Life: (Condition("animals stones growth", "life.on", lambda life: life.on),),
    WorldLand: (
        _seeded("form aspect erosion"),
        # A sea of 0 says that a heightmap is meant to be all land.
        _seeded("sea")._replace(holds=lambda land: not (land.heightmap and land.sea)),
        *_FROM_FILE,
        Condition("sea_level", "a heightmap", lambda land: land.heightmap),
    ),
}
