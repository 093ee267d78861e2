"""Builds, from a UT2004 server's connections, the journal that our arena would have kept. Read `builder` first.

The control connection reports poses, but no hits or deaths. A `stream_reader` takes those from each bot's or
observer's connection, and `deduplicate` makes one event of several reports.
"""
