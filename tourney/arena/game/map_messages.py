"""How the arena describes its item classes and its map in a handshake."""

from tourney.agent.navigation.graph import JUMP_FLAG, SPECIAL_FLAG, WALK_FLAG
from tourney.arena.engine.players import NEVER
from tourney.arena.game.state import Game, position_of
from tourney.arena.maps.model import Map, MapLink, MapNode, NodeKind, Passage
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import GameDescription
from tourney.gamedata import physics
from tourney.gamedata.geometry import ahead, bearing
from tourney.gamedata.items import ITEM_KINDS, Category, ItemKind
from tourney.gamedata.weapons import INITIAL_GRENADES, MAX_GRENADES, Weapon

_CATEGORIES = {Category.HEALTH: "Health", Category.ARMOUR: "Shield", Category.ADRENALINE: "Adrenaline"}
_NODE_CLASSES = {NodeKind.START: "PlayerStart", NodeKind.ITEM: "InventorySpot", NodeKind.PAD: "UTJumppad"}
_FLAGS = {Passage.WALK: WALK_FLAG, Passage.PAD: SPECIAL_FLAG}

# fmt: off
CHARACTER_LIMITS = {
    "HealthStart": "100", "HealthFull": "100", "HealthMax": "199", "AdrenalineStart": "0", "AdrenalineMax": "100",
    "ShieldStrengthStart": "0", "ShieldStrengthMax": "150", "MaxMultiJump": "1", "DamageScaling": "1.00",
    "GroundSpeed": "440.00", "WaterSpeed": "220.00", "AirSpeed": "440.00", "LadderSpeed": "200.00",
    "AccelRate": "2048.00", "JumpZ": "340.00", "MultiJumpBoost": "25", "MaxFallSpeed": "1200.00",
    "DodgeSpeedFactor": "1.50", "DodgeSpeedZ": "210.00", "AirControl": "0.35",
}
# fmt: on


def item_class(kind: ItemKind) -> m.ItemClass:
    details: dict[str, object] = {}
    if kind.weapon is None:
        if kind.amount:
            details["Amount"] = kind.amount
        if kind.category is Category.HEALTH:
            details["SuperHeal"] = kind.cap > physics.FULL_HEALTH
        inventory_type, category = None, _CATEGORIES.get(kind.category, "Other")
    elif kind.category is Category.AMMO:
        details = {f"Pri{name}": value for name, value in _ammo(kind.weapon, 0).items()} | {"Amount": kind.amount}
        inventory_type, category = f"XWeapons.{kind.weapon.facts.ammo_name}", "Ammo"
    else:
        weapon = kind.weapon
        details = {"Melee": weapon is Weapon.SHIELD_GUN, "Sniping": weapon is Weapon.LIGHTNING_GUN}
        details["UsesAltAmmo"] = weapon is Weapon.ASSAULT_RIFLE
        for alt, prefix in enumerate(("Pri", "Sec")):
            details |= {prefix + name: value for name, value in (_fire(weapon, alt) | _ammo(weapon, alt)).items()}
        inventory_type, category = weapon.facts.class_name, "Weapon"
    texts = {name: f"{value:.2f}" if isinstance(value, float) else str(value) for name, value in details.items()}
    return m.ItemClass(inventory_type, kind.class_name, category, texts)


def _fire(weapon: Weapon, alt: int) -> dict[str, object]:
    mode = weapon.facts.modes[alt]
    group: dict[str, object] = {
        "FireModeType": f"{weapon.facts.class_name}{'AltFire' if alt else 'Fire'}",
        "SplashDamage": mode.splash_radius > 0,
        "Tossed": mode.lobbed,
        "LeadTarget": bool(mode.projectile),
        "InstantHit": not mode.projectile,
        "FireOnRelease": mode.fires_on_release,
        "FireRate": float(mode.interval),
        "AmmoPerFire": mode.ammo_per_shot,
        "AimError": float(mode.aim_error),
        "Spread": float(mode.spread),
    }
    if mode.reach:
        group |= {"DamageMin": mode.damage, "DamageMax": mode.max_damage or mode.damage}
    return group


