"""The ids that a panel gives its members. They are in a study's private file, and nowhere else."""

import json
from pathlib import Path

import attrs

from judging.names import plain_name
from tourney.record.appending import Change
from tourney.record.study.storage import PRIVATE


@attrs.frozen
class PanelId:
    """An id as it came, with the pseudonym that stands for it, and the other parameters of their first link."""

    id: str
    participant: str
    parameters: dict[str, str]

    def row(self) -> Change:
        return "INSERT OR REPLACE INTO ids VALUES (?, ?, ?)", [(self.id, self.participant, json.dumps(self.parameters))]


def read_ids(design_path: Path) -> dict[str, PanelId]:
    """By `plain_name`, since an id may be typed."""
    with PRIVATE.reading(design_path) as db:
        rows = db.execute("SELECT * FROM ids ORDER BY rowid")
        return {plain_name(given): PanelId(given, name, dict(json.loads(more))) for given, name, more in rows}
