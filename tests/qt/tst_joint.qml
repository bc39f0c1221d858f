import QtQuick

WorldTest {
    name: "Joint"

    // A bob of 1 kg and 20 by 20 px, whose centre starts at (300, 50).
    function withJoint(joint, body = "linearDamping: 0.9; angularDamping: 0.9") {
        return stepped(`property alias bob: bob; property alias body: body; property alias joint: joint
            Item { id: bob; x: 290; y: 40; width: 20; height: 20; Body { id: body; ${body} } }
            Joint { id: joint; bodyA: world; bodyB: body; ${joint} }`)
    }

    function test_a_hinge_swings_down_below_its_anchor() {
        const world = withJoint("anchorA: Qt.point(200, 50)")
        verify(world.joint.active)
        settle(world)
        expectCenter(world.bob, world, 200, 150, 1)
        fuzzyCompare(world.bob.rotation, 90, 1)
    }

    function test_a_hinge_stops_at_its_limit() {
        const world = withJoint("anchorB: Qt.point(-90, 10); upper: 30")
        settle(world)
        expectCenter(world.bob, world, 200 + 100 * Math.cos(Math.PI / 6), 100, 1)
    }

    function test_a_hinge_follows_a_bound_anchor_and_keeps_its_limits() {
        const world = withJoint("anchorA: Qt.point(world.width / 2, 50); lower: -15; upper: 15; property real bound: angle")
        for (const margin of [0, -40, -80, 100]) {
            world.anchors.rightMargin = margin
            wait(0)
            settle(world)
            fuzzyCompare(world.joint.bound, 15, 0.5)
            fuzzyCompare(world.bob.rotation, 15, 0.5)
            expectCenter(world.bob, world, world.width / 2 + 100 * Math.cos(Math.PI / 12), 50 + 100 * Math.sin(Math.PI / 12), 1)
        }
        fuzzyCompare(world.joint.force.y, -10, 0.2)
        fuzzyCompare(world.joint.torque, -10 * Math.cos(Math.PI / 12), 0.2)
    }

    function test_a_frame_before_the_world_has_a_size_does_not_fix_a_bound_anchor() {
        const world = stepped(`property alias bob: bob; anchors.rightMargin: 400
            Item { id: bob; x: 290; y: 40; width: 20; height: 20; Body { linearDamping: 0.9 } }
            Joint { bodyA: world; bodyB: bob; anchorA: Qt.point(world.width / 2, 50) }`)
        compare(world.width, 0)
        run(world, 1 / 60)
        world.anchors.rightMargin = 0
        wait(0)
        settle(world)
        expectCenter(world.bob, world, 200, 150, 1)
    }

    function test_a_spring_keeps_its_length_when_its_anchor_or_its_period_changes() {
        const world = withJoint("type: Joint.Spring; anchorA: Qt.point(world.width - 100, 0)")
        for (const change of [() => world.anchors.rightMargin = 50, () => world.joint.duration = 1000]) {
            settle(world)
            change()
            wait(0)
            compare(world.joint.length, 50)
        }
        settle(world)
        expectCenter(world.bob, world, 250, 50 + 1000 / (2 * Math.PI) ** 2, 1)
    }

    function test_a_slider_keeps_its_zero_when_its_axis_changes() {
        const world = withJoint("type: Joint.Slider; axis: Qt.point(0, 1); upper: 100")
        settle(world)
        world.joint.axis = Qt.point(-3, 4)
        wait(0)
        settle(world)
        expectCenter(world.bob, world, 240, 130)
        fuzzyCompare(world.joint.travel, 100, 0.5)
    }

    function test_a_motor_turns_a_hinge_about_the_bodys_centre() {
        const world = withJoint("motorVelocity: 450; motorForce: Infinity", "")
        run(world, 1)
        fuzzyCompare(world.bob.rotation, 450, 9)
        expectCenter(world.bob, world, 300, 50)
        world.joint.motorVelocity = 0
        settle(world)
    }

    function test_a_slider_runs_along_its_axis_to_its_limit() {
        const world = withJoint("type: Joint.Slider; axis: Qt.point(-3, 4); upper: 100")
        settle(world)
        expectCenter(world.bob, world, 240, 130)
    }

    function test_a_rope_is_as_long_as_it_starts_until_told() {
        const world = withJoint("type: Joint.Rope; anchorA: Qt.point(300, 0)")
        compare(world.joint.length, 50)
        world.joint.length = 120
        settle(world)
        expectCenter(world.bob, world, 300, 120)
    }

    function test_a_spring_sags_by_its_period() {
        const world = withJoint("type: Joint.Spring; anchorA: Qt.point(300, 0); duration: 1000", "")
        settle(world)
        expectCenter(world.bob, world, 300, 50 + 1000 / (2 * Math.PI) ** 2)
    }

    function test_a_weld_breaks_under_its_load_and_can_be_mended() {
        const world = withJoint('type: Joint.Weld; breakingForce: 15; onBroken: log.push(active)')
        settle(world)
        expectCenter(world.bob, world, 300, 50)
        world.body.mass = 2
        run(world, 0.5)
        compare(log, [false])
        verify(world.bob.y > 100)
        world.joint.enabled = false
        world.joint.breakingForce = Infinity
        world.joint.enabled = true
        tryCompare(world.joint, "active", true, patience)
        settle(world)
    }

    function test_a_repeater_makes_a_chain_that_parts_where_a_link_is_removed() {
        const world = stepped(`bounded: true; property alias links: links
            Repeater { id: links; model: 4
                Item { id: link; required property int index; property alias joint: joint
                    x: 195; y: 30 * index; width: 10; height: 30
                    Body { elasticity: 0 }
                    Joint { id: joint; bodyA: link.index ? links.itemAt(link.index - 1) : world; bodyB: link
                        anchorB: Qt.point(5, 0) } } }`)
        settle(world)
        expectCenter(world.links.itemAt(3), world, 200, 105, 1)
        world.links.itemAt(1).resources[0].destroy()
        tryCompare(world.links.itemAt(2).joint, "active", false, patience)
        settle(world)
        expectCenter(world.links.itemAt(0), world, 200, 15)
        verify(centerOf(world.links.itemAt(3), world).y > 280)
    }

    function test_destroying_a_joint_frees_its_bodies() {
        const world = withJoint("enabled: false")
        const joint = make("Joint { type: Joint.Weld }", world)
        joint.bodyA = world.bob
        joint.bodyB = world
        tryCompare(joint, "active", true, patience)
        settle(world)
        expectCenter(world.bob, world, 300, 50)
        joint.destroy()
        tryCompare(world, "idle", false, patience)
        run(world, 0.5)
        verify(world.bob.y > 100)
    }
}
