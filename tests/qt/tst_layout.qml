import QtQuick

WorldTest {
    id: test
    name: "Layout"
    height: 600

    readonly property string falls: "Body { keepsLayout: true; loose: world.on; elasticity: 0 }"

    function screen(contents) {
        const world = stepped("bounded: true; property bool on: false; settleTime: 3000\n" + contents)
        waitForItemPolished(world)
        settle(world)
        return world
    }

    function bodyOf(item) {
        return Array.from(item.resources).find(resource => resource.keepsLayout !== undefined)
    }

    function test_an_anchored_item_falls_and_returns_and_keeps_its_numbers() {
        const world = screen(`property alias box: box
            Rectangle { id: box; anchors.centerIn: parent; width: 61; height: 41; rotation: 20
                onXChanged: log.push(x); onYChanged: log.push(y); onRotationChanged: log.push(rotation); ${falls} }`)
        const body = bodyOf(world.box)
        const corner = world.box.mapToItem(world, 0, 0)
        log = []
        body.snapped.connect(() => log.push("home"))
        verify(body.atHome)
        world.on = true
        verify(!body.atHome && !world.idle)
        settle(world)
        fuzzyCompare(centerOf(world.box, world).y, 600 - 20.5, 0.5)
        world.on = false
        run(world, 0.1)
        verify(!body.atHome)
        settle(world)
        verify(body.atHome)
        const back = world.box.mapToItem(world, 0, 0)
        verify(back.x === corner.x && back.y === corner.y)
        compare(log, ["home"])
    }

    function test_it_springs_after_a_change_of_the_layout() {
        const world = screen(`property alias gap: gap; property alias box: box; property alias column: column
            Column { id: column; Item { id: gap; width: 1; height: 10 } Item { id: box; width: 40; height: 40; ${falls} } }`)
        world.gap.height = 210
        world.column.forceLayout()
        verify(!world.idle)
        run(world, 0.25)
        compare(world.box.y, 210)
        // A critically damped spring, after half of its period.
        expectCenter(world.box, world, 20, 230 - 200 * (1 + Math.PI) * Math.exp(-Math.PI), 4)
        settle(world)
        expectCenter(world.box, world, 20, 230, 0)
    }

    function list(more = "") {
        return screen(`property alias list: list
            ListView { id: list; y: 50; width: 400; height: 200; model: 100; clip: true; cacheBuffer: 300; ${more}
                delegate: Rectangle { width: 300; height: 40; ${falls} } }`)
    }

    function test_rows_scroll_with_their_list_without_lag() {
        const world = list()
        const row = world.list.itemAtIndex(4)
        bodyOf(row).snapped.connect(() => log.push("snapped"))
        for (let offset = 10; offset <= 100; offset += 10) {
            world.list.contentY = offset
            world.step(1 / 60)
            expectCenter(row, world, 150, 230 - offset, 0)
            expectCenter(world.list.itemAtIndex(5), world, 150, 270 - offset, 0)
        }
        settle(world)
        compare(log, [])
    }

    function test_only_rows_in_sight_fall_and_their_list_lets_them_out() {
        const world = list()
        tryVerify(() => world.list.itemAtIndex(8), patience)
        world.on = true
        settle(world)
        verify(world.list.clip)
        for (let index = 0; index < 9; ++index) {
            const row = world.list.itemAtIndex(index)
            compare(bodyOf(row).active, index < 5)
            fuzzyCompare(centerOf(row, world).y, index < 5 ? 420 + 40 * index : 70 + 40 * index, 1)
        }
        world.on = false
        settle(world)
        verify(world.list.clip)
    }

    function test_rows_that_wait_for_reuse_take_no_part() {
        const world = list("reuseItems: true")
        world.list.model = make("ListModel { " + "ListElement { n: 0 } ".repeat(5) + "}")
        waitForItemPolished(world.list)
        settle(world)
        compare(world.itemsIn(Qt.rect(0, 0, 400, 600)).length, 5)
        world.list.model.remove(2, 3)
        waitForItemPolished(world.list)
        settle(world)
        compare(world.itemsIn(Qt.rect(0, 0, 400, 600)).length, 2)
    }

    function test_a_hidden_item_takes_no_part_and_comes_back_at_home() {
        const world = screen(`property alias box: box; Item { id: box; x: 10; y: 10; width: 40; height: 40; ${falls} }`)
        world.on = true
        settle(world)
        world.box.visible = false
        settle(world)
        compare(world.itemsIn(Qt.rect(0, 0, 400, 600)), [])
        world.on = false
        world.box.visible = true
        world.step(1 / 60)
        expectCenter(world.box, world, 30, 30, 0)
    }

    function test_what_a_flickable_hid_stays_hidden_while_others_fall_out_of_it() {
        const world = screen(`Rectangle { anchors.fill: parent; color: "white" }
            Flickable { width: 400; height: 100; contentHeight: 400; clip: true
                Rectangle { width: 50; height: 50; color: "blue"; ${falls} }
                Rectangle { x: 200; y: 200; width: 50; height: 50; color: "red"; ${falls} } }`)
        world.on = true
        settle(world)
        const image = grabImage(world)
        compare([image.pixel(25, 575), image.pixel(225, 225)], [Qt.color("blue"), Qt.color("white")])
    }

    function test_an_item_rides_in_a_falling_frame_or_falls_out_of_it() {
        const world = screen(`property alias frame: frame; property alias box: box; property bool out: false
            Item { id: frame; x: 100; y: 100; width: 200; height: 100; ${falls}
                Item { id: box; x: 10; y: 10; width: 20; height: 20
                    Body { keepsLayout: true; loose: world.out; elasticity: 0 } } }`)
        world.on = true
        settle(world)
        expectCenter(world.frame, world, 200, 550)
        expectCenter(world.box, world, 120, 520)
        world.out = true
        settle(world)
        world.on = false
        settle(world)
        expectCenter(world.frame, world, 200, 150, 0)
        expectCenter(world.box, world, 120, 590)
        world.out = false
        settle(world)
        expectCenter(world.box, world, 120, 120, 0)
    }

    function test_an_item_that_is_loose_from_the_start_falls_from_its_place_in_a_layout() {
        const world = make(`World { anchors.fill: parent; bounded: true; property alias box: box
            RowLayout { Item { implicitWidth: 195 }
                Item { id: box; implicitWidth: 40; implicitHeight: 40; Body { keepsLayout: true; loose: true; elasticity: 0 } } } }`)
        tryCompare(world, "idle", true, patience)
        expectCenter(world.box, world, 220, 580)
    }

    function test_with_reduced_motion_it_is_home_at_once_and_without_its_body_too() {
        const world = screen(`property alias box: box; reducedMotion: true
            Item { id: box; width: 40; height: 40; transform: Translate { x: 50 } ${falls} }`)
        for (const end of [() => world.on = false, () => bodyOf(world.box).enabled = false]) {
            world.on = true
            settle(world)
            expectCenter(world.box, world, 70, 580)
            end()
            run(world, 2 / 60)
            expectCenter(world.box, world, 70, 20, 0)
        }
    }

    function test_the_settings_example_returns_pixel_for_pixel() {
        const world = createTemporaryObject(Qt.createComponent("../../examples/qml/settings.qml"), test)
        tryCompare(world, "idle", true, patience)
        const gravity = findChild(world, "gravity")
        const before = grabImage(world)
        gravity.checked = true
        tryCompare(world, "idle", true, patience)
        verify(centerOf(findChild(world, "list").itemAtIndex(0), world).y > 300)
        verify(!grabImage(world).equals(before))
        gravity.checked = false
        tryCompare(world, "idle", true, patience)
        tryVerify(() => grabImage(world).equals(before), patience)
    }
}
