"""The secret behind an evening's links and seats. It stays in the user's own data folder, since files get shared."""

import base64
import hmac
import secrets
from pathlib import Path

import attrs
import platformdirs

from tourney.digests import digest
from tourney.errors import WriteError
from tourney.record.documents import Format
from tourney.structuring import structure

_FORMAT = Format("evening-links", version=1, max_bytes=10_000)


@attrs.frozen
class Links:
    """`join` is the judges' link as it was last given out."""

    secret: str = attrs.Factory(lambda: secrets.token_hex(16))
    port: int = 0
    join: str = ""

    def token(self, purpose: str) -> str:
        """Knowing one tells nothing of another."""
        signature = hmac.digest(self.secret.encode(), purpose.encode(), "sha256")
        return base64.urlsafe_b64encode(signature[:12]).decode()


def read_links(tournament_id: str) -> Links:
    """New ones, if the evening was begun on another machine or by another user."""
    path = _path(tournament_id)
    return _FORMAT.read(path, lambda content: structure(content, Links)) if path.exists() else Links()


def write_links(tournament_id: str, links: Links) -> None:
    path = _path(tournament_id)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise WriteError(f"cannot write in {path.parent}: {error.strerror}") from error
    _FORMAT.write(path, attrs.asdict(links), own=True)


def _path(tournament_id: str) -> Path:
    # A file can come from anywhere, so its id is not trusted to be a file name.
    return platformdirs.user_data_path("tourney", appauthor=False) / "evening-links" / f"{digest(tournament_id)}.json"
