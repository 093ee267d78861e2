"""The results as a page, with its tables and figures."""
