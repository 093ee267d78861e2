"""BotPrize-style tournaments for GameBots2004 bots."""
