import unittest

import gi

gi.require_version("Gtk", "4.0")
gi.require_version("DaliDynamics", "1.0")
from gi.repository import DaliDynamics, GLib, Graphene, Gtk


def run_until(condition):
    while not condition():
        GLib.MainContext.default().iteration(True)


class FromPython(unittest.TestCase):
    def setUp(self):
        self.world = DaliDynamics.World(loose=True, gravity_y=0)
        self.row = Gtk.Box(spacing=60, margin_start=20, margin_top=100)
        self.world.append_layout(self.row)
        DaliDynamics.Body.attach_children(self.row)
        self.blocks = [Gtk.DrawingArea(width_request=40, height_request=40) for _ in range(3)]
        for block in self.blocks:
            self.row.append(block)
        self.bodies = [DaliDynamics.Body.find(block) for block in self.blocks]
        window = Gtk.Window(child=self.world, default_width=400, default_height=300, decorated=False)
        self.addCleanup(window.destroy)
        window.present()
        run_until(lambda: not self.bodies[0].props.at_home)

    def test_an_impulse_sends_a_body_through_one_that_it_filters_out(self):
        hits = []
        self.bodies[1].props.collision_mask = 0
        self.bodies[0].connect("collision-started", lambda body, hit: hits.append((hit.other, hit.impact_speed, hit.normal.x)))
        self.bodies[0].apply_impulse(3, 0)
        run_until(lambda: hits)
        other, speed, normal = hits[0]
        self.assertIs(other, self.blocks[2])
        self.assertAlmostEqual(speed, 300, delta=1)
        self.assertAlmostEqual(normal, -1, delta=0.001)

    def test_a_fling_ends_at_a_snap_point(self):
        settled = []
        self.bodies[2].connect("settled", settled.append)
        self.bodies[2].set_snap_points([Graphene.Point().init(300, 30), Graphene.Point().init(300, 250)])
        self.bodies[2].fling(0, 300)
        run_until(lambda: settled)
        _, bounds = self.blocks[2].compute_bounds(self.world)
        self.assertAlmostEqual(bounds.get_center().y, 250, delta=1)

    def test_it_keeps_the_conventions_of_gtk(self):
        heard = []
        for target, name in ((self.world, "orientation"), (self.bodies[0], "friction"), (self.bodies[0], "mass")):
            target.connect("notify::" + name, lambda sender, spec: heard.append(spec.name))
        for _ in range(2):
            self.world.set_orientation(Gtk.Orientation.HORIZONTAL)
            self.bodies[0].props.friction = 0.25
            self.bodies[0].props.mass = 1
        self.assertEqual(heard, ["orientation", "friction"])
        self.assertEqual(self.world.get_accessible_role(), Gtk.AccessibleRole.GENERIC)


unittest.main()
