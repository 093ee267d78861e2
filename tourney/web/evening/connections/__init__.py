"""Carries messages between browsers, the evening and the arena. Read `websocket` first.

`relay` joins a judge's websocket to the arena, and `spectators` does so for the projector, with a delay. `pacing`
keeps a slow page from falling behind, and `page_state` is what a page reports of itself.
"""
