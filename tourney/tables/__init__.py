"""Tournaments as tables, for `tourney export` and for the DataFrames of `tourney.load`.

`rows` makes one file's rows, `files` joins those of several, and `dictionary` says what each column means.
`study_dictionary` does that for a study's tables.
"""
