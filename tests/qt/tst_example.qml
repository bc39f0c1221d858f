import QtQuick

WorldTest {
    name: "ChatHeadsExample"
    height: 560

    function open() {
        const screen = createTemporaryObject(Qt.createComponent("../../examples/qml/chat-heads.qml"), this)
        tryCompare(findChild(screen, "world"), "idle", true, patience)
        return screen
    }

    function heads(world) {
        return Array.from(world.children).filter(child => child.objectName)
    }

    // Waits for the head to catch up before it lets go.
    function carry(world, head, x, y) {
        mousePress(head)
        mouseMove(world, x, y, 10, Qt.LeftButton)
        tryVerify(() => Math.hypot(centerOf(head, world).x - x, centerOf(head, world).y - y) < 1, patience)
        mouseRelease(world, x, y, Qt.LeftButton, Qt.NoModifier, 100)
    }

    function test_a_head_docks_at_the_nearer_side() {
        const world = findChild(open(), "world")
        const work = heads(world)[0]
        expectCenter(work, world, 40, 80)
        carry(world, work, 220, 150)
        tryCompare(world, "idle", true, patience)
        expectCenter(work, world, 320, 150, 1)
    }

    function test_a_tap_reads_it_and_the_cross_removes_it() {
        const world = findChild(open(), "world")
        const [work, home, club, trip] = heads(world)
        mouseClick(work)
        compare(work.model.unread, 0)
        carry(world, trip, 180, 500)
        tryVerify(() => world.idle && heads(world).length === 3, patience)
        expectCenter(club, world, 40, 240, 1)
    }
}
