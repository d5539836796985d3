"""The card that puts a rule's question to the GM."""

from functools import partial

from core.model.encounter import Prompt
from core.play.engine import suggested_answers
from core.views.offers.offer import offer_of
from core.views.questions import Answer, Question, next_question
from gui.kit.menus import below
from gui.kit.notice import Notice, Reply
from gui.play.actions.runner import ActionRunner
from gui.session.document import Document


class PromptCard(Notice):
    """Shows the next question. Prompts are part of the encounter, so undo brings one back."""

    def __init__(self, document: Document, runner: ActionRunner) -> None:
        super().__init__(self._dismiss)
        self.setObjectName("question")
        self._document = document
        self._runner = runner
        self._question: Question | None = None
        self._apart: tuple[Prompt, ...] = ()  # those of a group, which the GM would answer one by one
        document.changed.connect(self._refresh)

    def accept(self) -> None:
        """Give the question its suggested answer."""
        if question := self._question:
            self._give(next(iter(question.answers), question.dismissal))

    def accept_all(self) -> None:
        """Give every open prompt its suggested answer, as one undo step."""
        label = "Take the suggestions"
        if answers := self._document.run_operation(
            label, partial(suggested_answers, self._document.encounter)
        ):
            self._document.do(*answers, label=label)

    def _dismiss(self) -> None:
        if self._question:
            self._give(self._question.dismissal)

    def _give(self, answer: Answer) -> None:
        if answer.roll and (offer := offer_of(self._document.encounter, answer.roll)).asks_dice:
            self._runner.ask_for_dice(offer, below(self))  # the roll withdraws the prompt
        else:
            self._document.do(*answer.actions, label=answer.label)

    def _ask_singly(self) -> None:
        self._apart = self._question.prompts if self._question else ()
        self._refresh()

    def _refresh(self) -> None:
        encounter = self._document.encounter
        self._apart = tuple(prompt for prompt in self._apart if prompt in encounter.prompts)
        question = next_question(encounter)
        if question and question.prompts[0] in self._apart:
            question = next_question(encounter, singly=True)
        self._question = question
        if question is None:
            self.hide()
            return
        replies: list[Reply] = [(answer.label, partial(self._give, answer)) for answer in question.answers]
        if len(question.prompts) > 1:
            replies.append(("Ask for each", self._ask_singly))
        if len(encounter.prompts) > len(question.prompts):
            replies.append((f"First choice for all {len(encounter.prompts)} questions", self.accept_all))
        hint = "Passing time takes the first choice." if question.pressing else ""
        self.show_message(question.text, (), replies, hint=hint)
        for widget in self.replies:  # the same answer may be given to one prompt after another
            widget.meaning = widget.text()
