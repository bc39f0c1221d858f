import QtQuick
import DaliDynamics

// Chat heads that dock at the sides. Throw one at the others, tap one to read it, or drop one on the cross.
Rectangle {
    id: screen
    width: 360
    height: 560
    color: "#1b2033"

    ListModel {
        id: chats
        ListElement { name: "Work"; tint: "#ff7a70"; unread: 3; message: "Lunch at one?" }
        ListElement { name: "Home"; tint: "#ffc552"; unread: 0; message: "The build is green." }
        ListElement { name: "Club"; tint: "#4fdda4"; unread: 1; message: "Throw me across!" }
        ListElement { name: "Trip"; tint: "#58b9ff"; unread: 0; message: "See you there." }
    }

    Text {
        id: caption
        anchors.centerIn: parent
        color: "#f4f1ea"
        font.pixelSize: 18
        text: "Throw a head, or tap it"
    }

    Text {
        anchors { horizontalCenter: parent.horizontalCenter; top: caption.bottom; topMargin: 8 }
        color: "#919bc4"
        text: world.idle ? "idle: no frames are drawn" : "moving"
    }

    World {
        id: world
        objectName: "world"
        anchors.fill: parent
        bounded: true
        gravity: Qt.point(0, 0)

        property int held: 0

        Rectangle {
            id: bin
            anchors { horizontalCenter: parent.horizontalCenter; bottom: parent.bottom; bottomMargin: 32 }
            width: 56; height: 56; radius: 28
            color: "#4a5580"
            opacity: world.held > 0 ? 1 : 0
            Behavior on opacity { NumberAnimation { duration: 150 } }
            Text { anchors.centerIn: parent; text: "×"; color: "#f4f1ea"; font.pixelSize: 30 }
            Body { mass: 0; sensor: true }
        }

        Repeater {
            model: chats

            Rectangle {
                id: head
                required property var model
                property bool overBin: false

                objectName: model.name
                width: 64; height: 64; radius: 32
                color: overBin && body.dragging ? "#919bc4" : model.tint
                border { color: "#f4f1ea"; width: body.dragging ? 3 : 0 }
                // Not a binding, which would put the head back when its index changes.
                Component.onCompleted: { x = 8; y = 48 + 80 * model.index }

                Body {
                    id: body
                    draggable: true
                    rotationLocked: true
                    elasticity: 0.4
                    linearDamping: 0.9
                    snapEdges: Qt.LeftEdge | Qt.RightEdge
                    snapMargin: 8
                    snapBounce: 0.25

                    onCollisionStarted: (hit) => { if (hit.other === bin) head.overBin = true }
                    onCollisionEnded: (hit) => { if (hit.other === bin) head.overBin = false }
                    onDragStarted: ++world.held
                    onDragEnded: {
                        --world.held
                        if (head.overBin)
                            chats.remove(head.model.index)
                    }
                    Component.onCompleted: Qt.callLater(fling, Qt.point(0, 0)) // docks it
                }

                TapHandler {
                    onTapped: {
                        caption.text = `${head.model.name}: ${head.model.message}`
                        head.model.unread = 0
                    }
                }

                Text {
                    anchors.centerIn: parent
                    text: head.model.name
                    color: "#1b2033"
                    font { pixelSize: 19; bold: true }
                }

                Rectangle {
                    anchors.right: parent.right
                    width: 22; height: 22; radius: 11
                    color: "#f4f1ea"
                    visible: head.model.unread > 0
                    Text { anchors.centerIn: parent; text: head.model.unread; color: "#1b2033"; font.bold: true }
                }
            }
        }
    }
}
