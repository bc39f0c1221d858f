import QtQuick

WorldTest {
    id: test
    name: "Drag"

    // A disc of 40 px, whose centre starts at (100, 100).
    function withDisc(body = "", item = "", more = "") {
        return stepped(`bounded: true; gravity: Qt.point(0, 0); property alias disc: disc; property alias body: body
            Rectangle { id: disc; x: 80; y: 80; width: 40; height: 40; radius: 20; ${item}
                Body { id: body; draggable: true; ${body} } } ${more}`)
    }

    // Moves the pressed mouse in ten steps of 10 ms by the events' own clock.
    function move(world, from, to) {
        for (let step = 1; step <= 10; ++step)
            mouseMove(world, from.x + (to.x - from.x) * step / 10, from.y + (to.y - from.y) * step / 10, 10, Qt.LeftButton)
    }

    // Drags from the disc's first place, waits there, and lets go.
    function drag(world, x, y) {
        mousePress(world, 100, 100)
        move(world, Qt.point(100, 100), Qt.point(x, y))
        run(world, 0.5)
        mouseRelease(world, x, y, Qt.LeftButton, Qt.NoModifier, 100)
        settle(world)
    }

    function test_a_drop_gives_the_pointer_and_a_click_is_no_drop() {
        const world = withDisc(`dragAxes: Qt.Horizontal; onDropped: (point) => log.push([point.x, point.y])`)
        mouseClick(world, 100, 100)
        settle(world)
        compare(log, [])
        drag(world, 250, 130)
        compare(log, [[250, 130]])
    }

    function test_the_mouse_drags_it_data() {
        return [{ tag: "dynamic", body: "", x: 250, y: 200 },
                { tag: "kinematic", body: "kinematic: true", x: 250, y: 200 },
                { tag: "static", body: "mass: 0", x: 250, y: 200 },
                { tag: "in no group", body: "collisionGroup: 0", x: 250, y: 200 },
                { tag: "sideways", body: "dragAxes: Qt.Horizontal", x: 250, y: 100 }]
    }

    function test_the_mouse_drags_it(data) {
        const world = withDisc(`onDraggingChanged: log.push(dragging); onDragStarted: log.push("started")
            onDragEnded: (velocity) => log.push(velocity.x); ${data.body}`)
        drag(world, 250, 200)
        expectCenter(world.disc, world, data.x, data.y, 1)
        compare(log, [true, "started", false, 0])
    }

    function test_it_follows_the_mouse_in_a_scaled_world() {
        const world = withDisc()
        world.scale = 0.5
        drag(world, 250, 200)
        expectCenter(world.disc, world, 250, 200, 1)
    }

    function test_a_throw_leaves_at_the_speed_of_the_mouse() {
        const world = withDisc("onDragEnded: (velocity) => log.push(velocity)")
        mousePress(world, 100, 100)
        move(world, Qt.point(100, 100), Qt.point(200, 100))
        run(world, 0.1)
        mouseRelease(world, 200, 100)
        world.step(1 / 60)
        // QtTest adds up to a millisecond to each event's 10.
        verify(log[0].x > 880 && log[0].x < 1020, log[0].x)
        fuzzyCompare(world.body.velocity.x, log[0].x, 20)
    }

    function test_it_snaps_to_the_nearest_point() {
        const world = withDisc("snapPoints: [Qt.point(50, 50), Qt.point(350, 250)]; onSettled: log.push(disc.x)")
        drag(world, 250, 200)
        expectCenter(world.disc, world, 350, 250, 0.001)
        compare(log, [330])
    }

    function test_it_docks_at_an_edge_and_stays_there_through_a_resize() {
        const world = withDisc("snapEdges: Qt.LeftEdge | Qt.RightEdge; snapMargin: 10")
        drag(world, 250, 200)
        expectCenter(world.disc, world, 370, 200, 1)
        world.anchors.rightMargin = -100
        settle(world)
        expectCenter(world.disc, world, 470, 200, 1)
        world.body.fling(Qt.point(-2000, 0))
        settle(world)
        expectCenter(world.disc, world, 30, 200, 1)
    }

    function test_snap_to_follows_its_spring_and_holds_against_gravity() {
        const world = withDisc('snapDuration: 1000; onSnapped: log.push("snapped")')
        world.body.draggable = false
        world.gravity = Qt.point(0, 10)
        world.body.snapTo(Qt.point(300, 100))
        run(world, 0.5)
        expectCenter(world.disc, world, 300 - 200 * (1 + Math.PI) * Math.exp(-Math.PI), 100, 4)
        settle(world)
        compare(log, ["snapped"])
        world.body.releaseSnap()
        run(world, 0.5)
        verify(world.disc.y > 180)
    }

    function test_other_presses_reach_what_lies_below_data() {
        return [{ tag: "beside", x: 200, y: 200, prepare: world => {} },
                { tag: "on its round corner", x: 82, y: 82, prepare: world => {} },
                { tag: "not draggable", x: 100, y: 100, prepare: world => world.body.draggable = false },
                { tag: "hidden", x: 100, y: 100, prepare: world => world.disc.visible = false },
                { tag: "disabled", x: 100, y: 100, prepare: world => world.disc.enabled = false }]
    }

    function test_other_presses_reach_what_lies_below(data) {
        make('MouseArea { anchors.fill: parent; onClicked: log.push("below") }')
        const world = withDisc('onDragStarted: log.push("started")')
        data.prepare(world)
        mouseClick(world, data.x, data.y)
        compare(log, ["below"])
    }

    function test_the_item_that_is_painted_on_top_is_taken() {
        const world = withDisc("collisionMask: 0", "", `property alias other: other
            Item { id: other; x: 80; y: 80; width: 40; height: 40; Body { draggable: true } }`)
        for (const z of [1, -1, 0]) {
            world.disc.z = z
            mousePress(world, 100, 100)
            compare([world.body.dragging, world.other.resources[0].dragging], [z > 0, z <= 0])
            mouseRelease(world, 100, 100)
        }
    }

    function test_a_child_gets_clicks_but_not_drags_data() {
        return [{ tag: "MouseArea", child: 'MouseArea { anchors.fill: parent; onClicked: log.push("click") }' },
                { tag: "TapHandler", child: 'TapHandler { onTapped: log.push("click") }' }]
    }

    function test_a_child_gets_clicks_but_not_drags(data) {
        const world = withDisc("", data.child)
        mouseClick(world, 100, 100)
        compare(log, ["click"])
        touchEvent(world).press(0, world, 100, 100).commit().release(0, world, 100, 100).commit()
        compare(log, ["click", "click"])
        verify(!world.body.dragging)
        drag(world, 250, 200)
        expectCenter(world.disc, world, 250, 200, 1)
        compare(log, ["click", "click"])
    }

    function test_a_child_that_prevents_stealing_keeps_the_gesture() {
        const world = withDisc("", 'MouseArea { anchors.fill: parent; preventStealing: true; onReleased: log.push("kept") }')
        drag(world, 250, 200)
        expectCenter(world.disc, world, 100, 100)
        compare(log, ["kept"])
    }

    function test_a_flickable_around_it_does_not_take_the_drag() {
        const flickable = make("Flickable { anchors.fill: parent; contentWidth: 400; contentHeight: 900; contentY: 0 }")
        const world = withDisc()
        world.parent = flickable.contentItem
        flickable.contentYChanged.connect(() => log.push("scrolled"))
        drag(world, 100, 250)
        expectCenter(world.disc, world, 100, 250, 1)
        compare(log, [])
    }

    function test_two_fingers_drag_two_items() {
        const world = withDisc("", "", `property alias other: other
            Item { id: other; x: 280; y: 80; width: 40; height: 40; Body { draggable: true } }`)
        const touch = touchEvent(world)
        touch.press(0, world, 100, 100).commit()
        touch.stationary(0).press(1, world, 300, 100).commit()
        touch.move(0, world, 100, 200).move(1, world, 300, 50).commit()
        run(world, 0.5)
        expectCenter(world.disc, world, 100, 200, 1)
        expectCenter(world.other, world, 300, 50, 1)
        touch.release(0, world, 100, 200).stationary(1).commit()
        compare([world.body.dragging, world.other.resources[0].dragging], [false, true])
        touch.release(1, world, 300, 50).commit()
        verify(!world.other.resources[0].dragging)
    }

    function test_a_drag_can_be_taken_away_data() {
        return [{ tag: "world disabled", end: world => world.enabled = false },
                { tag: "world hidden", end: world => world.visible = false },
                { tag: "not draggable", end: world => world.body.draggable = false },
                { tag: "body disabled", end: world => world.body.enabled = false }]
    }

    function test_a_drag_can_be_taken_away(data) {
        const world = withDisc("onDragEnded: (velocity) => log.push(velocity.x)")
        mousePress(world, 100, 100)
        move(world, Qt.point(100, 100), Qt.point(200, 100))
        data.end(world)
        world.step(1 / 60)
        verify(!world.body.dragging)
        compare(log, [0])
        mouseRelease(test, 200, 100)
        settle(world)
    }

    function test_the_item_or_the_world_may_be_destroyed_in_a_drag_data() {
        return [{ tag: "item" }, { tag: "world" }]
    }

    function test_the_item_or_the_world_may_be_destroyed_in_a_drag(data) {
        const world = stepped("")
        const item = make("Item { x: 80; y: 80; width: 40; height: 40; Body { draggable: true } }", world)
        mousePress(test, 100, 100)
        verify(item.resources[0].dragging)
        const doomed = data.tag === "item" ? item : world
        doomed.destroy()
        wait(0)
        move(test, Qt.point(100, 100), Qt.point(200, 100))
        mouseRelease(test, 200, 100)

        const next = withDisc()
        drag(next, 250, 200)
        expectCenter(next.disc, next, 250, 200, 1)
    }
}
