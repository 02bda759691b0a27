"""An export's result, its download, and its preview."""

import io
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace
from PIL import Image

import seedscape as ss
from seedscape import api
from seedscape.basics.errors import SeedscapeError
from seedscape.basics.notices import notify
from seedscape.media.charts.drawing import MARGIN
from seedscape.media.charts.writers.pages import DOTS_PER_INCH, pages_of
from seedscape.options import PaintOptions
from seedscape.outputs.sheet_limits import check_sheet
from seedscape.recipes.checking import Table
from seedscape.studio.dispatch import Reply
from seedscape.studio.session import OptionValues, Session
from seedscape.studio.shelf import Files

PREVIEW_PIXELS = 1100  # along the longer side of a map
MOST_PREVIEWED_SIBLINGS = 6
HEIGHT_SUFFIXES = (".png", ".r16", ".raw")
PIXELS_PER_CENTIMETRE = DOTS_PER_INCH / 2.54

Few = Meta(max_length=16)


class Variants(Struct, frozen=True, forbid_unknown_fields=True):
    """What a sheet has a sprite of. A level has only seasons. With none, it is as its recipe is."""

    seasons: Annotated[tuple[ss.Season, ...], Few] = ()
    ages: Annotated[tuple[float, ...], Few] = ()
    states: Annotated[tuple[str, ...], Few] = ()
    count: int = 1


class Order(Struct, frozen=True):
    """What the page asks to have exported."""

    verb: str
    file: str
    recipe: Table
    files: Files
    options: OptionValues
    palette: Files
    variants: Variants

    @property
    def path(self) -> Path:
        return Path(Path(self.file).name)


def download(session: Session, order: Order) -> Reply:
    """Several files come as a ZIP of one folder, so that unzipping them overwrites nothing else."""
    path, result = order.path, _made(session, order)
    # What a scene brings depends on what is already round it, and in a new folder nothing is.
    with TemporaryDirectory() as folder:
        made = result.files(folder / path)
    contents = {each.relative_to(folder): content for each, content in made.items()}
    for message in result.unused_options({path.suffix.lower()}):
        notify(message)
    if list(contents) == [path]:
        return {"file": path.name, "content": contents[path]}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for each, content in contents.items():
            archive.writestr((path.stem / each).as_posix(), content)
    return {"file": f"{path.stem}.zip", "content": buffer.getvalue()}


def preview_of(session: Session, order: Order) -> Reply:
    """A picture, and a `caption` with the true size. Large things are drawn smaller."""
    if order.verb == "chart":
        return _map_preview(_made(session, order), order.path.suffix == ".pdf")
    if order.verb == "grow":
        return _data_preview(session.grow(order.recipe, order.files, "site", "world"), order)
    is_land = order.recipe.get("kind") in ("site", "world")
    if order.verb == "paint" and is_land and order.options.get("view") == "top-down":
        return _level_preview(session, order)
    count = min(order.variants.count, MOST_PREVIEWED_SIBLINGS)
    sheet = _made(session, replace(order, variants=replace(order.variants, count=count)))
    if order.path.suffix == ".gif":
        rows, columns = sheet.picture.frames.shape[1:]
        return _picture(sheet.encode(".gif"), f"{columns:,} by {rows:,} px", "image/gif")
    caption = f"{sheet.layout.width:,} by {sheet.layout.height:,} px"
    if count < order.variants.count:
        caption = f"The first {count} of {order.variants.count:,} siblings"
    return _picture(sheet.png, caption)


def _made(session: Session, order: Order) -> Any:
    variants, name = order.variants, order.path.stem
    if order.verb != "sheet" and variants == Variants():
        return session.make(
            order.verb, order.recipe, order.files, order.options, order.palette, name
        )
    keywords = session.keywords("paint", order.options, order.palette, name)
    grown = session.grow(order.recipe, order.files)
    if order.verb == "sheet":
        return _sheet(session.recipe(order.recipe, order.files), variants, keywords)
    if order.verb != "paint" or variants != Variants(variants.seasons):
        raise SeedscapeError("Only a sheet has ages, states or siblings. A level has seasons too.")
    return api.seasons(grown, seasons=variants.seasons, **keywords)


def _sheet(recipe: Any, variants: Variants, keywords: dict[str, Any]) -> ss.Sheet:
    batches = [
        api.batch(api.paint, recipe, season=season, count=variants.count, **keywords)
        for season in variants.seasons or [None]
    ]
    check_sheet(batches, [keywords] * len(batches))
    return api.sheet(
        stage
        for batch in batches
        for sprite in batch
        for stage in api.stages(sprite, ages=variants.ages, states=variants.states)
    )


def _map_preview(chart: ss.Chart, is_paged: bool) -> Reply:
    """`pages` are the parts that each page shows, in fractions of the picture."""
    sheet, (width, height) = chart._sheet, chart.size
    across, down = (side / PIXELS_PER_CENTIMETRE for side in chart.size)
    pages = pages_of(sheet, chart.options.paper) if is_paged else []
    size = f"{len(pages)} page{'s' * (len(pages) > 1)}" if pages else f"{width:,} by {height:,} px"
    png = chart.png(min(sheet.zoom, PREVIEW_PIXELS / max(sheet.width, sheet.height)))
    parts = [(np.add(page.shows, MARGIN) / (sheet[1:3] * 2)).tolist() for page in pages]
    return _picture(png, f"{size}, {across:.0f} by {down:.0f} cm in print") | {"pages": parts}


def _level_preview(session: Session, order: Order) -> Reply:
    """In the smallest tiles, and the first of its seasons."""
    small = order.options | {"tile": PaintOptions.tile, "frames": 1}
    first = Variants(order.variants.seasons[:1])
    made = _made(session, replace(order, options=small, variants=first))
    (rows, columns), tile = made.level.shape, order.options.get("tile", PaintOptions.tile)
    return _picture(made.png, f"{columns:,} by {rows:,} tiles of {tile} px")


def _data_preview(land: Any, order: Order) -> Reply:
    rows, columns = land.height.shape
    caption = f"Grown on {columns:,} by {rows:,} cells"
    if order.path.suffix not in HEIGHT_SUFFIXES:
        return _picture(_map_preview(api.chart(land), False)["content"], caption)
    low, high = land.height.min(), land.height.max()
    grey = Image.fromarray(((land.height - low) * (255 / (high - low or 1))).astype(np.uint8))
    grey.thumbnail((PREVIEW_PIXELS, PREVIEW_PIXELS))
    grey.save(buffer := io.BytesIO(), "PNG")
    return _picture(buffer.getvalue(), f"{caption}, from {low:,.0f} to {high:,.0f} m")


def _picture(content: bytes, caption: str, media_type: str = "image/png") -> Reply:
    return {"type": media_type, "content": content, "caption": caption}
