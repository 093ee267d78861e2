"""Caddy on loopback, set up by the manual's own recipe, with a certificate from a throwaway authority."""

import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import attrs
import pytest
import trustme

from tests.support.waiting import wait_until

_GUIDE = Path(__file__).parents[3] / "docs/how-to/serve-on-the-internet.md"
_LOOPBACK_ONLY = "{\n\tadmin off\n\tauto_https off\n\tservers {\n\t\tprotocols h1 h2\n\t}\n}\n"


@attrs.frozen
class Certificate:
    """For 127.0.0.1 and localhost. `trust` is a client's context that accepts it."""

    chain: Path
    key: Path
    trust: ssl.SSLContext


@attrs.frozen
class Proxy:
    """`port` is the one to which it passes requests, where nothing listens yet."""

    public_url: str
    port: int
    trust: ssl.SSLContext

    @property
    def flags(self):
        return ["--port", str(self.port), "--public-url", self.public_url]


def certificate_in(folder):
    authority, made = trustme.CA(), Certificate(folder / "chain.pem", folder / "key.pem", ssl.create_default_context())
    issued = authority.issue_cert("127.0.0.1", "localhost")
    issued.cert_chain_pems[0].write_to_path(made.chain)
    issued.private_key_pem.write_to_path(made.key)
    authority.configure_trust(made.trust)
    return made


def free_ports(count):
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


@contextmanager
def caddy(folder, strips_prefix=False):
    """Gives a `Proxy`. A browser needs `new_context(ignore_https_errors=True)`. CI must have Caddy."""
    if shutil.which("caddy") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no caddy on PATH")
    (folder := folder / "caddy").mkdir()
    certificate, (public, private) = certificate_in(folder), free_ports(2)
    recipe = re.search(r"```caddyfile\n(.*?)```", _GUIDE.read_text(encoding="utf-8"), re.DOTALL)[1]
    site = f'https://127.0.0.1:{public} {{\n\tbind 127.0.0.1\n\ttls "{certificate.chain}" "{certificate.key}"'
    handle = "handle_path " if strips_prefix else "handle "
    for theirs, ours in ((":8400", f":{private}"), ("handle ", handle), ("lab.example.org {", site)):
        assert recipe.count(theirs) == 1
        recipe = recipe.replace(theirs, ours)
    (folder / "Caddyfile").write_text(_LOOPBACK_ONLY + recipe)
    homes, log = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder)), folder / "log"
    with (
        log.open("w") as output,
        subprocess.Popen(
            ["caddy", "run"], cwd=folder, env={"PATH": os.environ["PATH"], **homes}, stdout=output, stderr=output
        ) as process,
    ):
        try:
            wait_until(lambda: "serving initial configuration" in log.read_text() or process.poll() is not None)
            assert process.poll() is None, log.read_text()
            yield Proxy(f"https://127.0.0.1:{public}/tourney", private, certificate.trust)
        finally:
            process.kill()
