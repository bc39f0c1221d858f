import QtQuick

WorldTest {
    name: "BadInput"

    function scene() {
        const world = stepped(`bounded: true
            property alias box: box; property alias body: body; property alias joint: joint; property var world: world
            Rectangle { id: box; x: 100; y: 100; width: 40; height: 40; Body { id: body; elasticity: 0 } }
            Joint { id: joint; bodyB: body }`)
        return world
    }

    function test_a_bad_value_gives_a_warning_and_changes_nothing_data() {
        const nowhere = Qt.point(NaN, 0)
        const bad = {
            world: { gravity: nowhere, wallElasticity: NaN, wallFriction: 2 },
            body: { mass: -1, elasticity: NaN, friction: 10, linearDamping: NaN, rollingResistance: -1,
                    collisionMask: 0.5, collisionGroup: 1e10, angularDamping: Infinity,
                    gravityScale: 1e300, oneWay: nowhere, velocity: Qt.point(1e9, 0), angularVelocity: NaN,
                    dragAxes: 0, snapEdges: 64, snapMargin: NaN, snapDuration: -1, snapBounce: 2,
                    snapPoints: [Qt.point(1, 1), "here"] },
            joint: { type: 9, bodyA: Qt.application, anchorA: nowhere, anchorB: Qt.point(0, 1e9), axis: Qt.point(0, 0),
                     length: -1, duration: 0, bounce: 2, lower: NaN, upper: NaN, motorVelocity: Infinity, motorForce: -1,
                     breakingForce: -1 }
        }
        const rows = []
        for (const owner in bad)
            for (const name in bad[owner])
                rows.push({ tag: owner + "." + name, owner, name, value: bad[owner][name] })
        return rows
    }

    function test_a_bad_value_gives_a_warning_and_changes_nothing(data) {
        const world = scene()
        const owner = world[data.owner]
        const before = String(owner[data.name])
        ignoreWarning(new RegExp(`QML \\w+: ${data.name} was refused: .*must`))
        owner[data.name] = data.value
        compare(String(owner[data.name]), before)
        settle(world)
        expectCenter(world.box, world, 120, 280)
    }

    function test_a_bad_call_gives_a_warning() {
        const world = scene()
        ignoreWarning(/applyImpulse\(\) was refused/)
        world.body.applyImpulse(Qt.point(NaN, 0))
        ignoreWarning(/applyForce\(\) was refused/)
        world.body.applyForce(Qt.point(1, 0), Qt.point(Infinity, 0))
        ignoreWarning(/applyTorque\(\) was refused/)
        world.body.applyTorque(NaN)
        ignoreWarning(/snapTo\(\) was refused/)
        world.body.snapTo(Qt.point(NaN, 0))
        ignoreWarning(/fling\(\) was refused/)
        world.body.fling(Qt.point(0, 1e20))
        ignoreWarning(/the frame was refused/)
        world.step(-1)
        ignoreWarning(/frames cannot be nested/)
        world.collisionStarted.connect(() => world.step(1))
        settle(world)
        expectCenter(world.box, world, 120, 280)
    }

    function test_an_item_beyond_the_limits_gives_a_warning() {
        const world = scene()
        ignoreWarning(/the item's place was refused/)
        world.box.x = 1e12
        settle(world)
        expectCenter(world.box, world, 120, 280)
    }

    function test_an_item_with_no_size_is_a_speck() {
        const world = scene()
        world.box.width = -5
        world.box.height = 0
        settle(world)
        fuzzyCompare(world.box.y, 299.5, 0.5)
    }

    function test_a_misplaced_element_gives_a_warning_data() {
        return [{ tag: "no item", qml: "QtObject { property var body: Body {} }", warning: /declared in an item/ },
                { tag: "no world", qml: "Item { Body {} }", warning: /not inside a World/ },
                { tag: "two bodies", qml: "World { Item { Body {} Body {} } }", warning: /can have only one/ },
                { tag: "no body", qml: "World { id: w; Item { id: i } Joint { bodyA: w; bodyB: i } }",
                  warning: /has no Body/ },
                { tag: "itself", qml: "World { Item { Body { id: b } } Joint { bodyA: b; bodyB: b } }",
                  warning: /two different bodies/ },
                { tag: "two worlds", qml: "World { id: w; World { Item { Body { id: b } } } Joint { bodyA: w; bodyB: b } }",
                  warning: /in one World/ }]
    }

    function test_a_misplaced_element_gives_a_warning(data) {
        ignoreWarning(data.warning)
        make(data.qml)
        wait(0)
    }
}
