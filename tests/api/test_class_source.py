"""A notebook's class, written out as a module, behaves as it does in the notebook."""

import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from tourney.api.class_source import NotCopyable, module_text

CELLS = [
    "import math, threading, xml.dom.minidom, numpy as np",
    "from attrs import frozen\nfrom tourney.agent import Bot, Weapon",
    "lock = threading.Lock()\nweights = np.zeros(2, np.float32)\nbest = {Weapon.MINIGUN: (math.inf, 'é')}\nskill = 2",
    "def double(x):\n    return x * skill",
    "@frozen\nclass Plan:\n    far: int = double(4)",
    "class Base(Bot):\n    def kin(self):\n        return Mine.__name__",
    "class Mine(Base):\n    def facts(self):\n        return 'the first'",
    "First = Mine",
    """
class Mine(Base):
    skill = skill
    cycle = 0.5

    @frozen
    class Options:
        plan: int = 1

    @property
    def name(self):
        return xml.dom.minidom.__name__

    def facts(self):
        return repr((weights, best, Plan(), self.skill, self.cycle, self.name, self.kin(), self.Options()))
""",
    "class Bare(Mine):\n    skill = 1",
    "this is no Python",
    "weights += 0.1\nMine.cycle = 1.0",
    "class Locked(Bot):\n    def think(self):\n        lock.acquire()",
    "def make():\n    class Inner(Bot): ...\n    return Inner\nInner = make()",
]


@pytest.fixture
def notebook(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # which the shell replaces
    shell = InteractiveShell(ipython_dir=str(tmp_path), config=Config(HistoryManager={"enabled": False}))
    for cell in CELLS:
        shell.run_cell(cell, store_history=True)
    return shell.user_ns


@pytest.mark.parametrize("name", ["Mine", "Bare", "First"])
def test_the_copy_has_the_definitions_and_the_present_values(notebook, name):
    original, module = notebook[name], {"__name__": "copied"}
    if name == "First":
        del notebook["Base"].kin
        notebook["Mine"] = original
    exec(module_text(original), module)
    assert object.__new__(module[original.__name__]).facts() == object.__new__(original).facts()
    assert "lock" not in module


@pytest.mark.parametrize(
    ("name", "message"),
    [("Locked", "lock, which holds an object"), ("Inner", "not defined at the top"), ("First", "two different")],
)
def test_what_cannot_be_copied_is_named(notebook, name, message):
    with pytest.raises(NotCopyable, match=message):
        module_text(notebook[name])
