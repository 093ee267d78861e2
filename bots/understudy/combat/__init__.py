"""What the understudy does about an opponent. These decisions are scripted.

Read `encounter.py` first. `awareness` delays what the bot sees, and `weapons` and `fight_movement` act on it.
"""
