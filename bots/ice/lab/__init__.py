"""The `tourney ice` commands, which teach, train and test ICE-CIG2011. Read `lesson.py` first.

- `teach` plays a `lesson`, in which one of the `teachers` picks the bot's tactics, and writes a `tactic_log`. A person
  teaches at the `teaching_screen`.
- `train` evolves the tactic networks from such logs (`training`) and the weapon network from games (`weapon_trials`).
  Both use NEAT, in `evolution`.
- `experiment` plays the paper's tournament, and prints the results beside its `paper_tables`.
"""
