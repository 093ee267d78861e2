"""Makes videos of recorded play, by drawing the replay frame by frame in a headless browser. Read `scenes` first.

`scenes` says what a video of a round shows, and `study_clips` does so for a study's blind clips. `browser` draws a
scene, and `mp4` encodes it. Those two need the extra `video`.
"""
