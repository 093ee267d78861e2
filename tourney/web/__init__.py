"""What people open in a browser. Read `server` first: it serves any set of routes behind a secret link. It takes
its `connections` from browsers or from a proxy, and `clients` says who each request is from.

`evening` is the server's side of live judging, `replay` that of recorded rounds, and `study` that of judging clips.
They share `links` (links that survive a restart), `static_files`, `map_json` and `names`.
`video` makes MP4 files of a replay.

`static/` has the pages. They are plain JavaScript modules, with no build step:

- `evening/` is the page of judges and spectators. Start at `main.js`, which shows one of `views/` at a time.
- `game/` is a round being played. Start at `game.js`. `input/` has the keyboard and mouse, `net/` the exchange with
  the arena, and `prediction/` a JavaScript copy of the engine, which moves the player's own character at once.
- `render/` draws for both the game and the replay, and knows no rules. Start at `renderer.js`. It has `level/`,
  `players/`, `effects/` and `audio/`.
- `replay/` has `replay.js` for watching a round, and `video.js` for a video's frames. Both use `player.js`.
- `study/` is the page for judging clips. Start at `judge.js`.
- `vendor/` is three.js, unchanged.
- The loose files serve every page: `dom.js`, `storage.js`, and `outbox.js`, which keeps a vote until it is saved.
"""
