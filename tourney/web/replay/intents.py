"""What a bot meant to do, as a browser gets it. Only the replay has a route for this, and clips have none."""

from pathlib import Path
from typing import Any

import numpy as np

from tourney.record.reader import TournamentReader
from tourney.tracks import INTENT, INTENT_POINTS
from tourney.web.replay.round_data import Rows
from tourney.web.replay.stream import CHUNK_SECONDS

_LASTS = 2.0  # game seconds for which one is shown, unless the next comes sooner


def read_intents(path: Path, attempt_key: int) -> Rows:
    with TournamentReader(path) as file:
        attempts = [attempt for attempt in file.attempts if attempt.key == attempt_key]
        return np.concatenate(
            [np.empty(0, INTENT), *(rows for each in attempts for rows in file.track(each, "intents"))]
        )


def intents_chunk(rows: Rows, seat: int, number: int) -> dict[str, Any]:
    """One seat's, for the same stretch as the stream's chunk with that number."""
    first = number * CHUNK_SECONDS
    rows = rows[(rows["player"] == seat) & (rows["t"] >= first - _LASTS) & (rows["t"] <= first + CHUNK_SECONDS)]
    numbers = np.stack([rows[name] for name in INTENT_POINTS], axis=1).astype(float)
    points = np.nan_to_num(numbers, posinf=0, neginf=0).round().reshape(len(rows), len(INTENT_POINTS) // 3, 3).tolist()
    intents = [
        {
            "t": round(float(row["t"]), 3),
            "target": target if row["has_target"] else None,
            "path": path[: row["path_length"]],
            "notes": row["notes"].decode(errors="ignore"),
        }
        for row, (target, *path) in zip(rows, points, strict=True)
    ]
    return {"lasts": _LASTS, "intents": intents}
