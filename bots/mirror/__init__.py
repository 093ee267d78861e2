"""After Polceanu's MirrorBot, which won the 2012 BotPrize. docs/mirror.md says what is his and what is ours."""
