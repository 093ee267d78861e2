import shutil
from pathlib import Path

import pytest

import tourney
from tourney.arena.engine.jit.compiling import source_digest


@pytest.mark.parametrize(
    "edited",
    ["arena/engine/tick.py", "arena/engine/combat/damage.py", "gamedata/weapons.py", "tracks.py"],
)
def test_machine_code_is_not_kept_past_an_edit_to_what_it_was_compiled_from(tmp_path, edited):
    package = shutil.copytree(Path(tourney.__file__).parent, tmp_path / "tourney", ignore=shutil.ignore_patterns("web"))
    before = source_digest(package)
    with open(package / "report" / "html.py", "a") as file:
        file.write("\n")
    assert source_digest(package) == before
    with open(package / edited, "a") as file:
        file.write("\n")
    assert source_digest(package) != before
