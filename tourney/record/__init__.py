"""The tournament file, exports and imports."""
