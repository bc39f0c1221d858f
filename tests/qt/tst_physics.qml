import QtQuick

// Queries, fields, characters, materials and rest.
WorldTest {
    name: "Physics"

    function withBox(more, body = "") {
        return stepped(`property alias box: box; property alias body: body
            Item { id: box; objectName: "box"; x: 90; y: 90; width: 20; height: 20; Body { id: body; elasticity: 0; ${body} } }
            ${more}`)
    }

    function test_queries_give_items_from_the_top_down() {
        const world = withBox(`bounded: true; property alias sheet: sheet
            Item { id: sheet; width: 105; height: 300; Body { mass: 0; sensor: true; collisionGroup: 2 } }`)
        compare(world.itemsAt(Qt.point(100, 100)), [world.sheet, world.box])
        compare(world.itemsAt(Qt.point(100, 100), 1), [world.box])
        compare(world.itemsIn(Qt.rect(106, -50, 500, 500)), [world.box])
        const hit = world.rayCast(Qt.point(310, 100), Qt.point(10, 100))
        compare([hit.item, hit.normal], [world.box, Qt.point(1, 0)])
        fuzzyCompare(hit.point.x, 110, 0.01)
        fuzzyCompare(hit.fraction, 2 / 3, 0.001)
        compare(world.rayCast(Qt.point(200, 100), Qt.point(300, 100)), null)
        ignoreWarning(/itemsAt\(\) was refused/)
        compare(world.itemsAt(Qt.point(NaN, 0)), [])
    }

    function test_awake_items_says_what_keeps_it_drawing() {
        const world = withBox("bounded: true; property int count: awakeItems.length")
        run(world, 0.1)
        compare([world.awakeItems, world.count], [[world.box], 1])
        settle(world)
        compare(world.count, 0)
    }

    function test_debug_draw_outlines_the_bodies() {
        const world = withBox('gravity: Qt.point(0, 0); Rectangle { anchors.fill: parent; color: "white" }')
        settle(world)
        const plain = grabImage(world)
        world.debugDraw = true
        const image = grabImage(world)
        verify(image.red(90, 100) < 100 && image.green(90, 100) > 150, "a sleeper is green")
        world.debugDraw = false
        verify(grabImage(world).equals(plain))
    }

    function test_a_field_accelerates_bodies_data() {
        return [{ tag: "linear", field: "type: Field.Linear; direction: Qt.point(0, 5); acceleration: 200", x: 100, y: 100 },
                { tag: "radial", field: "position: Qt.point(-900, 100); acceleration: 100; strength: 2", x: 0, y: 0 },
                { tag: "drag", field: "type: Field.Drag; rate: 2", x: 100 / Math.E, y: 0 },
                { tag: "spring", field: "type: Field.Spring; position: Qt.point(100, 100); duration: 1000; bounce: 1", x: -100, y: 0 },
                { tag: "out of its circle", field: "radius: 50", x: 100, y: 0 },
                { tag: "out of its region", field: "region: Qt.rect(0, 200, 400, 50)", x: 100, y: 0 },
                { tag: "masked", field: "mask: 2", x: 100, y: 0 },
                { tag: "disabled", field: "enabled: false", x: 100, y: 0 }]
    }

    function test_a_field_accelerates_bodies(data) {
        const world = withBox(`gravity: Qt.point(0, 0); Item { Field { ${data.field} } }`, "velocity: Qt.point(100, 0)")
        run(world, 0.5)
        fuzzyCompare(world.body.velocity.x, data.x, 2)
        fuzzyCompare(world.body.velocity.y, data.y, 2)
    }

    function test_a_field_can_be_changed_and_destroyed() {
        const world = withBox("gravity: Qt.point(0, 0); Item { x: 190; y: 90; width: 20; height: 20; Body { kinematic: true } }")
        const field = make("Field { type: Field.ManyBody; acceleration: -60 }", world)
        run(world, 0.1)
        fuzzyCompare(world.body.velocity.x, -6, 0.2)
        ignoreWarning(/falloff was refused/)
        field.falloff = 99
        ignoreWarning(/type was refused/)
        field.type = 42
        field.acceleration = 60
        run(world, 0.2)
        fuzzyCompare(world.body.velocity.x, 6, 0.4)
        field.destroy()
        wait(0)
        run(world, 0.2)
        fuzzyCompare(world.body.velocity.x, 6, 0.4)
    }

    function test_a_character_walks_climbs_jumps_and_collects() {
        const world = stepped(`bounded: true; property alias hero: hero; property alias mind: mind; property alias ledge: ledge
            property bool stands: mind.grounded
            Item { id: ledge; x: 150; y: 292; width: 250; height: 8; Body { mass: 0 } }
            Item { objectName: "coin"; x: 100; y: 270; width: 10; height: 10; Body { mass: 0; sensor: true } }
            Item { id: hero; x: 10; y: 200; width: 20; height: 40
                Character { id: mind; onCollisionStarted: (hit) => { if (hit.sensor) log.push(hit.otherName) } } }`)
        settle(world)
        compare([world.stands, world.mind.ground], [true, world])
        world.mind.walkVelocity = Qt.point(200, 0)
        run(world, 1)
        fuzzyCompare(world.mind.velocity.x, 200, 1)
        expectCenter(world.hero, world, 220, 272, 6)
        compare([log, world.mind.ground], [["coin"], world.ledge])
        world.mind.walkVelocity = Qt.point(0, 0)
        world.mind.jump(400)
        run(world, 0.4)
        fuzzyCompare(world.hero.y, 252 - 80, 4)
        verify(!world.stands)
        ignoreWarning(/maxSlope was refused/)
        world.mind.maxSlope = 100
        settle(world)
        verify(world.stands)
    }

    function test_a_density_gives_the_mass() {
        const world = withBox("property real weight: body.mass", "density: 50")
        run(world, 0.1)
        fuzzyCompare(world.weight, 2, 0.001)
        world.body.mass = 3
        compare([world.weight, world.body.density], [3, 0])
    }

    function test_a_belt_carries_and_a_constant_force_lifts() {
        const world = withBox("Item { y: 110; width: 900; height: 20; Body { mass: 0; surfaceVelocity: Qt.point(50, 0) } }")
        run(world, 1)
        fuzzyCompare(world.body.velocity.x, 50, 1)
        world.body.constantForce = Qt.point(0, -12)
        run(world, 0.5)
        fuzzyCompare(world.body.velocity.y, -100, 4)
    }

    function test_a_contact_modifier_decides_for_each_pair() {
        const world = withBox(`bounded: true; Item { objectName: "net"; y: 200; width: 400; height: 10; Body { mass: 0 } }`,
                              'contactModifier: (hit, contact) => { contact.solid = hit.otherName !== "net" }')
        settle(world)
        expectCenter(world.box, world, 100, 290)
        world.body.contactModifier = (hit, contact) => { contact.friction = NaN }
        world.box.y = 0
        ignoreWarning(/contactModifier was refused: friction/)
        settle(world)
        expectCenter(world.box, world, 100, 190)
    }

    function test_a_settle_time_ends_a_drift_and_a_tolerance_ignores_noise() {
        const world = withBox("gravity: Qt.point(0, 0); settleTime: 1000; gravityTolerance: 0.2", "angularVelocity: 90")
        run(world, 0.9)
        fuzzyCompare(world.body.angularVelocity, 90, 0.1)
        settle(world)
        world.gravity = Qt.point(0.1, 0)
        verify(world.idle)
    }

    function test_a_snap_that_is_blocked_says_so() {
        const world = withBox("bounded: true", 'onSnapBlocked: log.push("blocked")')
        world.body.snapTo(Qt.point(-100, 100))
        settle(world)
        compare(log, ["blocked"])
    }
}
