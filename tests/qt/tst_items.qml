import QtQuick

// Bodies on the items of real screens: controls, anchors, transforms and shapes.
WorldTest {
    name: "Items"

    function test_a_body_in_a_control_takes_the_whole_control_data() {
        return ["Frame", "GroupBox", "Page", "Pane", "ScrollView", "Button"].map(tag => ({ tag }))
    }

    function test_a_body_in_a_control_takes_the_whole_control(data) {
        const world = stepped(`bounded: true; property alias control: control; property alias body: body
            ${data.tag} { id: control; x: 50; width: 100; height: 80; Body { id: body; elasticity: 0 } }`)
        compare(world.body.item, world.control)
        settle(world)
        expectCenter(world.control, world, 100, 260)
    }

    function test_a_target_may_be_any_item_and_may_change_or_die() {
        const world = stepped(`bounded: true; property alias a: a; property alias body: body
            Item { id: a; width: 40; height: 40 } Body { id: body; target: a; elasticity: 0 }`)
        settle(world)
        expectCenter(world.a, world, 20, 280)
        const other = make("Item { x: 100; width: 20; height: 20 }", world)
        world.body.target = other
        world.a.y = 0
        settle(world)
        expectCenter(world.a, world, 20, 20)
        expectCenter(other, world, 110, 290)
        other.destroy()
        tryCompare(world.body, "item", null, patience)
        verify(!world.body.active)
    }

    function test_anchors_hold_a_dynamic_item_with_a_warning_data() {
        return [{ tag: "centerIn", anchors: "centerIn: parent", y: 150 },
                { tag: "top", anchors: "top: parent.top; horizontalCenter: parent.horizontalCenter", y: 20 },
                { tag: "one axis", anchors: "horizontalCenter: parent.horizontalCenter", y: 280 }]
    }

    function test_anchors_hold_a_dynamic_item_with_a_warning(data) {
        ignoreWarning(/the item is anchored/)
        const world = stepped(`bounded: true; property alias box: box; property alias body: body
            Item { id: box; width: 40; height: 40; anchors { ${data.anchors} }
                Body { id: body; elasticity: 0; velocity: Qt.point(100, 0) } }`)
        settle(world)
        expectCenter(world.box, world, 200, data.y)
        compare(world.body.velocity, Qt.point(0, 0))
        world.box.anchors.centerIn = world.box.anchors.top = undefined
        settle(world)
        expectCenter(world.box, world, 200, 280)
    }

    function test_a_body_that_moves_an_item_of_a_layout_warns_once() {
        ignoreWarning(/the item is in a layout/)
        const world = stepped(`bounded: true; property alias box: box
            RowLayout { Item { id: box; implicitWidth: 40; implicitHeight: 40; Body { elasticity: 0 } }
                        Item { implicitWidth: 40; implicitHeight: 40; Body { mass: 0; sensor: true } } }`)
        settle(world)
        fuzzyCompare(centerOf(world.box, world).y, 280, 0.5)
    }

    function test_what_falls_out_of_the_world_is_reported_and_can_be_destroyed() {
        const world = stepped(`onBodyLeft: (item) => { log.push(item.objectName); item.destroy() }
            Item { objectName: "falls in"; x: 100; y: -100; width: 20; height: 20; Body {} }
            Item { objectName: "floats"; x: 200; y: 100; width: 20; height: 20; Body { gravityScale: 0 } }`)
        run(world, 0.8) // it has fallen 320 px, and is inside
        compare(log, [])
        run(world, 0.3)
        compare(log, ["falls in"])
        wait(0)
        tryVerify(() => world.awakeItems.length === 0)
        world.anchors.fill = undefined
        world.width = 0
        settle(world)
        compare(log, ["falls in"])
    }

    function test_a_kinematic_body_moves_at_its_velocity_and_pushes() {
        const world = stepped(`gravity: Qt.point(0, 0); property alias bar: bar; property alias body: body; property alias pushed: pushed
            Item { id: bar; width: 20; height: 100; Body { id: body; velocity: Qt.point(120, 0); kinematic: true } }
            Item { x: 60; y: 40; width: 20; height: 20; Body { id: pushed; elasticity: 0 } }`)
        for (let frame = 0; frame < 144; ++frame) {
            verify(!world.idle)
            world.step(1 / 144)
        }
        fuzzyCompare(world.bar.x, 120, 2)
        fuzzyCompare(world.pushed.velocity.x, 120, 3)
        world.pushed.enabled = false
        world.body.velocity = Qt.point(0, 0)
        world.body.angularVelocity = 90
        run(world, 1)
        fuzzyCompare(world.bar.rotation, 90, 2)
        world.body.angularVelocity = 0
        settle(world)
    }

    function test_a_static_body_refuses_a_velocity() {
        ignoreWarning(/velocity was refused/)
        settle(stepped("Item { width: 9; height: 9; Body { velocity: Qt.point(1, 0); mass: 0 } }"))
    }

    function test_the_transform_list_counts_data() {
        return [{ tag: "Translate", own: "Translate { x: 100; y: 30 }", outer: "", x: 230, y: 280 },
                { tag: "Scale", own: "Scale { xScale: 2; yScale: 0.5 }", outer: "", x: 160, y: 290 },
                { tag: "Rotation", own: "Rotation { angle: 90 }", outer: "", x: 80, y: 270 },
                { tag: "of an ancestor", own: "", outer: "Scale { xScale: 2; yScale: 2 }", x: 260, y: 260 }]
    }

    function test_the_transform_list_counts(data) {
        const world = stepped(`bounded: true; property alias box: box
            Item { transform: [${data.outer}]
                Item { id: box; x: 100; y: 20; width: 60; height: 40; transform: [${data.own}]
                    Body { elasticity: 0 } } }`)
        settle(world)
        expectCenter(world.box, world, data.x, data.y)
    }

    function test_a_mirrored_item_turns_the_way_of_its_body_and_a_transform_may_change() {
        const world = stepped(`gravity: Qt.point(0, 0); property alias box: box; property alias shift: shift
            Item { id: box; x: 100; y: 100; width: 100; height: 10
                transform: [Scale { origin.x: 50; xScale: -1 }, Translate { id: shift }]
                Body { angularVelocity: 45 } }`)
        run(world, 1)
        compare(world.itemsAt(Qt.point(180, 135)), [world.box])
        verify(world.box.contains(world.box.mapFromItem(world, 180, 135)))
        world.shift.x = 100
        compare(world.itemsAt(Qt.point(280, 135)), [world.box])
    }

    function test_a_shape_is_in_the_items_coordinates_data() {
        return [{ tag: "polygon", inside: Qt.point(10, 50), outside: Qt.point(70, 10),
                  shape: "PolygonShape { points: [Qt.point(0, 0), Qt.point(80, 60), Qt.point(0, 60)] }" },
                { tag: "circle", inside: Qt.point(95, 10), outside: Qt.point(65, 25),
                  shape: "CircleShape { radius: 20; offset: Qt.point(80, 10) }" },
                { tag: "box", inside: Qt.point(58, 38), outside: Qt.point(28, 28),
                  shape: "BoxShape { width: 30; height: 10; offset: Qt.point(30, 30) }" },
                { tag: "turned box", inside: Qt.point(22, 58), outside: Qt.point(35, 35),
                  shape: "BoxShape { width: 30; height: 10; offset: Qt.point(30, 30); rotation: 90 }" },
                { tag: "path with a hole", inside: Qt.point(27, 15), outside: Qt.point(45, 30),
                  shape: 'PathShape { path: "M20 10h40v40h-40z m10 10h20v20h-20z"; offset: Qt.point(5, 0) }' },
                { tag: "two", inside: Qt.point(80, 60), outside: Qt.point(40, 30),
                  shape: "CircleShape { radius: 9 }, CircleShape { radius: 9; offset: Qt.point(80, 60) }" }]
    }

    function test_a_shape_is_in_the_items_coordinates(data) {
        const world = stepped(`property alias box: box
            Item { id: box; x: 100; y: 100; width: 80; height: 60; Body { mass: 0; shapes: [${data.shape}] } }`)
        for (const width of [80, 200]) {
            world.box.width = width
            compare(world.itemsAt(world.box.mapToItem(world, data.inside)), [world.box])
            compare(world.itemsAt(world.box.mapToItem(world, data.outside)), [])
        }
    }

    function test_a_shape_follows_its_bindings_and_a_bad_one_changes_nothing() {
        const world = stepped(`bounded: true; property alias box: box; property alias path: path; property alias body: body
            Item { id: box; x: 100; height: 60
                Body { id: body; elasticity: 0; rotationLocked: true
                    shapes: [CircleShape { radius: box.width / 2 }, PathShape { id: path }] } }`)
        world.box.width = 50
        settle(world)
        fuzzyCompare(world.box.y, 275, 0.5)
        ignoreWarning(/path was refused: .*offset/)
        world.path.path = "M0 0L9 x"
        compare(world.path.path, "")
        world.box.y = 0
        world.body.shapes = []
        settle(world)
        fuzzyCompare(world.box.y, 240, 0.5)
    }

    function test_a_snapped_body_follows_its_point() {
        const world = stepped(`gravity: Qt.point(0, 0); property alias box: box; property alias body: body
            Item { id: box; x: 80; y: 80; width: 40; height: 40
                Body { id: body; snapPoints: [Qt.point(world.width / 4, 100), Qt.point(world.width / 2, 100)] } }`)
        world.body.fling(Qt.point(200, 0))
        settle(world)
        expectCenter(world.box, world, 200, 100, 0.01)
        world.anchors.rightMargin = -400
        settle(world)
        expectCenter(world.box, world, 400, 100, 0.01)
        world.body.snapPoints = [Qt.point(380, 50)]
        settle(world)
        expectCenter(world.box, world, 380, 50, 0.01)
    }
}
