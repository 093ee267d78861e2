"""Vote logs: CSV files with a row for each tag, as published from BotPrize 2014. The mod's own XML is not read.

Start with `rows`, which reads one. `rounds` finds which rows are of one round, `table` makes them ready for scoring,
and `merge` adds them to a tournament file.
"""
