"""How the arena describes its item classes and its map in a handshake."""

from typing import cast

from tourney.agent.navigation.graph import JUMP_FLAG, SPECIAL_FLAG, WALK_FLAG
from tourney.arena.engine.players import NEVER
from tourney.arena.game.lift_messages import LIFT_OFFSET, LiftMessages
from tourney.arena.game.state import Game, position_of
from tourney.arena.maps.model import Map, MapLink, MapNode, NodeKind, Passage
from tourney.arena.maps.node_names import node_names, real_points_by_node
from tourney.arena.maps.real_points import JUMP_ROLES, ROLE_ATTRIBUTES, ROLE_FLAGS, PointRole, RealPoint
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import GameDescription
from tourney.gamebots.values import Vec
from tourney.gamebots.vocabulary import read_message
from tourney.gamedata import physics
from tourney.gamedata.geometry import ahead, bearing
from tourney.gamedata.items import ITEM_KINDS, Category, ItemKind
from tourney.gamedata.weapons import INITIAL_GRENADES, MAX_GRENADES, Weapon

_CATEGORIES = {Category.HEALTH: "Health", Category.ARMOUR: "Shield", Category.ADRENALINE: "Adrenaline"}
_FLAGS = {Passage.WALK: WALK_FLAG, Passage.PAD: SPECIAL_FLAG, Passage.LIFT: SPECIAL_FLAG}
_JUMP_SPOT_LINK = {
    "NeverImpactJump": "False",
    "NoLowGrav": "False",
    "TranslocTargetTag": "None",
    "TranslocZOffset": "0.00",
}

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


def describe_map(game: Game, links: dict[str, list[m.NavLink]] | None = None) -> GameDescription:
    """The parts of a handshake that describe the map, with the item spots as they are now.

    `links` are those of an earlier description, since they never change.
    """
    level, real = game.level, real_points_by_node(game.level)
    ids = [game.id_of(name) for name in node_names(level)]
    description = GameDescription(item_classes=ITEM_CLASSES)
    description.mutators = [m.Mutator(game.id_of("BotPrizeMutator"), "BotPrizeMutator")] if game.judging else []
    for number, (node_id, node) in enumerate(zip(ids, level.nodes, strict=True)):
        point = _nav_point(game, node_id, node, real.get(number))
        description.nav_points.append(point)
        if point.item and point.item_class:
            row = game.world.items[node.index]
            item = m.Item(point.item, position_of(row), int(row["amount"]), False, False, point.item_class, node_id)
            description.items.append(item)
    description.nav_points += (
        _real_point(game.id_of(point.name), point.position, point) for point in level.points if point.node is None
    )
    if level.lifts:
        _add_lifts(description, level, LiftMessages(game))
    description.links = _links(level, ids, real) if links is None else links
    return description


def _add_lifts(description: GameDescription, level: Map, lifts: LiftMessages) -> None:
    description.movers, exits = lifts.in_handshake(), level.lift_exits()
    for number, (node, point) in enumerate(zip(level.nodes, description.nav_points, strict=False)):
        if node.kind is NodeKind.LIFT:
            point.location, point.lift_center, point.mover = lifts.centre(node.index), True, lifts.mover_ids[node.index]
            point.details = {"LiftOffset": LIFT_OFFSET}
        elif number in exits:
            point.lift_exit, point.mover = True, lifts.mover_ids[exits[number]]
            point.details = {"LiftJumpExit": "False", "NoDoubleJump": point.details.get("NoDoubleJump", "False")}


def _links(level: Map, ids: list[str], real: dict[int, RealPoint]) -> dict[str, list[m.NavLink]]:
    links: dict[str, list[m.NavLink]] = {}
    for link in level.links:
        role = real[link.end].role if link.end in real else PointRole.PATH
        links.setdefault(ids[link.start], []).append(_nav_link(level, link, ids[link.end], role))
    return links


def _real_point(point_id: str, location: Vec, real: RealPoint) -> m.NavPoint:
    """With the flag and the attributes of its role. Only a pad or a lift that works is called one."""
    if real.role in (PointRole.PATH, PointRole.PAD, PointRole.LIFT):
        return m.NavPoint(point_id, location)
    attributes = {ROLE_FLAGS[real.role]: "True"} | ROLE_ATTRIBUTES.get(real.role, {}) | dict(real.attributes)
    point = cast(m.NavPoint, read_message(m.NavPoint(point_id, location, details=attributes).line()))
    point.location = location  # the line rounds it
    if "Mover" in attributes and not point.mover:
        point.details["Mover"] = "None"  # the field would be left out
    return point


def _nav_point(game: Game, node_id: str, node: MapNode, real: RealPoint | None) -> m.NavPoint:
    x, y, z = node.place
    location = float(x), float(y), z + physics.HALF_HEIGHT
    point = _real_point(node_id, location, real) if real else m.NavPoint(node_id, location)
    if node.kind is NodeKind.START:
        point.player_start, point.team_number = True, point.team_number or 0
    elif node.kind is NodeKind.PAD:
        point.jump_pad = True
    elif node.kind is NodeKind.ITEM:
        point.inv_spot, row = True, game.world.items[node.index]
        if row["gone_tick"] == NEVER:
            point.item, point.item_class = game.item_id(node.index), game.item_kind(node.index).class_name
            point.item_spawned = bool(row["back_tick"] <= game.tick)
    return point


def _nav_link(level: Map, link: MapLink, end_id: str, end_role: PointRole) -> m.NavLink:
    message = m.NavLink(end_id, _FLAGS.get(link.passage, WALK_FLAG | JUMP_FLAG), 40, 60)
    if end_role in JUMP_ROLES:
        message.force_double_jump = False
    if end_role is PointRole.JUMP:
        message.only_translocator, message.details = False, dict(_JUMP_SPOT_LINK)
    if link.passage in (Passage.JUMP, Passage.DOUBLE_JUMP):
        message.force_double_jump = link.passage is Passage.DOUBLE_JUMP
        # Pogamut's planner takes a lift of more than two jumps for a weapon jump, and would drop the link.
        lift = physics.JUMP_SPEED * (2 if message.force_double_jump else 1)
        yaw = bearing(level.nodes[link.start].place, level.nodes[link.end].place)
        message.calculated_gravity_z = -physics.GRAVITY
        message.needed_jump = ahead((0.0, 0.0, lift), yaw, physics.RUN_SPEED)
    return message
