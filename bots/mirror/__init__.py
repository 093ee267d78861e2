"""`mirror` copies a player who watches it without shooting, and votes as it sees others vote. Read `bot.py` first.

It follows the design of Polceanu's MirrorBot, which won the 2012 BotPrize.
docs/explanation/how-the-bots-work.md says what is his and what is ours.

- Copying: `subject_choice` picks the player, called the subject, and `mimicry` copies them.
- Other play: `targets`, `weapons`, `gaze`, `goals`, `unsticking` and `voting`.
- `cues` reads another player's aim and intent, for copying and for other play.
"""
