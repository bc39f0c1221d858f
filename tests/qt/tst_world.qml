import QtQuick

WorldTest {
    id: test
    name: "World"

    property int frames: 0
    Connections {
        target: test.Window.window
        function onAfterAnimating() { ++test.frames }
    }

    readonly property string box: `
        property alias box: box; property alias body: body
        Rectangle { id: box; objectName: "box"; x: 100; y: 20; width: 60; height: 40; Body { id: body; elasticity: 0 } }`

    function test_the_first_example_works_as_written() {
        const world = make(`
            World { id: world; anchors.fill: parent; bounded: true
              Rectangle { x: 100; y: 20; width: 60; height: 40
                Body { elasticity: 0; onCollisionStarted: (hit) => console.log(hit.other, hit.impactForce) }
              }
            }`)
        const box = world.children[0]
        box.resources[0].collisionStarted.connect(hit => log.push(hit))
        tryCompare(world, "idle", true, patience)
        expectCenter(box, world, 130, 280)
        compare(log.length, 1)
        compare(log[0].item, box)
        compare(log[0].other, world)
        compare(log[0].normal, Qt.point(0, -1))
        // 1 kg that fell 2.4 m is stopped in one tick, which may hold its weight too.
        const stopping = Math.sqrt(2 * 10 * 2.4) * 60
        verify(log[0].impactForce > 0.97 * stopping && log[0].impactForce < 1.03 * stopping + 10, log[0].impactForce)
    }

    function test_an_idle_world_draws_no_frames_and_wakes_without_catching_up() {
        const world = make(`World { anchors.fill: parent; bounded: true; property bool bound: idle; ${box} }`)
        tryCompare(world, "bound", true, patience)
        wait(100) // the last frame is still to be drawn
        world.ticking.connect(() => log.push(world.box.y))
        const before = frames
        verify(before > 0)
        wait(500)
        compare(frames, before)
        compare(log, [])

        world.box.y = 20
        compare(world.idle, false)
        world.box.yChanged.connect(() => log.push("moved"))
        tryVerify(() => log.includes("moved"), patience)
        verify(log.indexOf("moved") < 15, "half a second of sleep would give the first frame its full 15 ticks")
        compare(world.bound, false)
        tryCompare(world, "bound", true, patience)
        verify(frames > before)
        fuzzyCompare(world.box.y, 260, 0.5)
    }

    function test_running_stops_and_resumes_it() {
        const world = stepped(box)
        wait(100)
        compare(world.box.y, 20)
        compare(world.idle, false)
        world.running = true
        tryVerify(() => world.box.y > 30, patience)
        world.running = false
        const stopped = world.box.y
        wait(100)
        compare(world.box.y, stopped)
    }

    function test_gravity_is_in_metres_of_a_hundred_px() {
        const world = stepped("gravity: Qt.point(2, -1);" + box)
        run(world, 1)
        fuzzyCompare(world.body.velocity.x, 200, 0.1)
        fuzzyCompare(world.body.velocity.y, -100, 0.1)
        expectCenter(world.box, world, 130 + 100, 40 - 50, 2)
    }

    function test_the_walls_follow_its_size_and_can_be_removed() {
        const world = stepped("bounded: true;" + box)
        world.anchors.bottomMargin = 100
        settle(world)
        fuzzyCompare(world.box.y, 160, 0.5)
        world.anchors.bottomMargin = 0
        settle(world)
        fuzzyCompare(world.box.y, 260, 0.5)
        world.bounded = false
        run(world, 1)
        verify(world.box.y > 700)
    }

    function test_the_walls_have_an_elasticity() {
        const world = stepped("wallElasticity: 0.5; bounded: true; gravity: Qt.point(0, 0);" + box)
        world.body.elasticity = 1
        world.body.velocity = Qt.point(-400, 0)
        run(world, 0.5)
        fuzzyCompare(world.body.velocity.x, 200, 4)
    }

    function test_it_hears_each_pair_start_and_end_with_the_walls_second() {
        const world = stepped(`objectName: "walls"; bounded: true
            onCollisionStarted: (hit) => log.push([hit.name, hit.otherName, hit.impactForce > 0])
            onCollisionEnded: (hit) => log.push([hit.name, hit.otherName, hit.impactForce]); ${box}`)
        settle(world)
        world.box.y = 100
        run(world, 0.1)
        compare(log, [["box", "walls", true], ["box", "walls", 0]])
    }

    function test_a_force_from_each_tick_holds_a_body_up() {
        const world = stepped("onTicking: body.applyForce(Qt.point(0, -10));" + box)
        run(world, 1)
        fuzzyCompare(world.box.y, 20, 0.1)
    }

    function test_a_body_that_falls_for_ever_is_reported() {
        const world = stepped("gravity: Qt.point(0, 100000); onBodyLost: (item) => log.push(item);" + box)
        settle(world)
        compare(log.length, 1)
        compare(log[0], world.box)
    }

    function test_moving_turning_and_scaling_it_disturbs_nothing() {
        const world = stepped("bounded: true;" + box)
        settle(world)
        world.rotation = 40
        world.scale = 0
        verify(world.idle)
        world.box.y = 20
        settle(world)
        fuzzyCompare(world.box.x, 100, 0.5)
        fuzzyCompare(world.box.y, 260, 0.5)
    }
}
