"""A judge's page in a real browser."""

import math

from tests.support.waiting import wait_until
from tests.support.web.evenings import PATIENCE, aim, turn

PHONE, LAPTOP = {"width": 320, "height": 640}, {"width": 1366, "height": 768}


class Tab:
    """An evening's page. `problems` are its uncaught errors, and `questions` the kinds of dialog that it has put up."""

    def __init__(self, context, link):
        self.page = page = context.new_page()
        self.problems, self.questions = [], []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.problems.append(error))
        page.on("dialog", lambda dialog: (self.questions.append(dialog.type), dialog.accept()))
        page.goto(link)

    def join(self, name):
        self.page.fill("#name", name)
        self.page.press("#name", "End")  # `fill` presses no key, and the equipment check looks for a keyboard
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


class Judge(Tab):
    """Plays in the arena, with nothing but the page's own keys and buttons."""

    def __init__(self, browser, link, name, **options):
        context, self.requests = (
            browser.new_context(viewport={"width": 640, "height": 400}, device_scale_factor=0.25, **options),
            [],
        )
        context.on("request", lambda request: self.requests.append(request.url))
        super().__init__(context, link)
        self.page.on("console", lambda line: line.type == "error" and self.problems.append(line.text))
        self.join(name)

    def probe(self):
        return self.page.evaluate("document.querySelector('.game')?.probe()")

    def until(self, condition, act=lambda seen: None):
        """Does `act` again and again, until the `condition` holds. Each is given what the page knows of the game."""
        seen = None

        def holds():
            nonlocal seen
            if not ((seen := self.probe()) and seen["you"]):
                return False
            if condition(seen):
                return True
            act(seen)
            return False

        try:
            wait_until(holds, PATIENCE)
        except AssertionError as error:
            error.add_note(f"Last seen: {seen}. Problems: {self.problems}")
            raise
        return seen

    def take_the_mouse(self):
        self.until(lambda seen: seen["locked"], lambda _: self.page.click(".game", position={"x": 5, "y": 300}))

    def mouse(self, event, **details):
        self.page.evaluate("([type, init]) => document.dispatchEvent(new MouseEvent(type, init))", [event, details])

    def face(self, seen, alias):
        """True once it does."""
        you, other = seen["you"], next((player for player in seen["players"] if player["alias"] == alias), None)
        if other is None:
            return False
        yaw, pitch = aim(you, (other["x"], other["y"], other["z"]))
        across, up = turn(you["yaw"], yaw), pitch - you["pitch"]
        self.mouse("mousemove", movementX=across / seen["turnPerCount"], movementY=-up / seen["turnPerCount"])
        return math.hypot(across, up) < 40

    def fire_at(self, alias, key, button, until):
        self.until(lambda seen: seen["you"]["weapon"] == key, lambda _: self.page.keyboard.press(f"Digit{key}"))
        self.until(until, lambda seen: self.mouse("mousedown" if self.face(seen, alias) else "mouseup", button=button))
        self.mouse("mouseup", button=button)

    def tag(self, alias, said):
        self.fire_at(alias, 5, 2 * (said == "human"), lambda _: self.standing().get(alias) == said)

    def practise(self):
        self.sees("Before your first round")
        self.page.click("#practise")
        self.sees("press Q for the judging gun")
        self.take_the_mouse()

        def fire(seen):
            if seen["you"]["weapon"] != 5 and not seen["you"]["next_weapon"]:
                self.page.keyboard.press("KeyQ")
            for player in seen["players"][:1]:  # a runner has to be led
                distance = math.hypot(player["x"] - seen["you"]["x"], player["y"] - seen["you"]["y"])
                flight = (math.sqrt(1000**2 + 6000 * distance) - 1000) / 3000
                player["x"], player["y"] = player["x"] + player["vx"] * flight, player["y"] + player["vy"] * flight
                self.face(seen, player["alias"])
            button = 2 * ("bot" in self.standing().values())
            for event in ("mousedown", "mouseup") * bool(seen["players"]):
                self.mouse(event, button=button)

        self.until(lambda _: self.page.locator("#guide .done").count() == 3, fire)
        self.sees("That is all")
        self.page.evaluate("document.exitPointerLock()")
        self.page.click("#leave")

    def standing(self):
        """The tags that the HUD lists."""
        cells = self.page.locator(".hud-tags li > *").all_text_contents()
        return dict(zip(cells[::2], cells[1::2], strict=True))
