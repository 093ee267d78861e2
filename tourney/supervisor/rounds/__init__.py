"""One round, on whichever server it is played. Read `phase` first, and then `round`, which owns all the rest.

`plan` is what is settled beforehand, and `joining` who may join when. `referee` turns the server's journal into facts.
`recorder` writes them, `absences` adds the times when a person was away, and `progress` is what a display is shown.
`elsewhere` is how a round that another process has played comes in.

A tag becomes a vote in three steps:

1. `Referee.facts` makes a `Tag` of a Link Gun hit. On a UT2004 server, `Round.cast_ballot` makes one of a ballot.
2. `Recorder.add` writes every tag to the file, and passes it to the `Tally` of `tourney.record.tally`.
3. The tally applies the rules of `judging.votes`, which say which of a judge's tags on a player is the vote.
"""
