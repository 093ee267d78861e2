"""Synthetic participants, who make the requests that a study's page makes."""

from tests.support.web.http_pages import opened
from tourney.web.study.serving import open_study


def served(path, purpose="participants", on_note=lambda note: None):
    return opened(lambda stack: stack.enter_context(open_study(path, on_note)).routes[purpose])


def consent_of(given_id, state, **changes):
    parameters = {"STUDY_ID": "study-1", "SESSION_ID": f"session-of-{given_id}"}
    return {"id": given_id, "parameters": parameters, "device": "computer", "design": state.get("design", 1)} | changes


def answers_to(state):
    return {"answers": {each["name"]: (each["choices"] or ["typed"])[0] for each in state["questions"]}}


def vote_on(state, seconds, **changes):
    """It passes attention checks. `seconds` is the length of a clip."""
    says, sure = state["asksFor"] or (state["judged"] % 2 == 0, 3)
    watched = {"watchedSeconds": seconds * (1 + (state["step"] == "pair")), "responseSeconds": 1.5, "frameRate": 60}
    return {"ticket": state["ticket"], "saysHuman": says, "confidence": sure, "reason": ""} | watched | changes


class ParticipantClient:
    """Opens the page. `heard` is everything that the server has said to it."""

    def __init__(self, client, given_id):
        self.client, self.id, self.heard = client, given_id, []
        self.state = self.ask("viewer")

    def ask(self, path, body=None):
        self.heard.append(self.client.ask(path, body, self.id))
        return self.heard[-1]

    def agree(self, **changes):
        self.state = self.ask("viewer", consent_of(self.id, self.state, **changes))
        return self

    def begin(self):
        self.state = self.ask("answers", answers_to(self.agree().state))
        return self

    def vote(self, **changes):
        self.client.wait(10)
        self.state = self.ask("votes", vote_on(self.state, 5, **changes))
        return self

    def finish(self, **changes):
        while self.state["step"] != "finished":
            self.vote(**changes)
        return self
