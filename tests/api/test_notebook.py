"""Runs the tutorial in a real kernel, and interrupts a tournament there."""

import nbformat
import psutil
import pytest
from jupyter_client import KernelManager
from nbclient import NotebookClient

import tourney
from tests.docs.pages import NOTEBOOK, blocks


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MPLBACKEND", raising=False)
    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(name, str(tmp_path / name))


def test_the_tutorial_goes_from_import_to_a_plot():
    cells = [nbformat.v4.new_code_cell(block.text.replace("minutes=1", "minutes=0.3")) for block in blocks(NOTEBOOK)]
    notebook = NotebookClient(nbformat.v4.new_notebook(cells=cells), kernel_name="python3").execute()
    standings, damage, plot, pickups = (cell.outputs[-1].get("data") for cell in notebook.cells if cell.outputs)
    assert "<td>hunter</td>" in standings["text/html"]
    assert "(rehearsal)" in standings["text/html"]
    assert "assault-rifle" in damage["text/plain"]
    assert "image/png" in plot
    assert "rover" in pickups["text/plain"]


def test_an_interrupt_stops_play_and_keeps_what_was_played():
    kernel, printed = KernelManager(kernel_name="python3"), []

    def interrupt_once_playing(message):
        if text := message["content"].get("text"):
            if "round 2" in text.lower() and "round 2" not in "".join(printed).lower():
                kernel.interrupt_kernel()
            printed.append(text)

    kernel.start_kernel()
    client = kernel.client()
    try:
        client.start_channels()
        client.wait_for_ready()
        code = "import tourney; tourney.run(bots='hunter', stand_ins=0, rounds=9999, minutes=0.2, out='t.db')"
        reply = client.execute_interactive(code, output_hook=interrupt_once_playing)
        assert reply["content"]["ename"] == "KeyboardInterrupt"
        assert psutil.Process(kernel.provisioner.pid).children() == []
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
    assert "To go on: tourney resume t.db" in "".join(printed)
    assert tourney.load("t.db").table("rounds").cut_short[0] == 0
