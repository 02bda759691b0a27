"""The studio's replies, from request to last byte."""

import json
import subprocess

from timing import FIRST_SEED, median_seconds, running_studio, table


def megabytes(studio):
    words = ["ps", "-o", "rss=", "-p", str(studio.process.pid)]
    return int(subprocess.check_output(words)) / 1024


def run():
    with running_studio() as studio:
        oak, valley, world = (
            studio.ask("open_preset", preset=name)["recipe"]
            for name in ("oak", "valley", "continents")
        )
        valley["seed"], world["land"]["cells"] = FIRST_SEED, 512
        sizes, drafted = {}, {"shown": 0}

        def timed(name, job, request, runs):
            def work(seed):
                sizes[name] = len(
                    reply := studio.post(f"/jobs/{job}", json.dumps(request(seed)))[1]
                )
                assert not reply.startswith(b'{"refusal"'), reply
                drafted["shown"] += job == "draft"

            seconds = median_seconds(work, runs, 1)
            return name, f"{seconds * 1e3:.0f}", f"{sizes[name] / 1e3:,.0f}"

        def plant(seed):
            return {"recipe": oak | {"seed": seed}}

        def drag(seed):
            valley["rivers"][0]["points"][3][0] = 160 + seed % 40
            return {"recipe": valley} | drafted

        def stroke(seed):
            points = [[100, 250], [110 + seed % 40, 260]]
            return {"recipe": valley | {"strokes": [{"tool": "raise", "points": points}]}} | drafted

        def reroll(seed):
            return {"recipe": valley | {"seed": seed + 1}}

        def drag_again(seed):
            return {"recipe": drag(seed)["recipe"], "known": known}

        def check(seed):
            return {"recipe": drag(seed)["recipe"]}

        known = list(studio.ask("model", recipe=valley)["scene"]["parts"])
        rows = [
            timed("A plant edit: the model", "model", plant, 40),
            timed("A plant edit: the sprite", "paint", plant, 40),
            timed("A river drag at 513²", "draft", drag, 20),
            timed("A sculpt stroke at 513²", "draft", stroke, 20),
            timed("A site's edit is accepted", "check", check, 5),
            timed("The site's 3D view, at first", "model", reroll, 3),
            timed("The site's 3D view, after a drag", "model", drag_again, 5),
            timed(
                "A 512² world and its map",
                "chart",
                lambda seed: {"recipe": world | {"seed": seed}},
                5,
            ),
        ]
        table("Studio | ms | KB", rows)
        marks = [megabytes(studio)]
        for _ in range(4):
            timed("", "model", plant, 225)
            timed("", "draft", drag, 25)
            marks.append(megabytes(studio))
        print(
            f"\nServer MB, every 250 of 1,000 edits: {', '.join(f'{each:.0f}' for each in marks)}"
        )
