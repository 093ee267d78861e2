"""BotPrize-style tournaments for GameBots2004 bots.

To write a bot, start with `agent`. To follow a tournament, start with `cli`, and then `supervisor`. Each line below
imports only from the lines under it.

- `api`: `tourney.run` and `tourney.load`, for scripts and notebooks.
- `cli`: the commands.
- `terminal`, `web` and `report`: what people see.
- `jobs`: many tournaments at once.
- `tables`: tournaments as tables, for CSV files and DataFrames.
- `supervisor`: runs one tournament. It has the settings, and the gateway that drops cheats.
- `maptools`: builds, imports and draws maps.
- `record`: the tournament file and its scoring. `arena`: our own game server.
- `agent`: the API for bots.
- `gamedata`: the game's weapons, items and physics.
- `gamebots`: the protocol.
- `files` and `processes`: plumbing, as are the single modules beside this one.
"""

__all__ = ["InputError", "Results", "load", "run"]

# Every bot's process imports this module, so it imports nothing until one of those names is used.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from tourney.api.results import Results, load
    from tourney.api.running import run
    from tourney.errors import InputError
else:

    def __getattr__(name):
        from importlib import import_module

        homes = {"InputError": "errors", "Results": "api.results", "load": "api.results", "run": "api.running"}
        if name not in homes:
            raise AttributeError(f"module 'tourney' has no attribute {name!r}")
        return getattr(import_module(f"tourney.{homes[name]}"), name)

    def __dir__():
        return sorted({*globals(), *__all__})
