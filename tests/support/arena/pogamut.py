"""What a Pogamut 3 client demands of the bytes that it is sent. It shares no code with our codec."""

import re
from collections import Counter

REAL = r"-?\d+(\.\d+)?"
FORMS = {
    "integer": r"-?\d{1,10}",
    "real": REAL,
    "triple": f"{REAL},{REAL},{REAL}",
    "flag": "True|False|true|false",
    "id": r"[A-Za-z0-9_.-]+",
    "text": r"[^}]*",
}
NAMES = {
    "integer": """Health Armor SmallArmor Adrenaline Amount AmountSec PrimaryAmmo SecondaryAmmo Damage Score Deaths
        Team TeamNumber Firing Flags CollisionR CollisionH FragLimit LocUpdateMultiplier HealthStart HealthFull
        HealthMax AdrenalineStart AdrenalineMax ShieldStrengthStart ShieldStrengthMax MaxMultiJump MultiJumpBoost
        PI1 PI2 PI3""",
    "real": """Time TimeLimit UDamageTime ImpactTime Speed DamageRadius Distance SpeedMultiplier VisionTime VisionFOV
        CalculatedGravityZ DamageScaling GroundSpeed WaterSpeed AirSpeed LadderSpeed AccelRate JumpZ MaxFallSpeed
        DodgeSpeedFactor DodgeSpeedZ AirControl PF1 PF2 PF3 TranslocZOffset MoveTime OpenTime DelayTime""",
    "triple": """Location Rotation Velocity Loc Rot Vel FloorLocation FloorNormal Direction Origin Normal HitNormal
        HitLocation From To NeededJump RotationRate LiftOffset BasePos BaseRot""",
    "flag": """WeaponStay GamePaused BotsPaused ManualSpawn AutoTrace Invulnerable ShowDebug ShowFocalPoint
        DrawTraceLines SynchronousOff AutoPickupOff SyncNavpoints Vehicle Shooting Crouched Walking AltFiring
        Spectator Dropped Visible ItemSpawned InvSpot PlayerStart JumpPad ForceDoubleJump FastTrace FloorCorrection
        Result TraceActors Reachable Flaming CausedByWorld DirectDamage BulletHit VehicleHit Fell ControlServer
        Started Finished Melee Sniping UsesAltAmmo SuperHeal PB1 PB2 PB3 Door LiftCenter LiftExit LiftJumpExit
        NoDoubleJump AIMarker RoamingSpot SnipingSpot JumpSpot JumpDest Teleporter OnlyTranslocator NeverImpactJump
        NoLowGrav DamageTrig IsMoving""",
    "id": """Id BotId Item NavPointId InventoryId Killer KilledPawn Instigator Source HitId RouteId Weapon Mover
        NavPointMarker""",
    "text": """Name Text Level Gametype Type PickupType InventoryType ItemCategory ItemClass Combo DamageType
        DeathString WeaponName MapName MessageId PS1 PS2 PS3 PreferedWeapon TranslocTargetTag State""",
}
MODE_NAMES = {
    "integer": "AmmoPerFire DamageMin DamageMax InitialAmount MaxAmount",
    "real": "FireRate AimError Spread MaxRange Damage Speed LifeSpan DamageRadius TossZ",
    "flag": "SplashDamage Tossed LeadTarget InstantHit FireOnRelease",
    "text": "FireModeType AmmoType DamageType ProjType",
}
FORM_OF = {name: re.compile(FORMS[form]) for form, names in NAMES.items() for name in names.split()} | {
    mode + name: re.compile(FORMS[form])
    for form, names in MODE_NAMES.items()
    for name in names.split()
    for mode in ("Pri", "Sec")
}
REQUIRED = {
    "NFO": "Level", "ITC": "PickupType ItemCategory", "NAV": "Id", "INV": "Id Type", "INGP": "Id", "CONFCH": "Id",
    "PRJ": "Id", "SLF": "Id Location Velocity Health Team Weapon", "PLR": "Id Team", "UPD": "Loc Vel",
    "AIN": "Id PickupType", "IPK": "Type Amount", "KIL": "Id Killer", "BEG": "Time", "IMAP": "Name",
    "MAPCHANGE": "MapName",
}  # fmt: skip
LISTS = {
    "SMUT": ("MUT", "EMUT"), "SITC": ("ITC", "EITC"), "SMOV": ("MOV", "EMOV"), "SINV": ("INV", "EINV"),
    "SPLR": ("PLR", "EPLR"), "SMAP": ("IMAP", "EMAP"), "SPTH": ("IPTH", "EPTH"),
}  # fmt: skip
OTHERS = """HELLO_BOT HELLO_CONTROL_SERVER SHS EHS SNAV ENAV SNGP ENGP INITED SPW END ALIVE PLS HRN HRP ATR TRC FTR RCH
    PONG DAM HIT DIE CWP WUP THROWN WAL BMP FAL LAND VMS VMT JOIN LEFT PAUSED RESUMED GAMERESTART FIN CTRLMSG"""
