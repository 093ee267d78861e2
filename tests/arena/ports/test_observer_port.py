import pytest

from tests.support.arena.rig import Rig
from tests.support.maps.small_maps import hall
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import Role
from tourney.gamedata.weapons import Weapon as W


@pytest.fixture
def scene():
    """Ada has a rocket in the air, an item and a player before her, and another player to her side."""
    rig = Rig(hall(items=[("vial", (600, 100, 0))], size=9000))
    ada, _ahead, _aside = rig.bot(name="Ada"), rig.bot(900, 300), rig.bot(0, 900)
    ada.arm(W.ROCKET_LAUNCHER)
    ada.fire()
    return rig, ada, rig.observer(ada)


def words(messages):
    return " ".join(message.keyword for message in messages)


@pytest.mark.parametrize("who", ["{Name aDA}", "{Id dm-hall.observedremotebot0}"])
def test_a_player_is_named_in_any_case(rig, who):
    ada = rig.bot(name="Ada")
    [state] = rig.client(Role.OBSERVER).ask(f"INIT {who}")
    assert (state.id, state.bot_id) == ("SELF_DM-Hall.Observer", ada.id)


def test_natives_and_strangers_cannot_be_watched(rig):
    rig.arena.add_native("Rex", 3)
    replies = rig.client(Role.OBSERVER).ask("INIT {Name Rex}", "INIT {Name Nobody}", "INIT", "SELF")
    assert words(replies) == "ERROR UNKNOWN PLAYER UNKNOWN PLAYER"


def test_a_batch_comes_every_second_and_shows_only_the_cone(scene):
    _, _, observer = scene
    batch = observer.batch()
    assert words(batch) == "BEG NFO SLF MYINV MYINV MYINV PLR INV NAV PRJ END"
    assert (batch[5], batch[6].weapon) == (
        m.Carried("DM-Hall.RocketLauncher", "XWeapons.RocketLauncher", 11, 0),
        "DM-Hall.AssaultRifle",
    )
    assert observer.batch(m.BatchStart)[0].time - batch[0].time == 1


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("{see false}", "BEG NFO SLF MYINV MYINV MYINV END"),
        ("{All False} {Game True}", "BEG NFO END"),
        ("{SELF False} {Async False} {Game }", "BEG NFO PLR INV NAV END"),
    ],
)
def test_its_parts_can_be_switched_off(scene, options, expected):
    _, _, observer = scene
    assert observer.ask(f"CONF {options} {{UpdateTime 0.5}}") == []
    assert words(observer.batch()) == expected
    assert observer.batch(m.BatchStart) == [m.BatchStart(1.5)]


def test_update_is_read_as_update_time(scene):
    _, _, observer = scene
    observer.send("CONF {Update 0.2}")  # as Pogamut's analyzer words it
    first, second = (observer.batch(m.BatchStart)[0].time for _ in range(2))
    assert second - first == pytest.approx(0.2)


def test_parts_on_request_come_in_brackets(scene):
    _, _, observer = scene
    assert words(observer.ask("GAME", "SELF")) == "NFO SLF SMYINV MYINV MYINV MYINV EMYINV"
    assert words(observer.ask("SEE")) == "SPLR PLR EPLR SINV INV EINV SNAV NAV ENAV SMOV EMOV SPRJ PRJ EPRJ"
    assert observer.ask("ALL") == observer.ask("GAME", "SELF", "SEE", "SPECIAL")
    assert words(observer.ask("GETPLRS", "PING", "GETITC {Type XPickups.HealthPack}")) == "PLR PLR PLR PONG ITC"


def test_it_is_sent_what_its_player_does_and_suffers(rig):
    shooter, target = rig.duel(500, health=1)
    over_shooter, over_target = rig.observer(shooter), rig.observer(target)
    shooter.fire(at=target)
    shooter.send("JUMP {DoubleJump True}")
    rig.run(0.9)
    assert words(over_shooter.read()) == "SHOOT HIT KIL STOPSHOOT JUMP JUMP"
    assert words(over_target.read()) == "DAM DIE KIL"
    assert words(over_target.batch()) == "BEG NFO END"


def test_watching_changes_nothing_for_the_player():
    def received(watched):
        rig = Rig()
        bot, other = rig.bot(), rig.bot(500)
        if watched:
            rig.observer(bot).send("CONF {UpdateTime 0.05}")
        other.fire(3)
        return bot.raw()

    assert received(watched=True) == received(watched=False)


def test_it_loses_a_player_who_leaves_and_can_watch_another(scene):
    rig, ada, observer = scene
    ada.send("QUIT")
    heir = rig.bot(name="Heir")
    rig.run(2)
    assert words(observer.read()) == "LOST CHILD LEFT JOIN"
    observer.send("INIT {Name Heir}")
    assert observer.batch(m.Self)[0].bot_id == heir.id


def test_disc_ends_batches_and_events(scene):
    rig, ada, observer = scene
    observer.send("DISC")
    ada.send("RESPAWN")
    rig.run(2)
    assert observer.read() == []
