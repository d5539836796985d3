"""The card that puts a rule's question to the GM."""

from functools import partial

from core.model.action import Action
from core.model.names import spelled
from core.play.engine import suggested_answers
from core.views.offers.offer import Offer, offer_of
from gui.kit.menus import below
from gui.kit.notice import Notice
from gui.session.document import Document


class PromptCard(Notice):
    """Shows the first open prompt. Prompts are part of the encounter, so undo brings one back."""

    def __init__(self, document: Document) -> None:
        super().__init__(partial(self.answer, 0))
        self._document = document
        document.changed.connect(self._refresh)

    def answer(self, choice: int = 1) -> None:
        """Answer the first prompt. Choices count from 1, which is the suggested one, and 0 dismisses it."""
        if not self._document.encounter.prompts:
            return
        if offer := self._roll_wanted(choice):
            from gui.play.actions.dice_popup import DicePopup

            DicePopup(self._document, offer, self.window()).pop_up(below(self))
        else:
            self._document.do(Action(verb="answer", args={"choice": choice}))

    def _roll_wanted(self, choice: int) -> Offer | None:
        """The sentry's roll that this choice stands for, if the table makes it. It withdraws the prompt."""
        encounter = self._document.encounter
        for _, action in encounter.prompts[0].choices[choice - 1 : choice] if choice else ():
            if action.verb == "notice" and (offer := offer_of(encounter, action)).asks_dice:
                return offer
        return None

    def accept_all(self) -> None:
        """Give every open prompt its suggested answer, as one undo step."""
        label = "Take the suggestions"
        if answers := self._document.run_operation(
            label, partial(suggested_answers, self._document.encounter)
        ):
            self._document.do(*answers, label=label)

    def _refresh(self) -> None:
        encounter = self._document.encounter
        if not encounter.prompts:
            self.hide()
            return
        prompt, waiting = encounter.prompts[0], len(encounter.prompts) - 1
        replies = [(text, partial(self.answer, n)) for n, (text, _) in enumerate(prompt.choices, 1)]
        rest = [(f"Accept this and {waiting} more", self.accept_all)] if waiting else []
        self.show_message(spelled(encounter, prompt.text), (), [*replies, *rest])
        for widget in self.replies:  # the same answer may be given to one prompt after another
            widget.meaning = widget.text()
