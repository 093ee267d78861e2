"""Takes people out of files.

Start with `forget`, which deletes one person. `pseudonyms` replaces names in tables and free text, and `fitted_models`
finds the models that must be fitted again without the person.
"""
