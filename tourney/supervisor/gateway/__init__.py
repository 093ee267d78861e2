"""What stands between a bot and the server."""
