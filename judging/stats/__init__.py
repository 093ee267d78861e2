"""Estimates, intervals and verdicts from a table of votes.

Start with `panel.assess`, which gives the records of `results`. A panel is a set of judges whose votes are scored
together. A showing is the play that several of them saw: one player in one round, or one clip.

- `cells`, `variance`, `adjusted_humanness` and `intervals` are the steps from votes to an interval for humanness.
- `detection` scores the judges, `skill` rates the fighting, and `score_2014` is the score of BotPrize 2014.
- `planning` says how many judges and rounds a precision needs, and `method_text` puts the methods into words.
"""
