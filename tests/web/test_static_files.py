"""The pages' files, as they are served from memory."""

import gzip
from contextlib import closing
from http.client import HTTPConnection

from tests.support.web.http_pages import opened
from tourney.web.server import STATIC
from tourney.web.static_files import static_route


def test_a_file_comes_whole_compressed_or_not_and_only_once():
    def get(name, **headers):
        with closing(HTTPConnection(client.link.netloc, timeout=30)) as connection:
            connection.request("GET", f"{client.link.path}static/{name}", headers=headers)
            return (response := connection.getresponse()), response.read()

    with opened(lambda _: [static_route()]) as client:
        (first, plain), (_, packed) = get("dom.js"), get("dom.js", **{"Accept-Encoding": "gzip"})
        assert plain == gzip.decompress(packed) == (STATIC / "dom.js").read_bytes()
        assert first.headers.get_content_type() == "text/javascript"
        known = {"If-None-Match": first.getheader("etag")}
        assert [get(name, **known)[0].status for name in ("dom.js", "site.css")] == [304, 200]
        assert [get(name)[0].status for name in ("../server.py", "%2e%2e/server.py", "study", "")] == [404] * 4
