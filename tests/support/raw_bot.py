"""A bot that speaks GameBots itself, and imports nothing of tourney: raw_bot.py HOST PORT MANNER [SEED].

It opens as Pogamut does, is as strict about the handshake, and exits when its socket closes. Then it adds what it
measured to MANNER.jsonl. MANNER is how it behaves. A faulty one starts after a random number of batches.
"""

import json
import math
import os
import random
import re
import socket
import sys
import time

FAR_SPOT = "0,0,900"
TRICKS = [
    "CONF {SpeedMultiplier 2}",
    "CONF {RotationRate 3072,900000,2048}",
    "CONF {VisionTime 0.05}",
    "CONF {Invulnerable True}",
    "CONF {Name Hunter [ITEM: Flak]}",
    "SETNAME {Name I_am_human}",
    "SETSKIN {Skin HumanMaleA.MercMaleA}",
    "CHATTR {Health 199}",
    "ADDINV {Type XWeapons.FlakCannonPickup}",
    "GETNAVS",
    "PAUSE {PauseBots True}",
    "PAUSE {PauseBots False}",
]


class RawBot:
    def __init__(self, host, port, manner, seed):
        self.manner, self.rng = manner, random.Random(seed)
        self.misbehaves_at = self.rng.randint(2, 8)
        self.socket = socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096 if manner == "slow" else 2**18)
        self.socket.connect((host, port))
        self.expected, self.rivals, self.before, self.now = ["HELLO_BOT"], [], None, 0.0
        self.seen = dict.fromkeys(("batches", "stale", "speed", "turn_rate", "health", "surveys", "located"), 0)
        self.seen |= dict.fromkeys(("deaths", "pauses", "real_ids", "tags", "damage"), 0)
        self.seen |= {"period": 9, "names": [], "weapons": [], "invulnerable": False, "port": port}

    def send(self, *lines):
        self.socket.sendall("".join(f"{line}\r\n" for line in lines).encode("latin-1"))

    def play(self):
        unread = b""
        while data := self.socket.recv(2**18):
            *lines, unread = (unread + data).split(b"\r\n")
            self.seen["stale"] += max(0, sum(line.startswith(b"END ") for line in lines) - 1)
            for line in map(bytes.decode, lines):
                assert "\n" not in line
                self.seen["real_ids"] += bool(re.search("RemoteBot|GBxBot|ObservedPlayer|GBxPawn", line))
                self.read(line.partition(" ")[0], dict(re.findall(r"\{(\w+) ([^}]*)\}", line)))

    def read(self, word, values):
        seen = self.seen
        if self.expected:
            assert word == self.expected.pop(0), f"fatal: {word} is out of turn"
        assert not values.get("ServerFull"), "the seat is taken"
        if word == "HELLO_BOT":
            self.expected = ["SHS"]
            self.socket.sendall(b"READY\n" if self.manner == "lf" else b"READY\r\n")
        elif word == "EHS" and self.manner != "shy":
            self.expected = ["CONFCH", "INITED"]
            extras = f" {{DesiredSkill 7}} {{Location {FAR_SPOT}}}" if self.manner == "cheat" else " {DesiredSkill 2}"
            seen["sent_init_at"] = time.time()
            self.send("CONF {Name Raw}", f"INIT {{Name Raw}}{extras}")
        elif word == "NFO":
            seen["level"] = values["Level"]
        elif word == "PLR":
            self.rivals += [values["Id"]] * (values["Id"] not in self.rivals)
            self.in_sight = values["Id"] if "Location" in values else None
        elif word == "HIT":
            seen["tags"] += values["Damage"] == "0"
            seen["damage"] += int(values["Damage"])
        elif word == "CONFCH":
            seen["invulnerable"] |= values["Invulnerable"] == "True"
        elif word in ("SPW", "DIE"):
            self.before, seen["spawned"] = None, True
            seen["deaths"] += word == "DIE"
        elif word == "AIN":
            seen["weapons"] = sorted({*seen["weapons"], values["Type"]})
        elif word in (counted := {"SNAV": "surveys", "RCH": "located", "PAUSED": "pauses"}):
            seen[counted[word]] += 1
        elif word == "BEG":
            assert seen.get("spawned"), "fatal: a batch before SPW"
            self.now, self.in_sight = float(values["Time"]), None
        elif word == "SLF":
            self.measure(values)
        elif word == "END":
            seen["batches"] += 1
            self.act(seen["batches"])

    def measure(self, me):
        seen, yaw = self.seen, int(me["Rotation"].split(",")[1])
        self.weapon = me["Weapon"]
        vx, vy, vz = map(float, me["Velocity"].split(","))
        seen["speed"] = max(seen["speed"], 0 if vz else round(math.hypot(vx, vy)))
        seen["health"], seen["id"] = max(seen["health"], int(me["Health"])), me["BotId"]
        seen["names"] = sorted({*seen["names"], me["Name"]})
        seen.setdefault("first_height", float(me["Location"].split(",")[2]))
        if self.before and seen["batches"] > 2:
            passed, turned = self.now - self.before[0], abs((yaw - self.before[1] + 32768) % 65536 - 32768)
            seen["period"] = min(seen["period"], round(passed, 2))
            seen["turn_rate"] = max(seen["turn_rate"], round(turned / passed))
        self.before = self.now, yaw

    def act(self, batches):
        if self.manner == "linker":  # always selects the Link Gun, whether or not it was told of one
            self.send(*[f"CHANGEWEAPON {{Id {self.seen['level']}.LinkGun}}"] * (not self.weapon.endswith("LinkGun")))
            self.send(f"SHOOT {{Target {self.in_sight}}}" if self.in_sight else "STOPSHOOT")
        if self.manner != "quiet":
            self.send("CMOVE")
        if self.manner != "quiet" and self.now >= getattr(self, "turn_at", 0):
            self.turn_at = self.now + 1.5
            self.send("ROTATE {Amount 30000}")
        if self.manner == "cheat" and batches == 2:
            self.send(f"RESPAWN {{StartLocation {FAR_SPOT}}}")
        if self.manner == "cheat" and batches % 10 == 1:
            self.send(*TRICKS, *(f"CHECKREACH {{Id spy}} {{Target {rival}}}" for rival in self.rivals))
        if batches == self.misbehaves_at and hasattr(self, self.manner):
            print(f"about to {self.manner}", flush=True)
            getattr(self, self.manner)()

    def crash(self):
        raise RuntimeError("out of cheese")

    def hang(self):
        time.sleep(600)

    def spin(self):
        while True:
            pass

    def flood(self):
        while True:
            self.send(*[f"GETPATH {{Id x}} {{Location {self.rng.randrange(999)},0,0}}"] * 100)

    def babble(self):
        while True:
            self.send(self.rng.randbytes(40).decode("latin-1"))
            time.sleep(0.01)

    def endless(self):
        self.socket.sendall(b"MOVE " + b"x" * 20000)

    def slow(self):
        while self.socket.recv(100):
            self.send(*["GETITC {Type XWeapons.FlakCannonPickup}"] * 3)
            time.sleep(0.05)

    def six(self):
        """As HunterBot's own main(): six bots, all shut down at a refusal, with pages of log after the exception."""
        if self.connect_again(5):
            print("ConnectionException: the server is full", *["shutting down"] * 2000, sep="\n")
            sys.exit(1)

    def twice(self):
        self.connect_again(1)

    def connect_again(self, times):
        others = [socket.create_connection(self.socket.getpeername()) for _ in range(times)]
        return sum(b"ServerFull" in other.recv(100) for other in others)

    def leave(self):
        self.send("DISCONNECT")

    def drop(self):
        self.socket.close()
        time.sleep(600)


if __name__ == "__main__":
    host, port, manner, *seed = sys.argv[1:]
    if manner == "late":
        time.sleep(1.5)  # as a JVM does
    bot = RawBot(host, int(port), manner, " ".join(seed))
    try:  # noqa: SIM105
        bot.play()
    except ConnectionError:
        pass
    with open(f"{manner}.jsonl", "a") as report:
        print(json.dumps(bot.seen | {"pid": os.getpid()}), file=report)
