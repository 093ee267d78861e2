"""The secret behind links that outlive the process. It stays in the user's data folder, since files get shared."""

import base64
import hmac
import secrets
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import attrs
import platformdirs
from starlette.routing import BaseRoute

from tourney.addresses import Hosting
from tourney.digests import digest
from tourney.errors import InputError
from tourney.files.validation import structure
from tourney.files.versioned_json import Format
from tourney.web.server import Site, serving

_FORMAT = Format("links", version=1, max_bytes=10_000)


@attrs.frozen
class Links:
    """What makes the same links again after a restart. `join` is the judges' link as it was last given out."""

    secret: str = attrs.Factory(lambda: secrets.token_hex(16))
    port: int = 0
    join: str = ""

    def token(self, purpose: str) -> str:
        """The secret part of the link for one purpose. Knowing one token tells nothing of another."""
        signature = hmac.digest(self.secret.encode(), purpose.encode(), "sha256")
        return base64.urlsafe_b64encode(signature[:12]).decode()


def read_links(name: str) -> Links:
    """The links saved under `name`, which starts with a tournament's id, or new ones if this user has none saved."""
    path = _path(name)
    return _FORMAT.read(path, lambda content: structure(content, Links)) if path.exists() else Links()


def keep_links(name: str, links: Links, site: Site, purpose: str, on_note: Callable[[str], None]) -> None:
    """Saves the links. If that fails it only says so, since the pages can be served all the same."""
    path = _path(name)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _FORMAT.write(path, attrs.asdict(attrs.evolve(links, port=site.port, join=site.links[purpose])), own=True)
    except (OSError, InputError):
        on_note(f"The link will change if tourney is started again, since {path.parent} cannot be written.")


@asynccontextmanager
async def serving_at_kept_links(
    name: str, routes: Mapping[str, Sequence[BaseRoute]], hosting: Hosting, on_note: Callable[[str], None]
) -> AsyncIterator[Site]:
    """Serves at the links that `name` had last time. They are on the disk before anybody is told them."""
    links, first = read_links(name), next(iter(routes))
    async with serving(routes, token_of=links.token, hosting=hosting, last_port=links.port) as site:
        if links.join and links.join != site.links[first]:
            on_note(f"The link is not the same as last time, when it was {links.join}")
        keep_links(name, links, site, first, on_note)
        yield site


def _path(name: str) -> Path:
    # A file can come from anywhere, so its id is not trusted to be a file name.
    return platformdirs.user_data_path("tourney", appauthor=False) / "links" / f"{digest(name)}.json"
