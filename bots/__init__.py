"""The bots that ship with tourney, installed as `tourney_bots` and found through entry points as any lab's are.

Read `hunter.py` first: it is a whole bot in one file.

- `hunter` and `advanced`: the scripted opponents of the FALCONBot paper.
- `falcon`: learns to fight while it plays.
- `ice`: learns tactics from a teacher, and judges.
- `mirror`: copies the players who watch it.
- `understudy`: moves as recorded people did.
- `stand_in`: the synthetic judge that fills a person's seat in a rehearsal.

Each bot has its own aiming and goals, since each follows a different method. A bot's `lab` folder holds its training
commands, and the bot never imports it.
"""
