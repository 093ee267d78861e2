"""`tourney doctor`, which checks a UT2004 server before a tournament. Read `checks` first.

`handshake` steps through one port's handshake, `ini` checks the settings files, and `findings` is what they report.
"""
