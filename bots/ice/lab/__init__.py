"""Teaching and training ICE-CIG2011."""
