"""The arena as the stock GameBots2004 mod behaves, quirks and all, so that clients can be tried without UT2004."""
