"""Estimates, intervals and verdicts from a table of votes.

Start with `panel.assess`, which gives the records of `results`. A panel is a set of judges whose votes are scored
together. A showing is the play that several of them saw: one player in one round, or one clip.

- `cells`, `variance`, `adjusted_humanness`, `vote_model` and `intervals` lead from votes to an interval for humanness.
- `likeness`, `shared_variance`, `total_variance`, `all_pairs` and `contrasts` lead on to the differences between bots.
- `detection` and `agreement` score the judges, `skill` rates the fighting, and `score_2014` is BotPrize 2014's score.
- `planning` sizes a tournament and `study_planning` a study of clips, both with `power`.
- `method_text` puts the methods into words.
"""
