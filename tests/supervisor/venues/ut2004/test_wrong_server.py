"""Something that is not GameBots2004 answers on the port."""

import re
import socketserver
import threading
from contextlib import contextmanager, suppress

import pytest

from tests.support.stock_server import HOST, on_ut2004
from tests.support.tournaments import seat
from tourney.cli import main
from tourney.errors import InputError
from tourney.supervisor.settings import Settings


@contextmanager
def saying(data):
    class Talker(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.sendall(data)
            with suppress(OSError):
                while self.request.recv(4096):
                    pass

    with socketserver.ThreadingTCPServer((HOST, 0), Talker) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@pytest.mark.parametrize(
    ("command", "data", "quoted"),
    [
        ("run --out t.db", b"SSH-2.0-OpenSSH_9.2\r\n", "'SSH-2.0-OpenSSH_9.2"),
        ("run --out t.db", b"\x00\xff\x1b[2J", r"'\x00\xff\x1b[2J'"),
        ("map capture", b"220 ready\n", "'220 ready"),
        ("doctor", b"HTTP/1.1 400 Bad Request\r\n", "'HTTP/1.1"),
    ],
)
def test_what_another_program_says_is_quoted(tmp_path, monkeypatch, capsys, command, data, quoted):
    monkeypatch.chdir(tmp_path)
    with saying(data) as port:
        assert main([*command.split(), "--server", HOST, "--server-ports", f"{port},{port},{port}"]) != 0
    said = " ".join("".join(capsys.readouterr()).split())
    assert quoted in said
    assert "no answer came" not in said
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("data", "cause"), [(b"", "no answer came"), (b"HELLO_CONTROL_SERVER\r\n???\r\n", "'???")])
def test_silence_is_told_from_nonsense_after_the_greeting(tmp_path, data, cause):
    with saying(data) as port:
        settings = Settings(server=HOST, server_ports=(port,) * 3, out=tmp_path / "t.db")
        with pytest.raises(InputError, match=re.escape(cause)):
            on_ut2004(settings, [seat("one")], answer=1).play(lambda _: None, lambda: False)
