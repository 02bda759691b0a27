"""The studio's replies, from request to last byte, and its memory over many edits."""

import json
import statistics
import subprocess
import time

from studios import open_tab, press, running_studio, settled, thrifty_chromium, with_thumbnails
from timing import FIRST_SEED, seeds, table

import seedscape as ss

TERRAIN_FIELDS = ("kind", "seed", "land", "strokes", "rivers", "lakes")  # as the page sends them
EARLIER_STROKES = 100
EDITS, MARKS, MOVES_TO_A_DRAG, EDITS_TO_A_FRAME = 1000, 4, 25, 125
SETTLE = """async () => {
    while (document.body.ariaBusy == "true") await new Promise((resolve) => setTimeout(resolve, 5));
}"""
PAGE_MEMORY = """async () => {
    const { renderer, stage } = await seedscape, { geometries, textures } = renderer.info.memory;
    return [stage.library.names.length, geometries + textures];
}"""


class Page:
    """Asks as the page does: it says which packs it holds, and is sent the rest."""

    def __init__(self, studio):
        self.studio, self.known, self.bytes = studio, set(), 0

    def post(self, job, **request):
        if job.startswith("site_") or job == "lods":
            request["known"] = list(self.known)
        body = self.studio.post(f"/jobs/{job}", json.dumps(request))[1]
        reply = json.loads(body)
        assert "refusal" not in reply, reply
        self.known |= set(reply.get("packs", ()))
        self.bytes += len(body)
        return reply

    def timed(self, *jobs, **request):
        """The seconds and bytes of these jobs together."""
        start, before = time.perf_counter(), self.bytes
        for job in jobs:
            self.post(job, **request)
        return time.perf_counter() - start, self.bytes - before


def megabytes(studio):
    words = ["ps", "-o", "rss=", "-p", str(studio.process.pid)]
    return int(subprocess.check_output(words)) / 1024


def row(name, runs):
    seconds, sizes = zip(*runs, strict=True)
    return name, f"{statistics.median(seconds) * 1e3:.0f}", f"{statistics.median(sizes) / 1e3:,.0f}"


def site_rows(studio):
    page, valley = Page(studio), studio.ask("open_preset", preset="valley")["recipe"]
    page.post("site_scene", recipe=valley)
    valley["seed"] = FIRST_SEED
    yield row("A site's 3D view, on new land", [Page(studio).timed("site_scene", recipe=valley)])
    page.post("site_scene", recipe=valley)

    def dragged(step):
        valley["rivers"][0]["points"][3][0] = 160 + step

    def brushed(step):
        earlier = [
            {"tool": "raise", "points": [[40 + each * 3, 60], [40 + each * 3, 90]], "height": 0.1}
            for each in range(EARLIER_STROKES)
        ]
        line = [[100 + each * 5, 250] for each in range(step + 1)]
        valley["strokes"] = [*earlier, {"tool": "raise", "points": line}]

    for name, edit in (("river drag", dragged), (f"stroke after {EARLIER_STROKES}", brushed)):
        moves, releases, finishes = [], [], []
        for step in range(24):
            edit(step)
            terrain = {field: valley[field] for field in TERRAIN_FIELDS}
            moves.append(page.timed("site_terrain", recipe=terrain))
            if step % 4 == 3:
                releases.append(page.timed("check", "site_things", recipe=valley))
                finishes.append(page.timed("site_scene", recipe=valley))
        yield row(f"A {name} at 513²: its 3D patch", moves)
        yield row("Its plants, from its release", releases)
        yield row("Then its finished ground", finishes)


def other_rows(studio):
    page = Page(studio)
    oak, world = (
        studio.ask("open_preset", preset=name)["recipe"] for name in ("oak", "continents")
    )
    world["land"]["cells"] = 512
    for name, job, recipe, runs in (
        ("A plant edit: the model", "model", oak, 40),
        ("A plant edit: the sprite", "paint", oak, 40),
        ("A 512² world and its map", "chart", world, 5),
    ):
        page.post(job, recipe=recipe)
        yield row(name, [page.timed(job, recipe=recipe | {"seed": seed}) for seed in seeds(runs)])


def first_load():
    """With the script, and the finer meshes that the first view asks for, at high detail."""
    with running_studio("valley") as studio, thrifty_chromium() as browser:
        context = browser.new_context(
            viewport={"width": 1440, "height": 900}, reduced_motion="reduce"
        )
        context.add_init_script(
            "Object.defineProperty(navigator, 'hardwareConcurrency', {value: 8})"
        )
        sizes = []
        context.on("response", lambda each: sizes.append(int(each.headers["content-length"])))
        page = open_tab(context, studio.address)
        with_thumbnails(page)
        count = 0
        while count < len(sizes):  # Each frame may ask for more.
            count = len(sizes)
            settled(page).screenshot()
            settled(page)
        return sum(sizes) / 1e6


def memory_rows(edits=EDITS):
    """Each edit is a move of a river's point in the page. Every so many, it is let go."""
    with running_studio("valley") as studio, thrifty_chromium() as browser:
        context = browser.new_context(viewport={"width": 1000, "height": 640})
        # Software WebGL is slow, so few frames are drawn.
        context.add_init_script("window.requestAnimationFrame = () => 0")
        context.route("**/jobs/thumbnail", lambda route: route.fulfill(json={"content": ""}))
        page = open_tab(context, studio.address)
        inspector = context.new_cdp_session(page)
        box = press(page, "Plan").locator(".sheet").bounding_box()
        x, y = box["x"] + box["width"] * 178 / 400, box["y"] + box["height"] * 235 / 400
        page.mouse.move(x, y)
        for edit in range(1, edits + 1):
            if edit % MOVES_TO_A_DRAG == 1:
                page.mouse.down()
            page.mouse.move(x + edit * 7 % 41, y + edit % 11)
            if edit % MOVES_TO_A_DRAG == 0:
                page.mouse.up()
            page.evaluate(SETTLE)
            if edit % EDITS_TO_A_FRAME == 0:
                page.evaluate("async () => void (await seedscape).still(32, 32, 0)")
            if edit % (edits // MARKS) == 0:
                inspector.send("HeapProfiler.collectGarbage")
                heap = inspector.send("Runtime.getHeapUsage")
                used = (heap["usedSize"] + heap["backingStorageSize"]) / 2**20
                yield edit, f"{megabytes(studio):.0f}", f"{used:.0f}", *page.evaluate(PAGE_MEMORY)


def run():
    with running_studio() as studio:
        table("Studio | ms | KB", [*site_rows(studio), *other_rows(studio)])
    saved = len(ss.model("valley").encode(".html")) / 1e6
    print(f"\n`valley`, in MB: {first_load():.1f} into the studio; {saved:.1f} as a saved page")
    table("Edits | Server MB | Page MB | Packs held | WebGL objects", memory_rows())
