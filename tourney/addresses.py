"""Where our servers listen unless the user asks for more."""

LOOPBACK = "127.0.0.1"
