import sys
from pathlib import Path

import pytest

from judging.votes import Kind, Rules
from tests.support.paths import ROOT
from tourney.errors import InputError
from tourney.supervisor.entrants.loading import load_bot
from tourney.supervisor.entrants.seats import arrange_seats, bot_seat
from tourney.supervisor.settings import load_settings

MINE = """
from pathlib import Path
import attrs
from tourney.agent import Bot

class Mine(Bot):
    @attrs.frozen
    class Options:
        courage: int = 1
        label: str = ""
        model: Path | None = None
"""


@pytest.fixture(autouse=True)
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", [folder for folder in sys.path if folder != str(ROOT)])  # which has our `bots`
    Path("mine.py").write_text(MINE)
    yield
    for name in [name for name in sys.modules if name.partition(".")[0] in ("bots", "lab_helper")]:
        del sys.modules[name]


def seats(file=None, **flags):
    return arrange_seats(*load_settings(file, flags))


def test_the_default_seats():
    assert [(seat.name, seat.kind) for seat in seats()] == [
        ("ice", Kind.BOT),
        ("falcon", Kind.BOT),
        ("hunter", Kind.BOT),
        ("advanced", Kind.BOT),
        *((f"stand-in-{number}", Kind.STAND_IN) for number in (1, 2, 3, 4)),
        ("native-skill3", Kind.NATIVE),
        ("native-skill5", Kind.NATIVE),
    ]


def test_a_bot_named_twice_plays_twice_and_a_typed_name_is_kept():
    table = seats(bots="hunter, Hunter,advanced:name=hunter-2", stand_ins=0, natives=0)
    assert [seat.name for seat in table] == ["hunter", "hunter-3", "hunter-2"]


def test_options_are_typed_and_may_hold_a_windows_path():
    mine = bot_seat(r"./mine.py:label=C:\models\a.json:courage=3:name=brave").for_the_record()
    assert (mine.name, mine.options) == ("brave", {"label": r"C:\models\a.json", "courage": 3, "model": None})


def test_grants_are_recorded_and_another_labs_bot_must_be_given_them():
    Path("greedy.py").write_text(f"{MINE}\n    skill = 7\n")

    assert [seat.for_the_record().grants for seat in seats()[2:4]] == [{}, {"skill": 7, "refills": True}]
    with pytest.raises(InputError, match=r"asks for skill 7.*greedy.py:skill=7"):
        load_bot("greedy.py", {})
    assert seats(bots="greedy.py:skill=6")[0].for_the_record().grants == {"skill": 6}


@pytest.mark.parametrize(
    ("files", "importing"),
    [({}, "import lab_helper as helper"), ({"__init__.py": ""}, "from . import lab_helper as helper")],
)
def test_a_bot_in_a_labs_own_bots_folder_can_import_its_neighbours(files, importing):
    Path("bots").mkdir()
    for name, text in (
        files | {"lab_helper.py": "SKILL = 2", "own.py": f"{importing}\n{MINE}\n    skill = helper.SKILL"}
    ).items():
        Path("bots", name).write_text(text)

    assert [load_bot(source, {}).grant.skill for source in ("./bots/own.py", "hunter")] == [2, 5]


def test_a_settings_file_has_paths_of_its_own_and_flags_override_it():
    Path("lab").mkdir()
    Path("mine.py").rename("lab/mine.py")
    Path("lab/night.toml").write_text(
        '\ufeffRounds = 3\r\nstand-ins = 1\r\nrules = "CEC2011"\r\nnative_skills = [1, 4]\r\nout = "night.db"\r\n'
        'maps = ["kiln", "./own.json"]\r\nbots = ["hunter:skill=2", { program = "mine.py", model = "m.json" }]\r\n',
        encoding="utf-8",
    )

    settings, folder = load_settings(Path("lab/night.toml"), {"rounds": 2, "minutes": None})

    assert (settings.rounds, settings.minutes, settings.rules) == (2, 10, Rules.CEC2011)
    assert (settings.out, settings.maps) == (Path("lab/night.db"), ("kiln", str(Path("lab/own.json"))))
    table = arrange_seats(settings, folder)
    assert [seat.name for seat in table] == ["hunter", "mine", "stand-in-1", "native-skill1", "native-skill4"]
    assert table[1].in_process().options.model == Path("lab/m.json").resolve()
    assert [seat.grant.skill for seat in seats(Path("lab/night.toml"), natives=2, bots="hunter")[2:]] == [1, 4]
    with pytest.raises(InputError, match="natives is 0, but native-skills lists 2"):
        seats(Path("lab/night.toml"), natives=0)


def test_a_bots_models_are_loaded_before_play_and_a_bad_one_is_refused():
    Path("reader.py").write_text(
        f"{MINE}\n    @classmethod\n    def load(cls, options): return options.model.read_text()"
    )
    Path("m.txt").write_text("weights")

    assert seats(bots="reader.py:model=m.txt")[0].knowledge == "weights"
    with pytest.raises(InputError, match=r"reader.py cannot load its models.*absent.txt"):
        load_bot("reader.py", {"model": "absent.txt"})


@pytest.mark.parametrize(("entrant", "shared"), [("bots/own.py", "bots/__init__.py"), ("own.py", "lab_helper.py")])
def test_in_one_process_two_labs_modules_of_one_name_are_refused_rather_than_mixed_up(entrant, shared):
    for lab in ("v1", "v2"):
        Path(lab, shared).parent.mkdir(parents=True)
        Path(lab, shared).touch()
        Path(lab, entrant).write_text(MINE if "/" in entrant else f"import lab_helper\n{MINE}")

    assert load_bot(f"v1/{entrant}", {}).program == load_bot(f"v1/{entrant}", {}).program
    with pytest.raises(InputError, match="both have a module"):
        load_bot(f"v2/{entrant}", {})


def test_options_of_any_declaration_are_set_or_refused():
    fields = "\n        ".join(["", "K: None | int = None", "bare: list = attrs.Factory(list)"])
    Path("odd.py").write_text(MINE.rstrip() + fields)

    assert load_bot("odd.py", {"k": "3"}).options.K == 3
    assert load_bot("odd.py", {"model": "~/m.json"}).options.model == Path.home() / "m.json"
    with pytest.raises(InputError, match="bare cannot be set"):
        load_bot("odd.py", {"bare": "abc"})
