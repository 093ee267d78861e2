"""Where the understudy goes."""
