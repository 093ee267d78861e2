"""An evening with judges: the lobby, the rounds, the cards and the reveal."""
