"""The verbs that every game has."""

from core.play.verbs import altering, belongings, catching, cells, custody, roster, scene, states
from core.play.verbs.binding import Binding
from core.play.verbs.releasing import Releasing

COMMON_VERBS = (
    *custody.VERBS,
    *belongings.VERBS,
    *Binding().verbs(),
    *Releasing().verbs(),
    *altering.VERBS,
    *cells.VERBS,
    *catching.VERBS,
    *states.VERBS,
    *roster.VERBS,
    *scene.VERBS,
)
