"""Opens a study for serving: its routes, those of its preview, and the clips to get ready."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import attrs
from starlette.routing import BaseRoute

from tourney.errors import InputError
from tourney.record.clips import Clip
from tourney.record.study.dealing import dealer_for
from tourney.record.study.design import load_design
from tourney.record.study.reader import Study
from tourney.record.study.writer import locked, writing
from tourney.web.study.clip_data import ClipData
from tourney.web.study.panel_study import PanelStudy, Preview
from tourney.web.study.routes import judging_routes

_FORESEEN = 400  # participants whose clips are cut ahead of need


@attrs.frozen
class ServedStudy:
    """`study` is as it was when opened. `routes` are by purpose: "participants" and "preview"."""

    id: str
    study: Study
    routes: dict[str, list[BaseRoute]]
    _clip_data: ClipData
    _expected: list[Clip]

    async def prepare_clips(self, on_note: Callable[[str], None]) -> None:
        try:
            on_note(f"The next {await self._clip_data.prepare(self._expected):,} clips are ready.")
        except InputError as error:
            on_note(str(error))


@contextmanager
def open_study(path: Path, on_note: Callable[[str], None]) -> Iterator[ServedStudy]:
    """Holds the study's lock until the block ends. Call it inside trio."""
    load_design(path)  # before a lock is made beside something that is no study
    with locked(path):
        study = Study(path)
        dealer, clip_data, design = dealer_for(study), ClipData(study.tournaments), study.design
        with writing(study) as files:
            preview = Preview(study, dealer.afresh(), clip_data, files, lambda _: None)
            real, first = PanelStudy(study, dealer, clip_data, files, on_note), len(study.participants)
            coming = min(_FORESEEN, design.participants + design.spare_places - real.places.filled)
            trials = [trial for who in study.participants for trial in who.trials.values() if not trial.vote]
            expected = [clip for trial in trials + dealer.foresee(first, first + coming) for clip in trial.clips]
            routes = {"participants": judging_routes(real, on_note), "preview": judging_routes(preview, on_note)}
            yield ServedStudy(files.id, study, routes, clip_data, expected)
