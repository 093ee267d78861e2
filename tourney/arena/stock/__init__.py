"""The arena as the stock GameBots2004 mod behaves, quirks and all, so that clients can be tried without UT2004.

Start with `server`, which has the game's differences. `host` opens and closes the ports, `link` carries one socket, and
`reading`, `writing` and `item_classes` have the differences on the wire.
"""
