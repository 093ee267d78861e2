import enum
from pathlib import Path
from typing import Any, Literal

import attrs
import pytest

from tourney.errors import InputError
from tourney.files.validation import read_toml, structure


class Copies(enum.StrEnum):
    ONE = "one"
    TURN_2 = "turn-2"


@attrs.frozen
class Room:
    floor_height: int = attrs.field(validator=attrs.validators.ge(0))
    corner: tuple[float, float] | None = None


@attrs.frozen
class House:
    rooms: tuple[Room, ...] = ()
    copies: Copies = Copies.ONE
    extras: dict[str, int] = attrs.Factory(dict)


@pytest.mark.parametrize(
    ("value", "kind", "expected"),
    [
        ("3", int, 3),
        (3, float, 3.0),
        ("FALSE", bool, False),
        ("Turn_2", Copies, Copies.TURN_2),
        ("B_c", Literal["a", "b-c"], "b-c"),
        ("~/x", Path, Path.home() / "x"),
        (None, int | None, None),
        (["1", 2], list[int], [1, 2]),
        (["1", "a"], tuple[int, str], (1, "a")),
        ({"A": [1]}, Any, {"A": [1]}),
        ({" Rooms": [{"Floor-Height": "2"}]}, House, House((Room(2),))),
    ],
)
def test_values_may_be_typed_as_text_and_in_any_letter_case(value, kind, expected):
    result = structure(value, kind)
    assert (result, type(result)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("value", "kind", "expected"),
    [
        (2.0, int, "a whole number"),
        (True, int, "a whole number"),
        (None, int, "a whole number"),
        (1, bool, "true or false"),
        ("nan", float, "a number"),
        (10**400, float, "a number"),
        (1, str, "text"),
        ("abc", list[str], "a list"),
        ([1], tuple[int, int], "a list of 2 values"),
        ([], House, "a table"),
    ],
)
def test_nothing_is_forced_into_another_type(value, kind, expected):
    with pytest.raises(InputError, match=f"^x must be {expected}, not "):
        structure(value, kind, "x")


@pytest.mark.parametrize(
    ("room", "message"),
    [
        ({}, "rooms[1].floor_height is missing"),
        ({"Flor-Height": 1}, "unknown key in rooms[1] 'Flor-Height'. Nearest: 'floor_height'."),
        ({"floor_height": 1, "Floor-Height": 2}, "rooms[1].floor_height is given twice"),
        ({"floor_height": 1, "corner": [0, "x"]}, "rooms[1].corner[1] must be a number, not 'x'"),
        ({"floor_height": -1}, "rooms[1]: 'floor_height' must be >= 0"),
    ],
)
def test_an_error_names_its_place(room, message):
    with pytest.raises(InputError) as error:
        structure({"rooms": [{"floor_height": 0}, room]}, House)
    assert str(error.value).startswith(message)


@pytest.mark.parametrize(
    ("house", "message"),
    [
        ([], "the content must be a table"),
        ({"room": []}, "unknown key 'room'. Nearest: 'rooms'."),
        ({"rooms": [], "ROOMS": []}, "rooms is given twice"),
        ({"copies": "turn2"}, "unknown copies 'turn2'. Nearest: 'turn-2'."),
        ({"extras": {}}, "extras cannot be set: declare it as int"),
    ],
)
def test_an_error_at_the_top_needs_no_place(house, message):
    with pytest.raises(InputError) as error:
        structure(house, House)
    assert str(error.value).startswith(message)


def test_a_bug_in_a_class_is_not_blamed_on_the_input():
    @attrs.frozen
    class Broken:
        def __attrs_post_init__(self):
            raise KeyError("bug")

    with pytest.raises(KeyError, match="bug"):
        structure([{}], list[Broken])


@pytest.mark.parametrize(
    "line",
    [
        r'ut2004 = "C:\Users\ada\UT2004"',
        r'ut2004 = "D:\Games\UT2004"',
        r'out = "C:\temp"',
        r'out = "runs\new.db"',
        r'bots = ["ice", { program = ".\bots\rex.py" }]',
        r'bots = ["understudy:model=C:\temp\new.json"]',
    ],
)
def test_a_windows_path_in_double_quotes_is_refused_with_the_cure(tmp_path, line):
    (tmp_path / "t.toml").write_text(line)
    with pytest.raises(InputError, match="Put a Windows path in single quotes"):
        read_toml(tmp_path / "t.toml")


def test_windows_paths_that_are_well_written_and_escapes_that_are_meant_are_read(tmp_path):
    (tmp_path / "t.toml").write_text(
        r"""texts = ['C:\temp\new.db', "C:\\bots\\rex.py", "Note:\n\tsee a.txt", "a\r\nb"]"""
    )
    assert read_toml(tmp_path / "t.toml")["texts"] == [
        r"C:\temp\new.db",
        r"C:\bots\rex.py",
        "Note:\n\tsee a.txt",
        "a\r\nb",
    ]


@pytest.mark.parametrize(("given", "message"), [({"courage": "much"}, "^courage must"), ({"curage": 1}, "'courage'")])
def test_a_private_field_is_named_by_the_key_that_sets_it(given, message):
    @attrs.frozen
    class Options:
        _courage: int = 1

    with pytest.raises(InputError, match=message):
        structure(given, Options)


@pytest.mark.parametrize("bad", [True, float("nan"), float("inf"), 10**400, None, "x"])
def test_a_list_of_numbers_becomes_floats_and_its_bad_value_is_named(bad):
    assert repr(structure([0, 0.5], list[float])) == "[0.0, 0.5]"
    with pytest.raises(InputError, match=r"weights\[2\] must be a number"):
        structure([0, 0.5, bad], list[float], "weights")