KEYWORDS = {*REQUIRED, *LISTS, *(word for pair in LISTS.values() for word in pair), *OTHERS.split()}
WEAPONS = "ShieldGun AssaultRifle BioRifle ShockRifle LinkGun Minigun FlakCannon RocketLauncher SniperRifle"
AMMO = "Shield Assault Grenade Bio Shock Link Minigun Flak Rocket Sniper"
PICKUPS = "HealthPack MiniHealthPack SuperHealthPack ShieldPack SuperShieldPack AdrenalinePickup UDamagePack"
AMMO_CLASSES = {f"XWeapons.{name}Ammo" for name in AMMO.split()}
PICKUP_CLASSES = {
    *(f"XWeapons.{name}Pickup" for name in WEAPONS.split()),
    *(f"{name}Pickup" for name in AMMO_CLASSES),
    *(f"XPickups.{name}" for name in PICKUPS.split()),
}
LINE = re.compile(r"([A-Z_]+)((?: \{\w+ [^}]*\})*)")


class Violation(AssertionError):
    pass


def demand(condition, rule, where=""):
    if not condition:
        raise Violation(f"{rule}: {where}")


def parse(data):
    *lines, rest = data.decode("utf-8").split("\r\n")
    demand(not rest, "line end", rest[:80])
    for line in lines:
        demand("\n" not in line and "\r" not in line, "line end", line[:80])
        whole = LINE.fullmatch(line)
        demand(whole, "syntax", line)
        word, values = whole[1], dict(re.findall(r"\{(\w+) ([^}]*)\}", whole[2]))
        demand(word in KEYWORDS and values.keys() <= FORM_OF.keys(), "unknown word", line)
        for name, value in values.items():
            is_label = name == "Id" and word in ("TRC", "FTR", "RCH")
            demand(is_label or FORM_OF[name].fullmatch(value), "badly formed value", f"{name} in {line}")
        demand(values.keys() >= set(REQUIRED.get(word, "").split()), "missing attribute", line)
        yield word, values


def check_lists(messages):
    """Nothing foreign is inside a list, and each point has its own list of links."""
    allowed = after = None
    for word, _ in messages:
        demand(allowed is None or word in allowed, "broken list", word)
        if word in LISTS:
            allowed, after = LISTS[word], LISTS[word][1]
        elif word in ("SNAV", "ENGP"):
            allowed, after = ("NAV", "ENAV"), "ENAV"
        elif word == "NAV" and allowed:
            allowed = ("SNGP",)
        elif word == "SNGP":
            allowed = ("INGP", "ENGP")
        elif word == after:
            allowed = after = None
    demand(allowed is None, "broken list", "at the end")


def of_kind(messages, keyword):
    return [values for word, values in messages if word == keyword]


