import QtQuick
import QtQuick.Controls
import QtQuick.Layouts
import DaliDynamics

// An ordinary settings screen. Each line with a Body is all that makes an item fall and return.
World {
    width: 380
    height: 600
    bounded: true
    settleTime: 3000

    component Falls: Body { keepsLayout: true; elasticity: 0.2; draggable: loose }

    Pane { anchors.fill: parent }

    ColumnLayout {
        anchors { fill: parent; margins: 12 }
        spacing: 12

        RowLayout {
            z: 1 // so that nothing can land on the switch
            Label {
                text: "Settings"
                font.pixelSize: 26
                Falls { loose: gravity.checked }
            }
            Item { Layout.fillWidth: true }
            Switch { id: gravity; objectName: "gravity"; text: "Gravity" }
        }

        GroupBox {
            title: "Volume"
            Slider { objectName: "volume"; value: 0.5 }
            Falls { loose: gravity.checked }
        }

        ListView {
            objectName: "list"
            Layout.fillWidth: true
            Layout.preferredHeight: 190
            clip: true
            spacing: 4
            model: ["Wi-Fi", "Bluetooth", "Location", "Flight mode", "Night light", "Hotspot", "Sync", "Backup", "Beta"]
            delegate: CheckDelegate {
                required property string modelData
                width: 230
                height: 44
                text: modelData
                background: Rectangle { color: "#dfe6f5"; radius: 6 }
                Falls { loose: gravity.checked }
            }
        }

        Button {
            objectName: "apply"
            Layout.alignment: Qt.AlignRight
            text: "Apply"
            Falls { loose: gravity.checked }
        }

        Item { Layout.fillHeight: true }
    }
}
