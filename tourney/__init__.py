"""BotPrize-style tournaments for GameBots2004 bots.

To write a bot, start with `agent`. To follow a tournament, start with `cli`, and then `supervisor`. Each line below
imports only from the lines under it.

- `cli`: the commands.
- `terminal`, `web` and `report`: what people see.
- `jobs`: many tournaments at once.
- `supervisor`: runs one tournament. It has the settings, and the gateway that drops cheats.
- `maptools`: builds, imports and draws maps.
- `record`: the tournament file and its scoring. `arena`: our own game server.
- `agent`: the API for bots.
- `gamedata`: the game's weapons, items and physics.
- `gamebots`: the protocol.
- `files` and `processes`: plumbing, as are the single modules beside this one.
"""
