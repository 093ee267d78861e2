"""The tournament file: one SQLite database of facts, from which all scores are derived.

Start with `facts`, which lists what is recorded, then `writer` and `fact_reader`. `reader` adds the results, for users'
programs.

- Scoring: `tally` adds facts up, `absences` rules out tags on people who were away, and `analysis` pools files.
- Changing a file: `appending` adds rows, `editing` makes any other change, and `storage` has the format.
- Made from a file: `export` (CSV), `clips` and `hide_judging_gun` (for viewers), and `known_players`, `sightings`
  and `judges` (for bots that judge). `program_names` tells a library which commands are one bot.
- `study` has the files of a study, in which remote participants judge clips.
- Other inputs: `vote_logs` and `movement`. `privacy` takes people out of files.
"""
