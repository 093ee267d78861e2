"""The sections of a report, in the order that `tourney.report.build` gives them.

Each module has `add_` functions that put tables, figures and text into the document. Start with `humanness`. `findings`
and `cautions` only return sentences.
"""
