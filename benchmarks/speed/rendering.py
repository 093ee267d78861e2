"""What the browser's renderer costs on each map of a tournament file, while it plays that round's busiest fight.

    tourney run --rounds 8 --minutes 1 --seed 5 --out runs/maps.db \\
        --maps kiln,cloister,spillway,trefoil,freight,ziggurat,hollow,warren
    python -m benchmarks.speed.rendering runs/maps.db [--window] [--pictures FOLDER]

Without --window, Chromium is headless and its WebGL is software. --pictures saves each fight at full quality instead.
"""

import shutil
from pathlib import Path

import cyclopts
import numpy as np
import trio
from playwright.sync_api import sync_playwright

from tourney.record.reader import TournamentReader
from tourney.web.replay.replay_routes import Replay
from tourney.web.server import serving

PLAY = Path(__file__).with_suffix(".js").read_text()


def busiest_moment(file, attempt):
    """The attacker and the time of the hit with the most damage done around it, not counting falls."""
    hits = np.concatenate(list(file.track(attempt, "hits")))
    hits = hits[(hits["attacker"] >= 0) & (hits["attacker"] != hits["victim"]) & (hits["t"] > 3)]
    best = max(hits, key=lambda hit: hits["damage"][abs(hits["t"] - hit["t"]) < 0.3].sum())
    return {"key": attempt.key, "seat": int(best["attacker"]), "time": float(best["t"])}


def measure(link, fights, window, pictures):
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))))
        flags = ["--enable-unsafe-swiftshader", "--mute-audio"]
        browser = playwright.chromium.launch(executable_path=path, headless=not window, args=flags)
        page = browser.new_page(viewport={"width": 960, "height": 540} if pictures else {"width": 1280, "height": 720})
        page.goto(f"{link}static/site.css{'?best' if pictures else ''}")
        print("map          load ms  script ms/frame  most calls  most triangles  frames/s  resolution")
        for name, fight in fights:
            result = page.evaluate(PLAY, fight | {"link": link, "frames": 120, "isPicture": bool(pictures)})
            column = {key: [frame[key] for frame in result["drawn"]] for key in result["drawn"][0]}
            rate = 1000 / np.median(np.diff(column["at"][len(column["at"]) // 2 :]))
            print(
                f"{name:12} {result['built']:7.0f} {np.median(column['script']):16.1f} {max(column['calls']):11}"
                f" {max(column['triangles']):15,} {rate:9.1f} {column['scale'][-1]:11.0%}",
                flush=True,
            )
            if pictures:
                page.screenshot(path=pictures / f"{name}.png", timeout=120_000)
        browser.close()


def main(file: Path, *, window: bool = False, pictures: Path | None = None):
    with TournamentReader(file) as tournament:
        fights = [(attempt.map_name, busiest_moment(tournament, attempt)) for attempt in tournament.rounds]

    async def run():
        async with serving({"replay": Replay(file).routes()}) as site:
            await trio.to_thread.run_sync(measure, site.links["replay"], fights, window, pictures)

    trio.run(run)


if __name__ == "__main__":
    cyclopts.run(main)
