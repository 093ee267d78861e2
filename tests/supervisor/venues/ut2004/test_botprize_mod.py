"""The BotPrize mod is refused in so many words. A synthetic server with its MUT stands in for it."""

import pytest

from tests.support.stock_server import StockServer
from tourney.cli import main

COMMANDS = pytest.mark.parametrize(("command", "status"), [("run --bots hunter --out t.db", 2), ("doctor", 1)])


def assert_refused_and_nothing_else_blamed(capsys, folder):
    said = " ".join("".join(capsys.readouterr()).split())
    assert said.count("has the BotPrize mod, on which tourney cannot yet run rounds") == 1
    assert said.count("Fix:") <= 1
    assert "merge" not in said
    assert not (folder / "t.db").exists()


@COMMANDS
def test_a_server_with_the_mutator_is_refused_and_left_alone(command, status, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with StockServer(judging=True, password="s3cret") as server:
        assert main([*command.split(), *server.flags, "--password", "s3cret"]) == status
        assert (server.arena.match.frag_limit, server.arena.time_limit) == (25, 120)
    assert_refused_and_nothing_else_blamed(capsys, tmp_path)


@COMMANDS
def test_a_folder_with_the_mod_is_refused_without_a_launch(command, status, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (system := tmp_path / "System").mkdir()
    (system / "gamebots2004.u").write_bytes(b"\x00\xffclass BotPrizeMutator extends Mutator;\x00")
    (system / "ucc-bin").write_text("#!/bin/sh\ntouch started\n")
    (system / "ucc-bin").chmod(0o755)
    assert main([*command.split(), "--ut2004", "."]) == status
    assert not (system / "started").exists()
    assert_refused_and_nothing_else_blamed(capsys, tmp_path)
