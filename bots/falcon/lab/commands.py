"""`tourney falcon`"""

from cyclopts import App

app = App(name="falcon")
