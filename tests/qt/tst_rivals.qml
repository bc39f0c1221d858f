import QtQuick

// Who gets a gesture, where a body shares the screen with other items.
WorldTest {
    id: test
    name: "Rivals"

    readonly property string card: `gravity: Qt.point(0, 0); property alias card: card; property alias body: body`

    function byMouseAndFinger(rows) {
        return rows.concat(rows.map(row => Object.assign({}, row, { tag: row.tag + ", by finger", finger: true })))
    }

    function test_what_covers_a_body_keeps_the_press_data() {
        return byMouseAndFinger([
            { tag: "MouseArea", holder: "", cover: "MouseArea { anchors.fill: parent }", moves: false },
            { tag: "Pane", holder: "", cover: "Pane { anchors.fill: parent }", moves: false },
            { tag: "clip", holder: "clip: true", cover: "", moves: false },
            { tag: "a MouseArea below", holder: "z: 1", cover: "MouseArea { anchors.fill: parent }", moves: true },
            { tag: "one that declines", holder: "", moves: true,
              cover: "MouseArea { anchors.fill: parent; onPressed: (mouse) => mouse.accepted = false }" }])
    }

    function test_what_covers_a_body_keeps_the_press(data) {
        const world = stepped(`${card}
            Item { width: 50; height: 50; ${data.holder}
                Rectangle { id: card; x: 80; y: 80; width: 40; height: 40; Body { id: body; draggable: true } } }
            ${data.cover}`)
        swipe(world, Qt.point(100, 100), Qt.point(200, 100), data.finger)
        expectCenter(world.card, world, data.moves ? 200 : 100, 100, 1)
    }

    function test_a_click_that_wobbles_moves_nothing() {
        const world = stepped(`${card}
            Button { id: card; x: 80; y: 80; width: 40; height: 40; onClicked: log.push("click")
                Body { id: body; draggable: true } }`)
        mousePress(world, 100, 100)
        for (const way of [2, 4, 6]) {
            mouseMove(world, 100 + way, 100 + way, 8, Qt.LeftButton)
            world.step(1 / 60)
        }
        mouseRelease(world, 106, 106)
        settle(world)
        compare(log, ["click"])
        expectCenter(world.card, world, 100, 100, 0.01)
    }

    function rows(body) {
        const world = stepped(`gravity: Qt.point(0, 0); property alias list: list
            ListView { id: list; anchors.fill: parent; model: 30; clip: true
                delegate: ItemDelegate { width: 400; height: 50
                    Body { keepsLayout: true; draggable: true; ${body}
                        onDragEnded: log.push(Math.round(centerOf(item, world).x)) } } }`)
        waitForItemPolished(world.list)
        settle(world)
        return world
    }

    function test_a_row_takes_swipes_along_its_axis_and_its_list_the_others_data() {
        return byMouseAndFinger([{ tag: "row" }])
    }

    function test_a_row_takes_swipes_along_its_axis_and_its_list_the_others(data) {
        const world = rows("dragAxes: Qt.Horizontal")
        swipe(world, Qt.point(100, 225), Qt.point(250, 205), data.finger)
        compare([log, world.list.contentY], [[350], 0])
        swipe(world, Qt.point(100, 225), Qt.point(120, 25), data.finger)
        compare(log, [350, 200])
        verify(world.list.contentY > 100)
    }

    function test_a_row_with_a_hold_delay_is_picked_up_only_after_it() {
        const world = rows("holdDelay: 300")
        mousePress(world, 100, 225)
        run(world, 0.4)
        mouseMove(world, 130, 125, 10, Qt.LeftButton)
        mouseMove(world, 130, 100, 10, Qt.LeftButton)
        run(world, 0.2)
        mouseRelease(world, 130, 100, Qt.LeftButton, Qt.NoModifier, 200)
        compare([log, world.list.contentY], [[230], 0])
        settle(world)
        swipe(world, Qt.point(100, 225), Qt.point(100, 25))
        compare(log, [230])
        verify(world.list.contentY > 100)
    }

    function test_a_list_around_the_world_scrolls_across_a_bodys_axis_also_after_a_drag() {
        const list = make("Flickable { anchors.fill: parent; contentWidth: 400; contentHeight: 900; contentY: 0 }")
        const world = stepped(`${card}
            Item { id: card; x: 80; y: 230; width: 40; height: 40; Body { id: body; draggable: true; dragAxes: Qt.Horizontal } }`)
        world.parent = list.contentItem
        swipe(world, Qt.point(100, 250), Qt.point(200, 250))
        expectCenter(world.card, world, 200, 250, 1)
        mousePress(test, 200, 250)
        for (let y = 230; y >= 50; y -= 20)
            mouseMove(test, 200, y, 10, Qt.LeftButton)
        mouseRelease(test, 200, 50, Qt.LeftButton, Qt.NoModifier, 200)
        verify(list.contentY > 100)
    }

    function test_a_control_in_a_card_keeps_its_own_direction_data() {
        return byMouseAndFinger([
            { tag: "list", own: Qt.point(0, -80), other: Qt.point(80, 0), reading: "contentY",
              control: "ListView { id: control; anchors.fill: parent; model: 30; delegate: ItemDelegate { height: 30 } }" },
            { tag: "slider", own: Qt.point(80, 0), other: Qt.point(0, 80), reading: "value",
              control: "Slider { id: control; anchors.fill: parent }" }])
    }

    function test_a_control_in_a_card_keeps_its_own_direction(data) {
        const world = stepped(`${card}; property alias control: control
            Rectangle { id: card; x: 50; y: 50; width: 200; height: 200; ${data.control}
                Body { id: body; draggable: true } }`)
        swipe(world, Qt.point(60, 150), Qt.point(60 + data.own.x, 150 + data.own.y), data.finger)
        expectCenter(world.card, world, 150, 150)
        verify(world.control[data.reading] > 0.2)
        tryVerify(() => !world.control.moving, patience)
        // With the mouse a slider claims the press at once.
        if (data.finger || data.reading !== "value") {
            swipe(world, Qt.point(60, 150), Qt.point(60 + data.other.x, 150 + data.other.y), data.finger)
            expectCenter(world.card, world, 150 + data.other.x, 150 + data.other.y, 1)
        }
    }

    function test_any_control_that_claims_a_drag_keeps_it_data() {
        const fill = "id: control; anchors.fill: parent"
        return byMouseAndFinger([
            { tag: "SwipeDelegate", way: Qt.point(120, 0), used: control => control.swipe.position > 0,
              control: `SwipeDelegate { ${fill}; swipe.left: Item { width: 200; height: 200 } }` },
            { tag: "Tumbler", way: Qt.point(0, -80), used: control => control.currentIndex > 0,
              control: `Tumbler { ${fill}; model: 20 }` },
            { tag: "PathView", way: Qt.point(80, 0), used: control => control.offset > 0,
              control: `PathView { ${fill}; model: 5; delegate: Item { width: 40; height: 200 }
                  path: Path { startY: 100; PathLine { x: 200; y: 100 } } }` },
            { tag: "DragHandler", way: Qt.point(80, 0), used: control => control.x > 40,
              control: "Item { id: control; width: 200; height: 200; DragHandler {} }" },
            { tag: "MouseArea.drag", way: Qt.point(80, 0), used: control => control.x > 40,
              control: "MouseArea { id: control; width: 200; height: 200; drag.target: control }" }
        ]).concat([{ tag: "text selection", way: Qt.point(80, 0), used: control => control.selectedText !== "",
                     control: `TextField { ${fill}; text: "Some words to select"; selectByMouse: true }` }])
    }

    function test_any_control_that_claims_a_drag_keeps_it(data) {
        const world = stepped(`${card}; property alias control: control
            Rectangle { id: card; x: 50; y: 50; width: 200; height: 200; ${data.control}
                Body { id: body; draggable: true } }`)
        wait(Qt.styleHints.mouseDoubleClickInterval) // a PathView ignores the second press of a double tap
        swipe(world, Qt.point(70, 150), Qt.point(70 + data.way.x, 150 + data.way.y), data.finger)
        expectCenter(world.card, world, 150, 150)
        tryVerify(() => data.used(world.control))
    }

    function test_a_card_takes_what_the_row_in_it_cannot_use() {
        const world = stepped(`${card}; property alias row: row
            Item { id: card; x: 50; y: 50; width: 200; height: 100; Body { id: body; draggable: true }
                Item { id: row; width: 200; height: 40
                    Body { keepsLayout: true; draggable: true; dragAxes: Qt.Horizontal } } }`)
        settle(world)
        swipe(world, Qt.point(100, 70), Qt.point(100, 170))
        expectCenter(world.card, world, 150, 200, 1)
        expectCenter(world.row, world, 150, 170, 1)
    }

    function test_bounds_stop_a_drag() {
        const world = stepped(`${card}
            Item { id: card; x: 80; y: 80; width: 40; height: 40
                Body { id: body; draggable: true; dragBounds: Qt.rect(50, 50, 100, 100); dragStretch: 20 } }`)
        swipe(world, Qt.point(100, 100), Qt.point(350, 120))
        expectCenter(world.card, world, 150, 120, 1)
    }

    function test_two_fingers_scale_and_turn_a_pinchable_item() {
        const world = stepped(`${card}
            Item { id: card; x: 150; y: 100; width: 100; height: 100
                Body { id: body; draggable: true; pinchable: true; maximumScale: 3 } }`)
        const touch = touchEvent(world)
        touch.press(0, world, 170, 150).commit()
        touch.stationary(0).press(1, world, 230, 150).commit()
        for (let step = 1; step <= 10; ++step) {
            const x = Math.round(30 - 3 * step), y = 6 * step
            touch.move(0, world, 200 - x, 150 - y).move(1, world, 200 + x, 150 + y).commit()
            run(world, 0.1)
        }
        run(world, 0.5)
        fuzzyCompare(world.card.scale, 2, 0.02)
        fuzzyCompare(world.card.rotation, 90, 1)
        expectCenter(world.card, world, 200, 150, 1)
        touch.release(0, world, 200, 90).release(1, world, 200, 210).commit()
    }
}
