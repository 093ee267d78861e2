"""Vote logs, which list every tag: the BotPrize mod's XML files, and CSV files as published from BotPrize 2014.

Start with `reading`. `rows` checks the tags of either form, `mod_xml` reads one of the mod's files, and `mod_files`
joins them. `rounds` finds which rows are of one round, `table` makes them ready for scoring, and `merge` adds them to a
tournament file. For rounds that tourney runs on the mod, `join_names` gives the names that the log will have,
`live_log` reads it during play, and `mod_rounds` helps `merge` afterwards.
"""
