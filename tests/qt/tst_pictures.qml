import QtQuick

WorldTest {
    name: "Pictures"

    // 4 by 2 pixels, of which the two at the bottom left are solid.
    readonly property string picture: "data:," + encodeURIComponent(
        '/* XPM */\nstatic char* p[] = {\n"4 2 2 1",\n". c None",\n"x c #000000",\n"....",\n"xx.."};\n')

    function test_an_image_shape_lines_up_in_each_fill_mode_data() {
        return [{ tag: "stretched", more: "", inside: [10, 70], outside: [[10, 30], [50, 70]] },
                { tag: "fitted", more: "fillMode: Image.PreserveAspectFit", inside: [10, 50], outside: [[10, 70], [10, 30]] },
                { tag: "mirrored", more: "mirror: true", inside: [70, 70], outside: [[10, 70]] },
                { tag: "cropped", more: "fillMode: Image.PreserveAspectCrop", inside: [35, 70], outside: [[45, 70], [-10, 70]] }]
    }

    function test_an_image_shape_lines_up_in_each_fill_mode(data) {
        const world = stepped(`property alias image: image
            Image { id: image; x: 100; y: 100; width: 80; height: 80; smooth: false; ${data.more}
                Body { mass: 0; shapes: [ImageShape {}] } }`)
        const isSolid = ([x, y]) => world.itemsAt(Qt.point(100 + x, 100 + y)).length === 1
        world.image.source = picture
        tryVerify(() => !isSolid(data.outside[0]), patience)
        verify(isSolid(data.inside) && !data.outside.some(isSolid))
    }

    function test_an_image_shape_needs_an_image() {
        ignoreWarning(/must be an Image/)
        stepped("Item { width: 9; height: 9; Body { shapes: [ImageShape {}] } }")
    }

    function test_a_cart_drives_on_wheels_over_a_chain() {
        const wheel = x => `Rectangle { id: w${x}; x: ${x}; y: 220; width: 30; height: 30; radius: 15; Body { friction: 1 } }
            Joint { type: Joint.Wheel; bodyA: cart; bodyB: w${x}; motorVelocity: 180; motorForce: 2 }`
        const world = stepped(`property alias cart: cart
            Item { Body { mass: 0; friction: 1; elasticity: 0
                shapes: [ChainShape { points: [Qt.point(0, 100), Qt.point(0, 250), Qt.point(200, 250), Qt.point(400, 250)] }] } }
            Item { id: cart; x: 30; y: 190; width: 100; height: 20; Body { id: body; mass: 5 } }
            property alias body: body
            ${wheel(20)}
            ${wheel(110)}`)
        run(world, 3)
        fuzzyCompare(world.body.velocity.x, Math.PI * 15, 1)
        // Two springs with a period of half a second.
        fuzzyCompare(world.cart.y, 190 + 1000 / (2 * (4 * Math.PI) ** 2), 0.5)
    }
}
