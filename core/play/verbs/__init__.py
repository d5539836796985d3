"""The verbs that every game has."""

from core.play.verbs import (
    altering,
    belongings,
    catching,
    cells,
    custody,
    questioning,
    roster,
    routines,
    scene,
    states,
)
from core.play.verbs.binding import Binding
from core.play.verbs.checking import Checking
from core.play.verbs.releasing import Releasing

COMMON_VERBS = (
    *custody.VERBS,
    *belongings.VERBS,
    *Binding().verbs(),
    *Releasing().verbs(),
    *routines.VERBS,
    *altering.VERBS,
    *cells.VERBS,
    *catching.VERBS,
    *states.VERBS,
    *questioning.VERBS,
    Checking().verb(),
    *roster.VERBS,
    *scene.VERBS,
)
