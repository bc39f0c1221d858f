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
        return createTemporaryQmlObject("import QtQuick; import QtQuick.Controls; import QtQuick.Layouts; "
                                        + "import DaliDynamics; " + qml, parent)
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

    // Presses, moves in ten steps, lets the world follow, rests and lets go.
    function swipe(world, from, to, finger = false) {
        const touch = touchEvent(world)
        finger ? touch.press(0, world, from.x, from.y).commit() : mousePress(world, from.x, from.y)
        for (let step = 1; step <= 10; ++step) {
            const x = from.x + (to.x - from.x) * step / 10, y = from.y + (to.y - from.y) * step / 10
            finger ? touch.move(0, world, x, y).commit() : mouseMove(world, x, y, 10, Qt.LeftButton)
            wait(finger ? 20 : 0) // Qt holds a finger's motions back until a frame is drawn
        }
        run(world, 0.5)
        if (finger) {
            wait(150)
            touch.release(0, world, to.x, to.y).commit()
        } else {
            mouseRelease(world, to.x, to.y, Qt.LeftButton, Qt.NoModifier, 200)
        }
        settle(world)
    }

    function centerOf(item, world) {
        return item.mapToItem(world, item.width / 2, item.height / 2)
    }

    function expectCenter(item, world, x, y, tolerance = 0.5) {
        const center = centerOf(item, world)
        verify(Math.hypot(center.x - x, center.y - y) <= tolerance, `the centre is ${center}, not (${x}, ${y})`)
    }
}
