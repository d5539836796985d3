"""The kinds of thing that a rule may need someone to be able to do."""

from typing import Literal

Task = Literal[
    "anything",  # even to struggle with their own bonds
    "move",  # to use their body on something else, as in a blow
    "handle",  # to work on someone else with their hands
    "cut",  # with a knife, which bound hands can hold unless the game says otherwise
    "guard",  # to keep someone within reach, or in a hold
    "search",
    "reach-lock",  # one that they wear themselves
    "see",
    "speak",
]
