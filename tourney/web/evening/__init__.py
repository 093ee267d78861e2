"""Serves the pages of an evening with human judges, from the lobby to the reveal. Read `evening` first, then `state`.

`evening` runs the lobby, rounds, breaks and reveal in turn. It steers each round through
`tourney.supervisor.people.RoundControls`.

- What changes the `state`: `requests` from the pages, `entries` for their votes and cards, and `organiser_commands`.
- What is drawn from it: the judges' `pages`, and `presence`, which says who is at the controls.
- What it holds: the `judges` and their seats, the check of a browser's `equipment`, the `practice` room, and
  `saved_entries`, the votes and cards so far. `resume` restores it from a file, and `reveal` says who was who.
- `connections` carries the messages between the browsers and the arena.
"""
