"""Turns judges' tags into results, and holds the programs that judge. It knows no game and reads no file.

To follow a vote, read these in order:

- `votes`: what a tag is, and `pick_votes`, the rule for which tags are votes.
- `vote_table`: `VoteTable.humanness` and `VoteTable.accuracy`, which sum the votes.
- `standings`: the results that are printed and saved.

`tourney.record.tally` feeds them a tournament's tags, both during play and when its file is scored.

The rest:

- `stats`: intervals, verdicts and ratings.
- `names`: when two names are one person's.
- `playlog` and `sightings`: what one player saw of another.
- `neural_gas` and `conduct`: two judges that bots can use, which work from those.
- `movement`: a test of whether a player moves as people do.
- `fights`: one view of play in any game, and a test of whether a player aims as people do.
"""
