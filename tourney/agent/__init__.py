"""What a bot is written against."""
