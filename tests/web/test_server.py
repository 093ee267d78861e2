import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlsplit

import h2.connection
import h2.events
import pytest
import trio
from starlette.responses import PlainTextResponse
from starlette.routing import Route, WebSocketRoute
from trio_websocket import ConnectionRejected, open_websocket_url

from tests.support.web.caddy import caddy, certificate_in, free_ports
from tourney.addresses import Hosting
from tourney.errors import InputError
from tourney.web.clients import Limits, client_of, real_address
from tourney.web.connections import Connections, listen, tls_context
from tourney.web.links import serving_at_kept_links
from tourney.web.server import serving


async def _who(request):
    await request.body()
    return PlainTextResponse(client_of(request))


async def _greet(websocket):
    await websocket.accept()
    await websocket.send_text(client_of(websocket))
    await websocket.receive()


ROUTES = {"page": [Route("/", _who, methods=["GET", "POST"]), WebSocketRoute("/socket", _greet)]}


def _ask(link, headers, trust, source):
    url = urlsplit(link)
    kind, options = (HTTPSConnection, {"context": trust}) if trust else (HTTPConnection, {})
    with closing(kind(url.netloc, timeout=30, source_address=(source, 0), **options)) as connection:
        connection.request("GET", link.partition(url.netloc)[2], headers=headers or {})
        answer = connection.getresponse()
        return answer.status, answer.getheader("location") or answer.read().decode()


async def ask(link, headers=None, trust=None, source="127.0.0.1"):
    return await trio.to_thread.run_sync(_ask, link, headers, trust, source)


async def greeting(link, origin, trust):
    url = link.replace("http", "ws", 1) + "socket"
    async with open_websocket_url(url, trust, extra_headers=[(b"origin", origin.encode())]) as websocket:
        return await websocket.get_message()


async def _works_under_tls(link, trust):
    origin, path = f"https://{urlsplit(link).netloc}", urlsplit(link).path
    forged = {"X-Forwarded-For": "192.0.2.1", "Origin": origin}
    assert await ask(link, forged, trust, source="127.0.0.9") == (200, "127.0.0.9")
    assert (await ask(f"{link}static/dom.js", trust=trust))[0] == 200
    for mistyped in (link[:-1], f"{link}).", f"{link[:-1]}."):
        assert await ask(f"{mistyped}?PROLIFIC_PID=a%20b", trust=trust) == (307, f"{path}?PROLIFIC_PID=a%20b")
    assert (await ask(f"{link[:-3]}/", trust=trust))[0] == 403
    assert await greeting(link, origin, trust) == "127.0.0.1"
    for other in ("https://example.org", origin.replace("https", "http"), "null"):
        assert (await ask(link, {"Origin": other}, trust))[0] == 403
        with pytest.raises(ConnectionRejected):
            await greeting(link, other, trust)


@pytest.mark.parametrize("strips_prefix", [False, True])
def test_behind_the_manuals_caddy(tmp_path, strips_prefix):
    async def visit(proxy):
        async with serving(ROUTES, hosting=Hosting(port=proxy.port, public_url=proxy.public_url)) as site:
            assert site.links["page"].startswith(f"{proxy.public_url}/")
            assert not site.on_loopback
            await _works_under_tls(site.links["page"], proxy.trust)

    with caddy(tmp_path, strips_prefix) as proxy:
        trio.run(visit, proxy)


def test_with_a_certificate(tmp_path):
    made, [port] = certificate_in(tmp_path), free_ports(1)
    hosting = Hosting(certificate=made.chain, certificate_key=made.key, public_url=f"https://localhost:{port}/a/b/")

    async def visit():
        async with serving(ROUTES, hosting=hosting) as site:
            assert site.on_loopback
            assert site.port == port
            with pytest.raises(ConnectionError):  # by plain HTTP, which must not harm the server
                await ask(site.links["page"])
            await _works_under_tls(site.links["page"], made.trust)

    trio.run(visit)


