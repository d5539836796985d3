"""How restraints pose a body, and where its places then lie."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct, structs
from PySide6.QtCore import QRectF
from PySide6.QtGui import QTransform

from core.model.restraints import TETHER
from core.views.diagram.figure import Mark
from gui.diagram import bodies
from gui.diagram.geometry import DOWN, Vector, around, between, frame, unit

JOINING = ("link", "hogtie")  # looks that run from the wrists to the ankles
POST_HEIGHT = 84
LimbPose = Literal[
    "raised", "crossed", "stocks", "hogtie", "tight", "bar", "near", "loose", "twisted", "rest"
]
# Where marks disagree about a pair of limbs, the pose listed first wins.
_PRECEDENCE: tuple[LimbPose, ...] = get_args(LimbPose)
_STYLE_POSES: Mapping[str, LimbPose] = {"tight": "tight", "loose": "loose", "bar": "bar"}
_LASHINGS = ("rope", "chain", "coils", "bands")  # looks that draw two limbs together, with no links between
_FALLBACK_POSES = {"raised": "rest", "crossed": "tight", "stocks": "bar", "hogtie": "tight"}
_SLACK = {"near": 3.0, "loose": 30.0}
_LAYER_STEP = {"hands": -15, "feet": -16, "body": 22, "neck": 8, TETHER: 7}


class Grip(Struct, frozen=True):
    """A cross-section of a limb or the trunk, round which a band can go."""

    centre: Vector
    along: Vector
    radius: float

    @property
    def frame(self) -> QTransform:
        return frame(self.centre, self.along)

    def at(self, across: float, along: float = 0) -> Vector:
        """The point at an offset across and along the limb."""
        return self.centre + complex(along, -across) * self.along

    def edge(self, towards: Vector, margin: float = 0) -> Vector:
        """The side of the limb that faces a point."""
        reach = self.radius + margin
        return min(self.at(-reach), self.at(reach), key=lambda side: abs(side - towards))


class Site(Struct, frozen=True):
    """A place on a posed body: a grip on each limb of a pair, or else just one."""

    place: str
    grips: tuple[Grip, ...]
    step: float  # from one layer of restraints to the next, along the limb
    slack: float = 0

    @property
    def centre(self) -> Vector:
        return between(self.grips[0].centre, self.grips[-1].centre)

    @property
    def sag(self) -> Vector:
        """How far a line between the grips hangs. One that runs up and down bellies out to the side."""
        aside = unit(self.grips[-1].centre - self.grips[0].centre) * 1j
        return self.slack * (aside if aside.imag >= 0 else -aside)

    def layered(self, depth: int) -> "Site":
        """The site moved along the limb, clear of the `depth` restraints that came first."""
        grips = (structs.replace(grip, centre=grip.at(0, self.step * min(depth, 3))) for grip in self.grips)
        return structs.replace(self, grips=tuple(grips))


class Pose(Struct, frozen=True):
    """A kind of body, and how its arms and legs are held."""

    body: str
    arms: LimbPose = "rest"
    legs: LimbPose = "rest"
    carried: Literal["", "lifted", "behind"] = ""  # where bound hands are, if they do not hang in front

    @property
    def anatomy(self) -> bodies.Anatomy:
        return bodies.load(self.body)

    @property
    def lifted(self) -> bool:
        """Whether the hands are held up before the chest, as only some bodies can hold them."""
        return self.carried == "lifted" and "lifted-tight" in self.anatomy.arms.poses

    def limbs(self, place: str) -> list[list[Vector]]:
        """The joints of each limb at `hands` or `feet`."""
        limbs, name = (self.anatomy.arms, self.arms) if place == "hands" else (self.anatomy.legs, self.legs)
        names = [name, _FALLBACK_POSES.get(name, name)]
        if place == "hands":
            names = [f"{self.carried}-{name}" for name in names] + names
        stored = next(limbs.poses[name] for name in names if name in limbs.poses)
        chains = [[complex(*joint) for joint in chain] for chain in stored]
        if limbs.bones and len(chains) == 1:
            chains.insert(0, [-joint.conjugate() for joint in chains[0]])
        return chains


def pose_for(body: str, marks: Sequence[Mark], *, lying: bool = False) -> Pose:
    """The pose that these restraints put a body in. A pillory holds up one who would be lying."""
    if lying and not any(mark.look == "pillory" for mark in marks):
        body = f"{body}-lying"
    arms, legs = _limb_pose("hands", marks), _limb_pose("feet", marks)
    if arms in ("raised", "crossed", "twisted", "rest"):
        return Pose(body, arms, legs)
    if any(mark.behind and (mark.at == "hands" or mark.look in JOINING) for mark in marks):
        return Pose(body, arms, legs, "behind")
    # At the hips, bound wrists would pass for a belt. They go there only if something holds them down.
    held_down = any(mark.at == "body" or mark.look in JOINING for mark in marks)
    return Pose(body, arms, legs, "" if held_down else "lifted")


def _limb_pose(place: str, marks: Sequence[Mark]) -> LimbPose:
    asked: list[LimbPose] = ["rest", *(_asked_of(place, mark) for mark in marks)]
    return min(asked, key=_PRECEDENCE.index)


def _asked_of(place: str, mark: Mark) -> LimbPose:
    """The pose that a mark asks of the limbs at `place`."""
    match mark.look, mark.at, place:
        case "hogtie", "body" | "hands" | "feet", _:
            return "hogtie"
        case "pillory", "neck", "hands":
            return "raised"
        case "straitjacket", "body" | "hands", "hands":
            return "crossed"
        case ("contortion", "body" | "hands", "hands") | ("contortion", "feet", "feet"):
            return "near" if mark.behind else "twisted"
        case _ if mark.at != place:
            return "rest"
        case "stocks" | "pillory", _, _:
            return "stocks"
    return _STYLE_POSES.get(mark.style, "tight" if mark.look in _LASHINGS else "near")


@lru_cache(maxsize=512)
def site_of(pose: Pose, place: str) -> Site:
    """Where a place lies on a posed body."""
    step = _LAYER_STEP.get(place, -4)
    if place in ("hands", "feet"):
        limbs, name = (pose.anatomy.arms, pose.arms) if place == "hands" else (pose.anatomy.legs, pose.legs)
        chains = pose.limbs(place)
        grips = (
            _limb_grip(chains[limb], position, radius, jointed=bool(limbs.bones))
            for (limb, position), radius in zip(limbs.grips, limbs.girth, strict=True)
        )
        return Site(
            place, tuple(grips), -step if place == "hands" and pose.lifted else step, _SLACK.get(name, 0)
        )
    grip = anchored_grip(pose, place)
    if place == "body" and not pose.anatomy.profile:
        # Seen from the front, a band round the chest takes in the upper arms too.
        shoulder, elbow = pose.limbs("hands")[0][:2]
        reach = abs(between(shoulder, elbow, 0.6).real) + pose.anatomy.arms.joints[1] + 1
        grip = structs.replace(grip, radius=max(grip.radius, reach))
    return Site(place, (grip,), step)


def anchored_grip(pose: Pose, place: str) -> Grip:
    """The grip at a place that no pose moves. At `body` it is round the trunk alone."""
    anchor = pose.anatomy.anchors[place]
    return Grip(complex(*anchor.at), unit(complex(*anchor.along)), anchor.radius)


def _limb_grip(joints: Sequence[Vector], position: float, radius: float, *, jointed: bool) -> Grip:
    index = int(position)
    along = unit(joints[index + 1] - joints[index if jointed else index - 1])
    upright = along if (along / DOWN).real >= 0 else -along
    return Grip(between(joints[index], joints[index + 1], position - index), upright, radius)


def spots_of(pose: Pose, place: str) -> list[QRectF]:
    """The areas of the picture that stand for a place, from the body's left to its right."""
    anatomy = pose.anatomy
    if place == TETHER:
        return [around(complex(anatomy.post, anatomy.ground - POST_HEIGHT + 20), 28, 44)]
    return [anatomy.turn.mapRect(spot) for spot in _spots_on_body(pose, place)]


def _spots_on_body(pose: Pose, place: str) -> list[QRectF]:
    if place == "body" and pose.lifted:  # the hands are in front of the chest
        place = "belly"
    if place in pose.anatomy.anchors:
        return [QRectF(*spot) for spot in pose.anatomy.anchors[place].spots]
    first, second = (
        around(grip.centre, 2 * grip.radius + 20, 2 * grip.radius + 20) for grip in site_of(pose, place).grips
    )
    return [first.united(second)] if first.intersects(second) else sorted((first, second), key=QRectF.left)
