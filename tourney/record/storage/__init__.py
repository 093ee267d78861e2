"""How a tournament file is stored.

Start with `schema`, which has the tables of each version. `blobs` compresses maps, tracks and learned states, and
`disk` replaces a file so that it is whole at every moment.
"""
