"""Vote logs: the CSV files in which the BotPrize mod for UT2004 records each tag.

Start with `rows`, which reads one. `rounds` finds which rows are of one round, `table` makes them ready for scoring,
and `merge` adds them to a tournament file.
"""
