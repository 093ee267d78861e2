"""`tourney study`"""

from cyclopts import App

app = App(name="study", help="Have participants from a panel judge clips over the internet.")
