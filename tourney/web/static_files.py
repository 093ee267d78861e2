"""Serves the pages' files compressed and from memory, since hundreds of browsers may each want fifty at once."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

_FOLDER = Path(__file__).parent / "static"
# Not `mimetypes`, which on Windows goes by the registry, where .js is often plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}


def static_route() -> Route:
    files = {path.relative_to(_FOLDER).as_posix(): path for path in _FOLDER.rglob("*") if path.is_file()}

    async def respond(request: Request) -> Response:
        if not (path := files.get(request.path_params["name"])):
            raise HTTPException(404)
        content, tag = _compressed(path, path.stat().st_mtime_ns)
        if tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers={"ETag": tag})
        return gzipped(request, content, _TYPES.get(path.suffix, "text/plain"), {"ETag": tag})

    return Route("/static/{name:path}", respond)


def gzipped(request: Request, content: bytes, media_type: str, headers: dict[str, str] | None = None) -> Response:
    """A response of content that is compressed already. It is unpacked for a client that cannot do that."""
    headers = {"Vary": "Accept-Encoding"} | (headers or {})
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(content, headers=headers | {"Content-Encoding": "gzip"}, media_type=media_type)
    return Response(gzip.decompress(content), headers=headers, media_type=media_type)


@cache
def _compressed(path: Path, modified: int) -> tuple[bytes, str]:
    content = gzip.compress(path.read_bytes(), 6, mtime=0)
    return content, f'W/"{hashlib.sha256(content).hexdigest()[:20]}"'
