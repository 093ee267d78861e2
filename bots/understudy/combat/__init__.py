"""What the understudy does about an opponent. It is all scripted, since the recordings have no fights.

Read `encounter.py` first. `awareness` delays what the bot sees, and `aim`, `weapons` and `fight_movement` act on it.
"""
