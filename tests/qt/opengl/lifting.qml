import QtQuick
import ".."

// A fallen item is drawn and picked above the rest of its world.
WorldTest {
    name: "Lifting"

    readonly property string button: `Button { id: button; width: 100; height: 40; onClicked: log.push("click")
        background: Rectangle { color: "blue" }
        Body { id: body; keepsLayout: true; draggable: true; loose: world.on; elasticity: 0 } }`

    function screen(contents) {
        const world = stepped(`bounded: true; property bool on: false; property alias button: button; property alias body: body
            Rectangle { anchors.fill: parent; color: "white" }
            ${contents}`)
        waitForItemPolished(world)
        settle(world)
        return world
    }

    function test_a_button_is_seen_clicked_and_dragged_where_it_lands_data() {
        const lower = "y: 100; width: 400; height: 200"
        return [
            { tag: "a later pane", holder: "", cover: `Pane { ${lower} }` },
            { tag: "a later frame, out of a clip", holder: "clip: true", cover: `Frame { ${lower}; z: 5 }` },
            { tag: "a later list, out of a layer", holder: "layer.enabled: true",
              cover: `ListView { ${lower}; model: 9; delegate: ItemDelegate { width: 400; onClicked: log.push("row") } }` }]
    }

    function test_a_button_is_seen_clicked_and_dragged_where_it_lands(data) {
        const world = screen(`Item { width: 400; height: 100; ${data.holder}
            ${button} } ${data.cover}`)
        const before = grabImage(world)
        world.on = true
        settle(world)
        const image = grabImage(world)
        compare([image.pixel(50, 280), image.pixel(50, 20)], [Qt.color("blue"), Qt.color("white")])
        mouseClick(world, 50, 280)
        compare(log, ["click"])
        swipe(world, Qt.point(50, 280), Qt.point(250, 280))
        expectCenter(world.button, world, 250, 280, 2)
        compare(log, ["click"])
        world.on = false
        settle(world)
        mouseMove(world, 399, 1)
        tryVerify(() => grabImage(world).equals(before), patience)
    }

    function test_it_stays_on_top_when_its_siblings_change_and_keeps_a_bound_clip_and_its_own_layer() {
        const world = screen(`property alias holder: holder; property bool clips: true; property alias more: more
            Item { id: holder; width: 400; height: 100; clip: world.clips
                ${button}
                Repeater { id: more; Item { z: index } } }
            Rectangle { y: 100; width: 400; height: 200; color: "red" }`)
        world.on = true
        settle(world)
        for (const change of [() => world.more.model = 3, () => world.button.z = -1, () => world.more.model = 1,
                              () => world.button.layer.enabled = true, () => world.button.layer.enabled = false]) {
            change()
            compare(grabImage(world).pixel(50, 280), Qt.color("blue"))
        }
        verify(world.holder.clip)
        world.clips = false
        verify(!world.holder.clip)
        world.button.destroy()
        tryVerify(() => Qt.colorEqual(grabImage(world).pixel(50, 280), "red"), patience)
    }

    function test_a_body_in_a_dialog_falls_clicks_and_is_dragged_while_that_is_open() {
        const world = screen(`property alias dialog: dialog
            Dialog { id: dialog; x: 100; y: 20; padding: 0; width: 200; height: 100; closePolicy: Popup.NoAutoClose; ${button} }`)
        verify(!world.body.active)
        world.dialog.open()
        world.on = true
        tryVerify(() => { world.step(1 / 60); return world.body.active }, patience)
        settle(world)
        expectCenter(world.button, world, 150, 280)
        mouseClick(world, 150, 280)
        compare(log, ["click"])
        swipe(world, Qt.point(150, 280), Qt.point(300, 280))
        expectCenter(world.button, world, 300, 280, 2)
        world.dialog.close()
        tryVerify(() => !world.body.active, patience)
    }

    function test_a_body_takes_the_whole_control_that_it_is_declared_in_data() {
        return [{ tag: "ScrollView", qml: "ScrollView { id: control; Item { implicitHeight: 900 }" },
                { tag: "given content", qml: "Pane { id: control; contentItem: Column {}" },
                { tag: "Page", qml: "Page { id: control" }]
    }

    function test_a_body_takes_the_whole_control_that_it_is_declared_in(data) {
        const world = stepped(`property alias control: control; property alias body: body
            ${data.qml}
                width: 100; height: 100; Body { id: body } }`)
        compare(world.body.item, world.control)
    }

    function test_a_tossed_ball_comes_to_rest_by_default() {
        const world = stepped(`bounded: true
            Rectangle { x: 50; y: 50; width: 40; height: 40; radius: 20; Body { velocity: Qt.point(600, 0) } }`)
        run(world, 8)
        verify(world.idle)
    }
}
