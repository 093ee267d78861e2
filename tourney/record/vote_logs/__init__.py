"""BotPrize's own vote logs."""