def test_a_bad_certificate_is_named(tmp_path):
    (tmp_path / "other").mkdir()
    made, other = certificate_in(tmp_path), certificate_in(tmp_path / "other")
    for chain, key, words in (
        (made.chain, other.key, "is not the key of"),
        (made.chain, None, "--certificate-key"),
        (made.key, made.chain, "must hold a certificate"),
        (made.chain, tmp_path / "none.pem", "cannot read .*none.pem"),
    ):
        with pytest.raises(InputError, match=words):
            tls_context(Hosting(certificate=chain, certificate_key=key))
    (both := tmp_path / "both.pem").write_text(made.chain.read_text() + made.key.read_text())
    assert tls_context(Hosting(certificate=both))


def test_by_default_it_is_on_loopback_and_believes_no_header():
    async def visit():
        async with serving(ROUTES) as site:
            assert site.on_loopback
            assert site.links["page"].startswith("http://127.0.0.1:")
            assert await ask(site.links["page"], {"X-Forwarded-For": "192.0.2.1"}) == (200, "127.0.0.1")

    trio.run(visit)


@pytest.mark.parametrize(
    ("peer", "headers", "client"),
    [
        ("192.0.2.9", ["192.0.2.1"], "192.0.2.9"),
        ("10.0.0.7", ["192.0.2.66, 192.0.2.1"], "192.0.2.1"),
        ("::ffff:10.0.0.7", ["192.0.2.66", "192.0.2.1:5000, 10.0.0.8"], "192.0.2.1"),
        ("10.0.0.7", ["[2001:db8::1]:80"], "2001:db8::1"),
        ("10.0.0.7", ["192.0.2.66, unknown"], "10.0.0.7"),
        ("10.0.0.7", [], "10.0.0.7"),
    ],
)
def test_the_real_client(peer, headers, client):
    proxies = Hosting(port=1, public_url="https://example.org", trusted_proxy="10.0.0.0/24").proxies
    assert real_address(peer, headers, proxies) == client


def test_each_client_has_its_own_limit():
    async def spend():
        limits = Limits(per_second=1e-9, burst=2)
        return [limits.allows(key) for key in "aaab"]

    assert trio.run(spend) == [True, True, False, True]


def test_the_link_is_kept_and_a_change_is_said():
    async def link(notes, **options):
        async with serving_at_kept_links("a study", ROUTES, Hosting(**options), notes.append) as site:
            assert (await ask(site.links["page"]))[0] == 200
            return site.links["page"]

    async def restart():
        first = await link(notes := [])
        assert await link(notes) == first
        assert not notes
        assert await link(notes, host="127.0.0.2") != first
        assert first in notes[0]

    trio.run(restart)


def test_a_client_with_many_connections_leaves_room_for_another():
    async def visit():
        with listen(None, 0) as listener, ExitStack() as stack:
            address = listener.getsockname()
            async with trio.open_nursery() as nursery:
                nursery.start_soon(Connections(PlainTextResponse("here"), Hosting(), None, most=5).serve, listener)
                held = [stack.enter_context(socket.create_connection(address, 30)) for _ in range(8)]
                assert await trio.to_thread.run_sync(held[-1].recv, 1) == b""
                link = f"http://127.0.0.1:{address[1]}/"
                assert await ask(link, source="127.0.0.9") == (200, "here")
                held[0].sendall(b"GET / HTTP/1.1\r\nHost: a\r\n\r\n")
                assert await trio.to_thread.run_sync(held[0].recv, 12) == b"HTTP/1.1 200"
                nursery.cancel_scope.cancel()

    trio.run(visit)


def test_a_body_without_a_stated_length_is_bounded_too():
    async def post():
        async with serving(ROUTES) as site, await trio.open_tcp_stream("127.0.0.1", site.port) as stream:
            client, path = h2.connection.H2Connection(), urlsplit(site.links["page"]).path
            client.initiate_connection()
            client.send_headers(1, [(":method", "POST"), (":path", path), (":scheme", "http"), (":authority", "a")])
            for last in (False, True):
                client.send_data(1, b"x" * 10_000, end_stream=last)
            await stream.send_all(client.data_to_send())
            async for data in stream:
                for event in client.receive_data(data):
                    if isinstance(event, h2.events.ResponseReceived):
                        return dict(event.headers)[b":status"]

    assert trio.run(post) == b"413"
