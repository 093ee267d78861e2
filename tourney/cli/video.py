"""`tourney video`"""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter
from rich.console import Console

from tourney.cli.shared.options import Anonymise, require_within
from tourney.errors import InputError
from tourney.plurals import count
from tourney.record.study.design import is_design
from tourney.record.study.reader import Study
from tourney.report.saving import refuse_existing, save
from tourney.terminal.legend import REHEARSAL
from tourney.terminal.progress_bar import job_progress
from tourney.terminal.stopping import stop_requests
from tourney.terminal.text import say
from tourney.web.video.scenes import LONGEST_VIDEO, Scene, Style, frame_count, round_scene
from tourney.web.video.study_clips import StudyVideos

_ROUND, _STUDY = "A round", "A study"
_NEEDS_EXTRA = "video needs av and playwright: install tourney with its extra, as in pip install '.[video]'"


def video(
    file: Path,
    /,
    *,
    out: Annotated[Path | None, Parameter(show_default="named after FILE")] = None,
    round: Annotated[int | None, Parameter(show_default="the first", group=_ROUND)] = None,
    player: Annotated[str | None, Parameter(show_default="whoever is in the action", group=_ROUND)] = None,
    start: Annotated[float | None, Parameter(show_default="0", group=_ROUND)] = None,
    seconds: Annotated[float | None, Parameter(show_default="to the round's end", group=_ROUND)] = None,
    clips: Annotated[int | None, Parameter(show_default="all that the study deals", group=_STUDY)] = None,
    view: Literal["third", "first"] = "third",
    height: int = Style().height,
    fps: int = Style().fps,
    anonymise: Anonymise = False,
    browser: Annotated[str | None, Parameter(show_default="the one that is installed")] = None,
) -> int:
    """Write an MP4 video of a round or a player, or one of each of a study's blind clips.

    Parameters
    ----------
    file
        A tournament file, or a study's design.
    out
        The video to write, or for a study the folder. Nothing is overwritten.
    round
        The round's number.
    player
        Whom the camera follows.
    start
        How many seconds into the round to begin.
    seconds
        The video's length.
    clips
        Write only this many clips, shared evenly among the players.
    view
        From behind the player, or through their eyes.
    height
        In pixels, 90 to 1440. The picture is 16 by 9.
    fps
        Frames a second, 1 to 60.
    browser
        The Chromium, Chrome or Edge program that draws the frames.
    """
    require_within("--height", height, 90, 1440)
    require_within("--fps", fps, 1, 60)
    require_within("--round", round, 1, 10_000)
    require_within("--start", start, 0, 36_000)
    require_within("--seconds", seconds, 0.1, LONGEST_VIDEO)
    require_within("--clips", clips, 1, 100_000)
    if height % 2:
        raise InputError(f"--height must be even, not {height}")
    of_a_round = {"--round": round, "--player": player, "--start": start, "--seconds": seconds}
    for flag, value in (of_a_round if is_design(file) else {"--clips": clips}).items():
        if value is not None:
            raise InputError(f"{flag} does nothing with {'a study' if is_design(file) else 'a tournament file'}")
    try:
        import tourney.web.video.mp4  # noqa: F401
        from tourney.web.video.browser import find_browser
    except ImportError as error:
        raise InputError(_NEEDS_EXTRA) from error
    console, style, program = Console(), Style(height, fps, view == "first"), find_browser(browser)
    if is_design(file):
        return _write_study(console, Study(file), out or Path(f"{file.stem}-videos"), style, program, clips, anonymise)
    scene, number = round_scene(file, round, player, start or 0, seconds, anonymise)
    whom = "" if player is None else re.sub(r"[^\w-]+", "-", f"-{scene.names[scene.followed(scene.start)]}")
    out = out or Path(f"{file.stem}-round-{number}{whom}.mp4")
    if out.suffix.lower() != ".mp4":
        raise InputError(f"--out must name a video that ends in .mp4, not {out}")
    refuse_existing([out])
    if not _write(console, {out: lambda: scene}, frame_count(scene.length, style), style, program):
        say(console, "Stopped. No video was written.", "bold")
        return 130
    say(console, f"Wrote {out}")
    if scene.rehearsal:
        say(console, REHEARSAL, "yellow")
    return 0


def _write_study(
    console: Console, study: Study, folder: Path, style: Style, program: str, most: int | None, anonymise: bool
) -> int:
    """The key comes first, and beside the folder. A run that finds the same key there goes on with what is missing."""
    videos, whole = StudyVideos(study, style, most), Path(os.path.abspath(folder))
    if folder.suffix.lower() == ".mp4" or not whole.name or (os.path.lexists(folder) and not folder.is_dir()):
        raise InputError(f"--out must name a folder for a study's clips, not {folder}")
    key, text = (folder if folder.name == whole.name else whole).parent / f"{whole.name}-key.csv", videos.key(anonymise)
    if not (key.is_file() and key.read_bytes() == text.encode()):
        if os.path.lexists(key):
            raise InputError(f"{key} is the key of other clips or options, and nothing is overwritten: change --out")
        if folder.is_dir() and any(folder.iterdir()):
            raise InputError(f"{folder} is not empty, and has no key beside it: change --out")
        save({key: text})
    missing = {folder / name: clip for name, clip in videos.clips.items() if not os.path.lexists(folder / name)}
    frames = sum(frame_count(clip.length, style) for clip in missing.values())
    scenes = {path: partial(videos.scene, clip) for path, clip in missing.items()}
    if scenes and not _write(console, scenes, frames, style, program):
        say(console, "Stopped. The finished clips are kept. Give the same command to go on.", "bold")
        return 130
    say(console, f"{folder} has {count(len(videos.clips), 'clip')}, {len(missing)} of them new.")
    say(console, f"{key} says who is in each. Keep it from the participants.")
    if study.tournaments.rehearsal:
        say(console, REHEARSAL, "yellow")
    return 0


def _write(
    console: Console, scenes: Mapping[Path, Callable[[], Scene]], frames: int, style: Style, program: str
) -> bool:
    """False if the user stopped it. `frames` is their total."""
    from tourney.web.video.browser import SAMPLE_RATE, ScenePage, open_browser
    from tourney.web.video.mp4 import write_mp4

    done = 0

    def counted(pictures: Iterator[bytes], text: str) -> Iterator[bytes]:
        nonlocal done
        show(text, done, frames)
        for picture in pictures:
            if should_stop():
                raise KeyboardInterrupt
            show(text, done := done + 1, frames)
            yield picture

    with stop_requests() as should_stop, job_progress(console) as show:
        try:
            with open_browser(program) as browser:
                for number, (path, scene) in enumerate(scenes.items(), 1):
                    text = (
                        f"Drawing clip {number} of {len(scenes)}"
                        if len(scenes) > 1
                        else f"Drawing {count(frames, 'frame')}"
                    )
                    with closing(ScenePage(browser, scene(), style)) as page:
                        write_mp4(path, style, counted(page.pictures(), text), page.sound(), SAMPLE_RATE)
        except (Exception, KeyboardInterrupt):
            if not should_stop():  # the signal may have reached playwright's own process too
                raise
            return False
    return True
