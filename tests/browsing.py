"""A judge's page in a real browser."""

from evenings import PATIENCE

PHONE, LAPTOP = {"width": 320, "height": 640}, {"width": 1366, "height": 768}


class Tab:
    """`problems` are the page's uncaught errors, and `questions` the kinds of dialog that it has put up."""

    def __init__(self, context, link):
        self.page = page = context.new_page()
        self.problems, self.questions = [], []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.problems.append(error))
        page.on("dialog", lambda dialog: (self.questions.append(dialog.type), dialog.accept()))
        page.goto(link)

    def join(self, name):
        self.page.fill("#name", name)
        self.page.press("#name", "End")  # `fill` presses no key, and the door looks for a keyboard
        self.page.check("#agrees")
        self.page.click("#join")
        self.page.wait_for_selector("[data-phase=lobby]")

    def sees(self, text, within="body"):
        self.page.locator(within).get_by_text(text).locator("visible=true").first.wait_for()

    def state_is(self, alias, state):
        """Of the vote or card on that alias."""
        self.page.wait_for_selector(f"div[data-alias={alias}] [data-state={state}]")

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
