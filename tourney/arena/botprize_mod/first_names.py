"""The aliases that players are given. There are more than a full server has players and spectators."""

_NAMES = """
    Abel Agnes Alma Amos Anton Astrid Basil Beatrix Boris Bruna Carla Casper Cecil Clara Cyrus Dalia Dario Delia Dmitri
    Doris Edgar Edith Elias Elsa Emil Fabian Farah Felix Fiona Freya Gemma Gideon Greta Gustav Hanna Hector Helga Hugo
    Idris Imogen Ingrid Irene Ivan Jasper Joana Jonas Judith Kamal Karin Kenji Kirsten Lars Leila Linus Lotte Lucia
    Magnus Marta Milan Mirela Nadia Nestor Nils Noemi Odile Olaf Olga Oscar Pablo Paula Petra Pierre Quentin Rafael
    Renata Rosa Rufus Sabine Selma Silas Soren Tamara Tariq Thea Tobias Ulla Umberto Ursula Vera Viktor Vilma Walter
    Wanda Xavier Xenia Yara Yusuf Zelda Zoltan Zora
"""
FIRST_NAMES = tuple(_NAMES.split())
