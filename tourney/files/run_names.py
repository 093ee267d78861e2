"""Names the output of a command that was given no `--out`."""

import secrets
from datetime import datetime
from pathlib import Path


def fresh_name(suffix: str) -> Path:
    return Path("runs", f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}{suffix}")
