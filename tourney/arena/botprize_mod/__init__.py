"""The arena as the BotPrize mod behaves, on the wire and on disk. It has only what differs from `stock`.

Start with `server`, which has the game's differences, and `match`, which renames whoever joins and applies the judging
gun. `wire` has the blocked commands and the rewritten ids, `vote_log` writes the files, `scripts` plays the natives and
the synthetic people, and `first_names` lists the aliases.
"""
