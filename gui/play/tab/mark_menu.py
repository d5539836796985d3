"""The menu that marks or clears a state on the selected characters."""

from collections.abc import Callable, Container, Iterable
from functools import partial

from PySide6.QtWidgets import QMenu

from core.model.action import Action, Args, amended
from core.model.encounter import DEAD, GONE, Character
from core.model.marks import own_mark
from core.model.values import EMPTY
from core.play.verbs.roster import STAT
from core.rules.fields import Field
from core.rules.game import game_of
from core.rules.ruleset import round_length, rules_of
from gui.kit.menus import add_item, add_submenu
from gui.play.actions.runner import ActionRunner
from gui.session.document import Document
from gui.session.selection import Selection

_ROUNDS = (1, 2, 3, 10)
_MOST_OWN_MARKS = 6  # of those that others have


def naming(word: str) -> Args:
    """The arguments by which `mark` and `clear` know a state, or one of the GM's own marks."""
    return {"label": mark.label} if (mark := own_mark(word)) else {"state": word}


class MarkMenu:
    """Offers the game's states and the GM's own marks, for good or for a time."""

    def __init__(self, document: Document, selection: Selection, runner: ActionRunner) -> None:
        self._document = document
        self._selection = selection
        self._runner = runner

    def fill(self, menu: QMenu) -> None:
        """Add the states to a menu. One that is marked is never tucked away, so that it can be cleared."""
        encounter = self._document.encounter
        game, marked = game_of(encounter), self._first.states
        in_use = dict.fromkeys(word for who in encounter.characters.values() for word in who.states)
        own = [*filter(own_mark, marked), *list(filter(own_mark, in_use))[:_MOST_OWN_MARKS]]
        aside = [word for word in game.markable if word in (DEAD, GONE) or game.state(word).secret]
        usual = (word for word in game.markable if word not in aside)
        self._add_states(menu, usual, self._add_toggle, in_view=marked)
        for key in game.tables.marks:
            if key in game.levels:
                add_submenu(menu, game.stats[key].title, partial(self._add_levels, game.stats[key]))
            else:
                add_item(menu, game.traits[key], self._toggle_trait, key, ticked=key in self._first.traits)
        menu.addSeparator()
        for word in dict.fromkeys((*aside, *own)):
            self._add_toggle(menu, word)
        form = self._selection.action_on_selected("mark")
        add_item(menu, "Your own mark…", self._runner.open_form, amended(form, label="", public=False))
        menu.addSeparator()
        for verb in game.verbs.values():
            if verb.group == "captor" and verb.logs_as == "state":  # a captor has no button for it
                action = self._selection.action_on_selected(verb.id)
                add_item(menu, verb.label, self._runner.run, action, more=verb.help)
        self._add_lengths(menu, {})
        add_item(menu, "For another time…", self._runner.open_form, form)
        add_submenu(menu, "In secret", self._add_secrets)

    @property
    def _first(self) -> Character:
        return self._selection.characters[0]

    def _add_states(
        self,
        menu: QMenu,
        words: Iterable[str],
        add: Callable[[QMenu, str], None],
        in_view: Container[str] = (),
    ) -> None:
        """Add the usual states, and a submenu of those that the game tucks away."""
        rules, tucked = rules_of(self._document.encounter), []
        for word in words:
            if rules.state(word).tucked and word not in in_view:
                tucked.append(word)
            else:
                add(menu, word)

        def fill(submenu: QMenu) -> None:
            for word in sorted(tucked, key=rules.markable.__getitem__):
                add(submenu, word)

        if tucked:
            add_submenu(menu, "Other conditions", fill)

    def _add_toggle(self, menu: QMenu, word: str) -> None:
        state, marked = rules_of(self._document.encounter).state(word), word in self._first.states
        action = (
            self._selection.action_on_selected("clear", **naming(word)) if marked else self._marking(word)
        )
        add_item(menu, state.label, self._runner.run, action, more=state.help, ticked=marked)

    def _add_levels(self, stat: Field, menu: QMenu) -> None:
        present = self._first.stats.get(stat.id, 0)
        for level in range(stat.least, stat.most + 1):
            action = self._selection.action_on_selected("set", **{STAT + stat.id: level or EMPTY})
            text = f"Level {level}" if level else "None"
            add_item(menu, text, self._runner.run, action, more=stat.help, ticked=level == present)

    def _toggle_trait(self, trait: str) -> None:
        """Give a trait to all who are selected, or take it from all if the first has it."""
        cast, added = self._document.encounter.characters, () if trait in self._first.traits else (trait,)
        targets: dict[tuple[str, ...], list[str]] = {}
        for key in self._selection.ids:
            others = (each for each in cast[key].traits if each != trait)
            targets.setdefault((*others, *added), []).append(key)
        actions = [
            Action(verb="set", targets=tuple(ids), args={"traits": new}) for new, ids in targets.items()
        ]
        self._document.do(*actions, label="Set traits" if actions[1:] else "")

    def _marking(self, word: str) -> Action:
        """The action that marks a state. If that is a hold, whoever is acting keeps it up."""
        action, acting = self._selection.action_on_selected("mark", **naming(word)), self._selection.acting
        if (mark := own_mark(word)) and mark.public:
            return amended(action, public=True)
        is_hold = rules_of(self._document.encounter).state(word).held
        return amended(action, by=acting) if acting and is_hold else action

    def _add_secrets(self, menu: QMenu) -> None:
        """A tick marks a state that the players do not see. Taking the tick off shows it to them."""
        rules, secrets = rules_of(self._document.encounter), self._first.secret_states

        def add(to: QMenu, word: str) -> None:
            is_on = word in self._first.states
            action = self._selection.action_on_selected("mark", state=word) if is_on else self._marking(word)
            action, state = amended(action, public=word in secrets), rules.state(word)
            add_item(to, state.label, self._runner.run, action, more=state.help, ticked=word in secrets)

        words = (word for word in (*rules.markable, *rules.levels) if not rules.state(word).secret)
        self._add_states(menu, words, add, in_view=(*self._first.states, *secrets))
        menu.addSeparator()
        self._add_lengths(menu, {"public": False})

    def _add_lengths(self, menu: QMenu, args: Args) -> None:
        for rounds in _ROUNDS:
            title = "For 1 round" if rounds == 1 else f"For {rounds} rounds"
            seconds = rounds * round_length(self._document.encounter)
            add_submenu(menu, title, partial(self._add_timed, {**args, "for": seconds}))

    def _add_timed(self, args: Args, menu: QMenu) -> None:
        markable = rules_of(self._document.encounter).markable

        def add(to: QMenu, word: str) -> None:
            add_item(to, markable[word], self._runner.run, amended(self._marking(word), **args))

        self._add_states(menu, (word for word in markable if word not in (DEAD, GONE)), add)
