"""The options of one game. This module does not load numba, so the supervisor can import it in real time."""

from attrs import frozen


@frozen(kw_only=True)
class GameOptions:
    """The rules that an arena is started with."""

    seed: int = 0
    judging: bool = False  # everyone has a harmless Link Gun
    recording: bool = False  # keep a journal
    weapon_stay: bool = True
    damage_scale: float = 1.0  # multiplies all damage, which is then rounded down
    shuffle_weapons: int | None = None  # the seed of the shuffle
    frag_limit: int = 0  # 0 is none
    time_limit: int = 0  # game minutes
    password: str | None = None
