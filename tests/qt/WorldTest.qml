import QtQuick
import QtTest

// Each test gets a World of its own from QML text, and fails on any warning that it does not expect.
TestCase {
    width: 400
    height: 300
    visible: true
    when: windowShown

    readonly property int patience: 30000
    property var log: []

    function init() {
        log = []
        failOnWarning(/.?/)
    }

    function make(qml, parent = this) {
        return createTemporaryQmlObject("import QtQuick; import DaliDynamics; " + qml, parent)
    }

    // A World of 400 by 300 px that only run() and settle() move.
    function stepped(contents) {
        const world = make("World { id: world; anchors.fill: parent; running: false\n" + contents + "\n}")
        wait(0) // joints are tied once the event loop runs
        return world
    }

    function run(world, seconds) {
        for (let tick = 0; tick < Math.round(seconds * 60); ++tick)
            world.step(1 / 60)
    }

    function settle(world) {
        for (let tick = 0; tick < 3600 && !world.idle; ++tick)
            world.step(1 / 60)
        verify(world.idle, "the world goes idle")
    }

    function centerOf(item, world) {
        return item.mapToItem(world, item.width / 2, item.height / 2)
    }

    function expectCenter(item, world, x, y, tolerance = 0.5) {
        const center = centerOf(item, world)
        verify(Math.hypot(center.x - x, center.y - y) <= tolerance, `the centre is ${center}, not (${x}, ${y})`)
    }
}
