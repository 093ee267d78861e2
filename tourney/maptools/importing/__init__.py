"""Builds a playable map from the navmesh and navigation points of a real one. Start with `build`.

1. `navmesh` and `csv_points` read the files into a `source`.
2. `geometry` makes the floors, and guesses walls and ceilings.
3. `placement` sets down starts, items, pads and lifts, with `item_guesses`, `standing_room`, `jump_pads` and `lifts`.
4. `graph` links them.
5. `naming` keeps the real ids.
6. `notes` tells the user what was guessed.
"""