def _ammo(weapon: Weapon, alt: int) -> dict[str, object]:
    facts, mode = weapon.facts, weapon.facts.modes[alt]
    grenades = mode.projectile == "Grenade"
    group: dict[str, object] = {
        "AmmoType": f"XWeapons.{'GrenadeAmmo' if grenades else facts.ammo_name}",
        "InitialAmount": INITIAL_GRENADES if grenades else facts.initial_ammo,
        "MaxAmount": MAX_GRENADES if grenades else facts.max_ammo,
        "MaxRange": float(mode.reach),
    }
    if mode.damage_type:
        group["DamageType"] = f"XWeapons.DamType{mode.damage_type}"
    group["ProjType"] = f"XWeapons.{mode.projectile}" if mode.projectile else None
    if mode.projectile:
        group |= {"Damage": float(mode.damage), "Speed": float(mode.speed), "LifeSpan": float(mode.lifetime)}
        group |= {"DamageRadius": float(mode.splash_radius), "TossZ": float(mode.lift)}
    return group


ITEM_CLASSES = [item_class(kind) for kind in ITEM_KINDS.values()]


def node_ids(game: Game) -> list[str]:
    return [
        game.id_of(f"PathNode{number}" if node.kind is NodeKind.PATH else f"{_NODE_CLASSES[node.kind]}{node.index}")
        for number, node in enumerate(game.level.nodes)
    ]


def describe_map(game: Game, links: dict[str, list[m.NavLink]] | None = None) -> GameDescription:
    """The parts of a handshake that describe the map, with the item spots as they are now.

    `links` are those of an earlier description, since they never change.
    """
    level, ids = game.level, node_ids(game)
    description = GameDescription(item_classes=ITEM_CLASSES)
    description.mutators = [m.Mutator(game.id_of("BotPrizeMutator"), "BotPrizeMutator")] if game.judging else []
    for node_id, node in zip(ids, level.nodes, strict=True):
        point = _nav_point(game, node_id, node)
        description.nav_points.append(point)
        if point.item and point.item_class:
            row = game.world.items[node.index]
            item = m.Item(point.item, position_of(row), int(row["amount"]), False, False, point.item_class, node_id)
            description.items.append(item)
    description.links = _links(level, ids) if links is None else links
    return description


def _links(level: Map, ids: list[str]) -> dict[str, list[m.NavLink]]:
    links: dict[str, list[m.NavLink]] = {}
    for link in level.links:
        links.setdefault(ids[link.start], []).append(_nav_link(level, link, ids[link.end]))
    return links


def _nav_point(game: Game, node_id: str, node: MapNode) -> m.NavPoint:
    x, y, z = node.place
    point = m.NavPoint(node_id, (float(x), float(y), z + physics.HALF_HEIGHT))
    if node.kind is NodeKind.START:
        point.player_start, point.team_number = True, 0
    elif node.kind is NodeKind.PAD:
        point.jump_pad = True
    elif node.kind is NodeKind.ITEM:
        point.inv_spot, row = True, game.world.items[node.index]
        if row["gone_tick"] == NEVER:
            point.item, point.item_class = game.item_id(node.index), game.item_kind(node.index).class_name
            point.item_spawned = bool(row["back_tick"] <= game.tick)
    return point


def _nav_link(level: Map, link: MapLink, end_id: str) -> m.NavLink:
    message = m.NavLink(end_id, _FLAGS.get(link.passage, WALK_FLAG | JUMP_FLAG), 40, 60)
    if link.passage in (Passage.JUMP, Passage.DOUBLE_JUMP):
        message.force_double_jump = link.passage is Passage.DOUBLE_JUMP
        # Pogamut's planner takes a lift of more than two jumps for a weapon jump, and would drop the link.
        lift = physics.JUMP_SPEED * (2 if message.force_double_jump else 1)
        yaw = bearing(level.nodes[link.start].place, level.nodes[link.end].place)
        message.calculated_gravity_z = -physics.GRAVITY
        message.needed_jump = ahead((0.0, 0.0, lift), yaw, physics.RUN_SPEED)
    return message