def check_description(handshake):
    """Gives the points' ids and the classes described."""
    points, items = of_kind(handshake, "NAV"), of_kind(handshake, "INV")
    classes = {values["PickupType"]: values for values in of_kind(handshake, "ITC")}
    demand(of_kind(handshake, "NFO") and classes and points, "incomplete handshake")
    demand(all("Location" in values for values in points + items), "missing attribute", "Location")
    point_ids, item_ids = ({values["Id"] for values in things} for things in (points, items))
    demand(len(point_ids | item_ids) == len(points + items), "an id used twice")
    links = of_kind(handshake, "INGP")
    demand(links and {link["Id"] for link in links} <= point_ids, "link to an unlisted point")
    demand({point["Item"] for point in points if "Item" in point} <= item_ids, "spot of an unlisted item")
    demand({item["NavPointId"] for item in items} <= point_ids, "item on an unlisted spot")
    movers = of_kind(handshake, "MOV")
    demand({mover["NavPointMarker"] for mover in movers} <= point_ids, "mover with an unlisted point")
    demand({p["Mover"] for p in points if "LiftCenter" in p} <= {mover["Id"] for mover in movers}, "unlisted mover")
    demand(classes.keys() <= PICKUP_CLASSES, "not a pickup class", classes.keys() - PICKUP_CLASSES)
    for values in classes.values():
        if values["ItemCategory"] in ("Weapon", "Ammo"):
            demand(values.get("PriAmmoType") in AMMO_CLASSES and int(values.get("PriMaxAmount", 0)), "no ammo", values)
    return point_ids, classes


def check_play(messages, point_ids, classes):
    alive, batch, time, weapons, loaded = False, None, -1.0, {}, set()
    for word, values in messages:
        if word in ("SPW", "DIE"):
            alive, weapons, loaded = word == "SPW", {}, set()
        elif word == "AIN":
            demand(values["PickupType"] in classes, "no ITC", values)
            weapons[values["Id"]] = values["PickupType"]
        elif word in ("IPK", "INV"):
            demand(values["Type"] in classes, "no ITC", values)
            loaded.add(values["Type"] if word == "IPK" else None)
        elif word == "THROWN":
            demand(weapons.pop(values["Id"], None), "not in the inventory", values)
        elif word in ("CWP", "WUP"):
            demand(values["Id"] in weapons, "not in the inventory", values)
        elif word == "NAV":
            demand(values["Id"] in point_ids, "unlisted point", values)
        elif word == "BEG":
            demand(alive, "batch without SPW", values)
            demand(float(values["Time"]) > time, "time stands still", values)
            demand(batch is None, "batch without END", values)
            batch, time = [], float(values["Time"])
        elif word == "SLF":
            demand(batch is not None, "batch without BEG", values)
            demand(values["Weapon"] in weapons, "not in the inventory", values)
            demand(weapons[values["Weapon"]] in loaded, "weapon without IPK", values)
            batch.append(values)
        elif word == "PLR" and batch is not None:
            demand("Location" in values, "missing attribute", values)
        elif word == "END":
            demand(batch, "batch without SLF", values)
            batch = None


def check_bot_stream(data):
    """Raises a Violation, or counts the keywords."""
    messages = list(parse(data))
    words = [word for word, _ in messages]
    demand(words[0] == "HELLO_BOT", "greeting")
    demand("EHS" in words, "incomplete handshake")
    end = words.index("EHS")
    demand(words[end + 1 : end + 3] == ["CONFCH", "INITED"], "only CONFCH and INITED may follow EHS")
    check_lists(messages)
    check_play(messages[end:], *check_description(messages[:end]))
    return Counter(words)


def check_control_stream(data):
    messages = [message for message in parse(data) if message[0] != "ALIVE"]
    words = [word for word, _ in messages]
    demand(words[:2] == ["HELLO_CONTROL_SERVER", "SHS"], "greeting")
    demand("EHS" in words and "SMAP" in words[words.index("EHS") :], "incomplete handshake")
    check_lists(messages)
    return Counter(words)
