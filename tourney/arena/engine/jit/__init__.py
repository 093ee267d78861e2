"""How the engine is compiled. This is the only package that may use numba's internals.

Start with `compiling`, which has the `entry` and `inner` decorators. `subroutines` makes `inner` quick to compile,
`array_struct` passes many arrays as one argument, and `records` declares their rows.
"""
