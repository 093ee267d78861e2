"""`tourney ice`"""

from cyclopts import App

app = App(name="ice")
