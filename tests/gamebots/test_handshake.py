import pytest

from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.codec import ProtocolError, message_decoder
from tourney.gamebots.handshake import ClientHandshake, GameDescription, Role, ServerHandshake

DESCRIPTION = GameDescription(
    m.GameInfo(level="DM-A"),
    [m.Mutator("DM-A.Mutator")],
    [m.ItemClass(None, "XPickups.HealthPack", "Health")],
    [m.NavPoint("a", (0, 0, 44)), m.NavPoint("b", (400, 0, 44))],
    {"a": [m.NavLink("b", 1)]},
    [m.Mover("lift")],
    [m.Item("pack")],
    [m.Player("someone")],
)
BLOCKS = {
    Role.BOT: "SHS NFO SMUT MUT EMUT SITC ITC EITC SNAV NAV SNGP INGP ENGP NAV SNGP ENGP ENAV "
    "SMOV MOV EMOV SINV INV EINV SPLR PLR EPLR EHS",
    Role.CONTROL: "SHS NFO SMUT MUT EMUT SITC ITC EITC SMOV MOV EMOV SINV INV EINV SPLR PLR EPLR EHS",
    Role.OBSERVER: "SHS NFO SPLR PLR EPLR EHS",
}


def feed(client, *lines):
    messages = message_decoder().feed("".join(f"{line}\r\n" for line in lines).encode())
    return [command for message in messages for command in client.receive(message)]


@pytest.mark.parametrize("role", Role)
def test_each_role_gets_its_blocks_in_order(role):
    assert " ".join(message.keyword for message in DESCRIPTION.handshake(role)) == BLOCKS[role]


def test_a_bot_learns_the_map_joins_and_learns_its_id():
    client = ClientHandshake(Role.BOT, c.Init(name="Ada"))
    assert feed(client, "HELLO_BOT") == [c.Ready()]
    assert feed(client, *(message.line() for message in DESCRIPTION.handshake(Role.BOT))) == [c.Init(name="Ada")]
    feed(client, "CONFCH {Id me_CONFCH} {BotId me}", "ZCB {Id zone}", "NFO {Level DM-B}", "ITC {PickupType late}")
    assert not client.done
    feed(client, "INITED {BotId me}")
    assert (client.done, client.player_id, client.description) == (True, "me", DESCRIPTION)


def test_a_controller_is_done_after_the_description_whatever_it_lacks():
    client = ClientHandshake(Role.CONTROL)
    assert feed(client, "HELLO_CONTROL_SERVER", "SHS", "INGP {Id stray}") == [c.Ready()]
    assert not client.done
    assert feed(client, "EHS") == []
    assert (client.done, client.description) == (True, GameDescription())


def test_an_observer_is_done_when_it_sees_its_player():
    client = ClientHandshake(Role.OBSERVER, c.Init(name="Ada"))
    assert feed(client, "HELLO_OBSERVER", "SHS", "EHS", "JOIN {Id other}") == [c.Ready(), c.Init(name="Ada")]
    assert not client.done
    feed(client, "SLF {Id SELF_DM-A.Observer} {BotId ada}")
    assert (client.done, client.player_id) == (True, "ada")


@pytest.mark.parametrize("role", Role)
def test_the_right_password_admits_without_a_second_ready(role):
    client, server = ClientHandshake(role, password="Secret"), ServerHandshake(role, "Secret")
    [ready] = client.receive(server.greeting)
    assert server.receive(c.Init(name="Early")) == []
    [challenge] = server.receive(ready)
    assert not server.admitted
    [answer] = client.receive(challenge)
    assert server.receive(answer) == [m.PasswordRight()]
    assert client.receive(m.PasswordRight()) == []
    assert (server.admitted, server.refused) == (True, False)


@pytest.mark.parametrize("guess", ["secret", "Secret ", ""])
def test_a_wrong_password_is_refused(guess):
    server = ServerHandshake(Role.CONTROL, "Secret")
    assert server.receive(c.Password(guess)) == [m.PasswordWrong()]
    assert (server.admitted, server.refused) == (False, True)


@pytest.mark.parametrize(
    ("role", "line", "reason"),
    [
        (Role.BOT, "HELLO_BOT {ServerFull True}", "full"),
        (Role.BOT, "HELLO_CONTROL_SERVER", "not the bot port"),
        (Role.CONTROL, "HELLO_OBSERVER", "not the control port"),
        (Role.OBSERVER, "HELLO_BOT", "not the observer port"),
        (Role.CONTROL, "PASSWORD {BlockedByIP somewhere}", "asks for a password"),
        (Role.CONTROL, "PASSWDWRONG", "refused the password"),
        (Role.OBSERVER, "UNKNOWN PLAYER", "no such player"),
        (Role.OBSERVER, "ERROR", "native bot"),
    ],
)
def test_a_refusal_says_why(role, line, reason):
    with pytest.raises(ProtocolError, match=reason):
        feed(ClientHandshake(role), line)
