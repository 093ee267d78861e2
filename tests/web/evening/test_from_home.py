"""An evening behind a reverse proxy, or with a certificate."""

from contextlib import AsyncExitStack

import trio
from trio_websocket import ConnectionRejected

from tests.support.waiting import eventually
from tests.support.web.caddy import caddy, certificate_in, free_ports
from tests.support.web.evenings import running, visiting
from tests.support.web.judge_page import Judge
from tourney.record.reader import TournamentReader


def test_a_judge_plays_through_caddy_and_keeps_her_seat_across_a_kill(tmp_path, browser):
    with caddy(tmp_path) as proxy:
        with running(tmp_path, "--humans", "1", "--rounds", "1", "--break-seconds", "100", *proxy.flags) as first:
            assert first.link.startswith(f"{proxy.public_url}/")
            ann = Judge(browser, first.link.removesuffix("/"), "Ann", ignore_https_errors=True)
            assert ann.problems == []
        assert "Only this machine" not in first.said
        with running(tmp_path, command="resume") as run:
            assert run.link == first.link
            run.expect("Ann")
            ann.page.click("#ready")
            [bot] = (each["alias"] for each in ann.until(lambda seen: len(seen["players"]) == 1)["players"])
            ann.take_the_mouse()
            ann.tag(bot, "bot")
            run.order("skip")
            ann.page.locator(f".card[data-alias={bot}]").wait_for()
            ann.page.click("#ready")
            assert ann.page.inner_text("#accuracy") == "100%"
            assert run.results()["Ann"]["accuracy"]["of"] == 1
    assert all(url.startswith((first.link[:-1], "data:", "blob:")) for url in ann.requests)


def test_one_address_cannot_crowd_others_out_and_a_certificate_can_be_taken_back(tmp_path):
    made, [port] = certificate_in(tmp_path), free_ports(1)

    async def crowd(join_link, projector_link):
        async with AsyncExitStack() as stack:

            async def visit(link, address):
                options = {"ssl_context": made.trust, "extra_headers": [(b"x-forwarded-for", address)]}
                page = await stack.enter_async_context(visiting(link, **options))
                await page.get("page")
                return page

            ann = await visit(join_link, b"192.0.2.1")
            many = [await visit(join_link, b"192.0.2.66") for _ in range(64)]
            await eventually(lambda: many[0].closed)
            await ann.join("Ann")

            many = [await visit(projector_link, b"192.0.2.66") for _ in range(16)]
            try:
                await visit(projector_link, b"192.0.2.66")
            except ConnectionRejected:
                await visit(projector_link, b"192.0.2.1")
            await eventually(lambda: many[-1].closed)

    options = ["--public-url", f"https://localhost:{port}/lab", "--port", str(port), "--trusted-proxy", "127.0.0.1"]
    with running(
        tmp_path, "--humans", "2", *options, "--certificate", "chain.pem", "--certificate-key", "key.pem"
    ) as run:
        trio.run(crowd, run.link, run.expect(r": (https://\S+)")[1])
    flags = ("--public-url", "--trusted-proxy", "--certificate", "--certificate-key")
    with running(tmp_path, *(word for flag in flags for word in (flag, "")), command="resume") as again:
        assert again.link == run.link.replace(f"https://localhost:{port}/lab", f"http://127.0.0.1:{port}")
        again.order("free Ann")
        again.expect("Ann")
    with TournamentReader(tmp_path / "t.db") as file:
        assert (file.settings.get("certificate"), file.settings["port"]) == (None, port)
