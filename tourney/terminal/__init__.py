"""All that tourney shows in a terminal.

`live` draws a tournament while it is played, and `results` prints what came of it. Both print through `text`, which is
the module to read first, and explain their words through `legend`. The other modules are parts that any command may
use: tables for narrow terminals, a progress bar, links with QR codes, the keyboard, and stopping on Ctrl-C.
"""
