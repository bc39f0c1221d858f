import QtQuick

WorldTest {
    name: "Body"

    function withBox(world, item, body) {
        return stepped(`property alias box: box; property alias body: body; ${world}
            Rectangle { id: box; x: 100; y: 100; width: 60; height: 40; ${item}
                Body { id: body; ${body} } }`)
    }

    function test_the_shape_has_the_items_radius_data() {
        // A corner of radius r, turned to point down, reaches r(√2 - 1) less far than a sharp one.
        return [0, 10, 30, 1000].map(radius => ({ tag: radius, radius,
            reach: 30 * Math.SQRT2 - Math.min(radius, 30) * (Math.SQRT2 - 1) }))
    }

    function test_the_shape_has_the_items_radius(data) {
        const world = withBox("bounded: true", "rotation: 45", "elasticity: 0; rotationLocked: true")
        world.box.height = 60
        settle(world)
        world.box.radius = data.radius
        settle(world)
        expectCenter(world.box, world, 130, 300 - data.reach)
    }

    function test_any_item_may_declare_a_radius() {
        const world = stepped(`bounded: true
            Item { width: 60; height: 60; x: 100; rotation: 45; property real radius: width / 2
                Body { elasticity: 0; rotationLocked: true } }`)
        settle(world)
        expectCenter(world.children[0], world, 130, 270)
    }

    function test_the_shape_follows_the_items_size_and_scale() {
        const world = withBox("bounded: true", "", "elasticity: 0")
        settle(world)
        world.box.height = 100
        settle(world)
        expectCenter(world.box, world, 130, 250)
        world.box.scale = 0.5
        settle(world)
        expectCenter(world.box, world, 130, 275)
    }

    function test_it_turns_about_its_centre_whatever_the_transform_origin() {
        const world = withBox("gravity: Qt.point(0, 0)", "transformOrigin: Item.TopLeft", "angularVelocity: 450")
        run(world, 1)
        fuzzyCompare(world.box.rotation, 450, 1)
        expectCenter(world.box, world, 130, 120, 0.01)
    }

    function test_items_may_lie_at_any_depth() {
        const world = stepped(`bounded: true; property alias box: box; property alias frame: frame
            Item { id: frame; x: 200; y: 50; rotation: 90; scale: 2
                Rectangle { id: box; x: 10; y: -10; width: 40; height: 20; Body { elasticity: 0 } } }`)
        settle(world)
        expectCenter(world.box, world, 200, 300 - 40)
        world.frame.x = 100
        verify(!world.idle)
        settle(world)
        expectCenter(world.box, world, 100, 300 - 40)
    }

    function test_a_body_carries_the_static_ones_in_its_item_but_not_the_dynamic() {
        const world = withBox("gravity: Qt.point(0, 0); property alias fixed: fixed; property alias loose: loose", `
            Item { id: fixed; y: 50; width: 10; height: 10
                Body { mass: 0; sensor: true; onCollisionStarted: (hit) => log.push(hit.otherName) } }
            Item { id: loose; objectName: "loose"; x: 50; y: 50; width: 10; height: 10; Body {} }`,
            "velocity: Qt.point(100, 0)")
        run(world, 1)
        expectCenter(world.fixed, world, 205, 155)
        expectCenter(world.loose, world, 155, 155)
        compare(log, ["loose"])
    }

    function test_what_does_not_move_keeps_its_exact_place() {
        const world = withBox("", "rotation: 33.3", "mass: 0")
        world.box.x = 1000.123456789
        settle(world)
        compare(world.box.x === 1000.123456789 && world.box.rotation === 33.3, true)
    }

    function test_a_handler_of_x_may_wrap_the_item_round() {
        const world = withBox("gravity: Qt.point(0, 0)", "onXChanged: if (x > 155) x -= 100",
                              "velocity: Qt.point(100, 0)")
        run(world, 1)
        fuzzyCompare(world.box.x, 100, 0.1)
    }

    function test_a_kinematic_item_pushes_at_its_own_speed() {
        const world = withBox(`gravity: Qt.point(0, 0); property alias pusher: pusher
            Item { id: pusher; x: 60; y: 100; width: 20; height: 40; Body { kinematic: true; mass: 3 } }`,
            "", "elasticity: 0")
        for (let tick = 1; tick <= 30; ++tick) {
            world.pusher.x = 60 + 2 * tick
            world.step(1 / 60)
        }
        compare(world.pusher.x, 120)
        compare(world.pusher.resources[0].mass, 3)
        fuzzyCompare(world.body.velocity.x, 120, 3)
    }

    function test_the_filter_decides_what_it_meets_data() {
        return [{ tag: "default", shelf: "", box: "", holds: true },
                { tag: "mask", shelf: "collisionGroup: 2", box: "collisionMask: ~2", holds: false },
                { tag: "top bit", shelf: "collisionGroup: 0x80000000", box: "collisionMask: 1 << 31", holds: true },
                { tag: "never", shelf: "collisionGroupIndex: -1", box: "collisionGroupIndex: -1", holds: false },
                { tag: "always", shelf: "collisionGroupIndex: 1; collisionMask: 0", box: "collisionGroupIndex: 1",
                  holds: true },
                { tag: "sensor", shelf: "sensor: true", box: "", holds: false },
                { tag: "sensor mask", shelf: "sensorMask: 4", box: "collisionGroup: 4", holds: false },
                { tag: "one way", shelf: "oneWay: Qt.point(0, 1)", box: "", holds: false }]
    }

    function test_the_filter_decides_what_it_meets(data) {
        const world = withBox(`bounded: false
            Item { y: 200; width: 400; height: 10; Body { mass: 0; ${data.shelf} } }`, "", "elasticity: 0;" + data.box)
        run(world, 1)
        compare(Math.abs(world.box.y - 160) < 0.5, data.holds)
    }

    function test_each_body_hears_a_hit_from_its_own_side() {
        const listen = "onCollisionStarted: (hit) => log.push([hit.name, hit.otherName, hit.normal.y, hit.item.y])"
        const world = withBox(`Item { objectName: "shelf"; y: 200; width: 400; height: 10; Body { mass: 0; ${listen} } }`,
                              'objectName: "box"', "elasticity: 0;" + listen)
        settle(world)
        compare(log.map(entry => [entry[0], entry[1], entry[2], Math.round(entry[3])]).sort(),
                [["box", "shelf", -1, 160], ["shelf", "box", 1, 200]])
        const contacts = world.body.contacts()
        compare(contacts.length, 1)
        compare(contacts[0].otherName, "shelf")
        fuzzyCompare(contacts[0].impactForce, 10, 0.2)
        fuzzyCompare(contacts[0].point.y, 200, 0.5)
    }

    function test_impulses_and_torques_are_in_si_units() {
        const world = withBox("gravity: Qt.point(0, 0); property point bound: body.velocity", "", "mass: 2")
        const inertia = 2 * (0.6 ** 2 + 0.4 ** 2) / 12
        world.body.applyImpulse(Qt.point(1, 0))
        world.body.applyImpulse(Qt.point(0, 1), Qt.point(140, 120))
        world.body.applyTorque(6)
        world.step(1 / 60)
        fuzzyCompare(world.bound.x, 50, 0.1)
        fuzzyCompare(world.bound.y, 50, 0.1)
        fuzzyCompare(world.body.angularVelocity, (0.1 + 6 / 60) / inertia * 180 / Math.PI, 1)
    }

    function test_it_says_when_it_sleeps_and_wakes() {
        const world = withBox("bounded: true", "", "elasticity: 0; onSleepingChanged: log.push(sleeping)")
        settle(world)
        world.body.wakeUp()
        world.step(1 / 60)
        compare(log, [true, false])
    }

    function test_settings_read_back_and_each_has_its_own_signal() {
        const world = withBox("", "", "friction: mass / 10; onElasticityChanged: log.push(elasticity)")
        compare(world.body.elasticity === 0.85, true)
        world.body.mass = 3
        compare(world.body.friction === 0.3, true)
        ignoreWarning(/elasticity was refused: it is 7/)
        world.body.elasticity = 7
        world.body.elasticity = 1
        compare(log, [1])
    }
}
