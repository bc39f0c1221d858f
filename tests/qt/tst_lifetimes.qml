import QtQuick

WorldTest {
    name: "Lifetimes"

    function repeated(model, body) {
        return stepped(`bounded: true; property alias repeater: repeater
            Repeater { id: repeater; model: ${model}
                Rectangle { id: box; required property int index; objectName: "box " + index
                    x: 10 + index % 10 * 38; y: 200 - Math.floor(index / 10) * 40; width: 30; height: 30
                    Body { elasticity: 0; ${body} } } }`)
    }

    function test_a_handler_may_make_items() {
        const world = repeated("ListModel { ListElement { n: 0 } }",
                               "onCollisionStarted: if (repeater.count < 10) repeater.model.append({ n: 0 })")
        settle(world)
        compare(world.repeater.count, 10)
        for (let index = 0; index < 10; ++index)
            expectCenter(world.repeater.itemAt(index), world, 25 + 38 * index, 285)
    }

    function test_a_handler_may_remove_its_own_item_or_all_of_them_data() {
        return [{ tag: "its own", action: "repeater.model.remove(box.index)" },
                { tag: "all", action: "repeater.model.clear()" },
                { tag: "the model", action: "repeater.model = 0" }]
    }

    function test_a_handler_may_remove_its_own_item_or_all_of_them(data) {
        const world = repeated("ListModel { " + "ListElement { n: 0 } ".repeat(8) + "}",
                               "onCollisionStarted: " + data.action)
        let open = 0
        world.collisionStarted.connect(() => ++open)
        world.collisionEnded.connect(() => --open)
        world.running = true
        tryCompare(world, "idle", true, patience)
        compare(world.repeater.count, 0)
        compare(open, 0)
    }

    function test_a_handler_may_run_an_event_loop_that_destroys_the_item() {
        const world = repeated(3, "")
        world.collisionStarted.connect(hit => {
            world.repeater.model = 0
            wait(20)
            log.push(hit.name)
        })
        world.running = true
        tryCompare(world, "idle", true, patience)
        compare(log.length, 3)
    }

    function test_what_rested_on_a_destroyed_item_falls_and_hears_its_name() {
        const world = stepped(`bounded: true; property alias box: box
            Item { id: box; x: 100; y: 150; width: 40; height: 40
                Body { elasticity: 0; onCollisionEnded: (hit) => log.push([hit.other, hit.otherName]) } }`)
        const shelf = make('Item { objectName: "shelf"; y: 200; width: 400; height: 10; Body { mass: 0 } }', world)
        settle(world)
        const kept = world.box.resources[0].contacts()[0]
        compare(kept.other, shelf)
        shelf.destroy()
        tryCompare(world, "idle", false, patience)
        settle(world)
        compare(log, [[null, "shelf"]])
        compare(kept.other, null)
        fuzzyCompare(world.box.y, 260, 0.5)
    }

    function test_an_item_may_leave_change_worlds_and_outlive_them() {
        const down = stepped("bounded: true")
        const up = stepped("bounded: true; gravity: Qt.point(0, -10)")
        const holder = make("Item { Item { x: 100; y: 100; width: 40; height: 40; Body { enabled: false } } }")
        const box = holder.children[0]
        const body = box.resources[0]
        body.elasticity = 0
        box.parent = down
        compare(body.world, null)
        body.enabled = true
        compare(body.world, down)
        settle(down)
        fuzzyCompare(box.y, 260, 0.5)
        box.parent = holder
        compare(body.world, null)
        holder.parent = up
        settle(up)
        fuzzyCompare(box.y, 0, 0.5)

        up.destroy()
        tryCompare(body, "world", null, patience)
        holder.parent = down
        body.sleepingChanged.connect(() => log.push(body.sleeping))
        settle(down)
        fuzzyCompare(box.y, 260, 0.5)
        compare(log[log.length - 1], true)
    }

    function test_a_handler_may_unload_the_world() {
        const loader = make(`Loader { id: loader; anchors.fill: parent
            sourceComponent: World { bounded: true; onCollisionStarted: { log.push("hit"); loader.active = false }
                Repeater { model: 4; Item { x: 50 * index; y: 250; width: 40; height: 40; Body {} } } } }`)
        tryCompare(loader, "item", null, patience)
        wait(50)
        compare(log, ["hit"])
    }
}
