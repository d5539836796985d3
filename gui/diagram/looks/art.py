"""What the drawing of one restraint works with."""

from core.views.diagram.figure import Mark
from gui.diagram.geometry import Vector
from gui.diagram.palette import Material, Palette
from gui.diagram.posing import Pose, Site, site_of
from gui.diagram.sketch import Sketch


class Art:
    """One restraint being drawn: where it sits, what it is made of, and the two sketches to draw in."""

    def __init__(self, mark: Mark, pose: Pose, depth: int, palette: Palette, usual_material: str) -> None:
        self.mark = mark
        self.pose = pose
        self.depth = depth  # how many restraints lie under this one at its place
        self.palette = palette
        self.site: Site = site_of(pose, mark.at).layered(depth)
        self.material: Material = palette.material(mark.material or usual_material)
        self.under = Sketch(pose.anatomy.turn)  # behind the body
        self.over = Sketch(pose.anatomy.turn)
        # Where wear shows, and where a label points if not at the place itself.
        self.weak_points: list[Vector] = [grip.centre for grip in self.site.grips]
        self.target: Vector | None = None
