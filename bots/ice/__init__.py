"""`ice` is ICE-CIG2011, which learns its tactics from a teacher and judges its opponents. Read `bot.py` first.

It follows Thawonmas, Murakami and Sato (2011), "Believable Judge Bot That Learns to Select Tactics and Judge
Opponents". Numbers of sections and tables in this package are that paper's.

- In battle: `features` describe the situation, the networks of `model` pick one of the `tactics`, `manoeuvres` carry it
  out, and `weapons` picks the weapon.
- Alone: `collection`.
- Voting: `judge`.
- The two earlier bots of the paper's experiment: `earlier`, with one more tactic in `hiding`.
"""
