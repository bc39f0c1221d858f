// Discs and squares of 40 px fall into a bin. Lengths are in px, and y points down.
export const SIZE = 40;
export const PIXELS_PER_METRE = 100;
export const GRAVITY = 10;
export const FRICTION = 0.5;
export const ELASTICITY = 0.2;
export const FRAME_SECONDS = 1 / 60;
export const FRAMES = 180;

export function makeScene(count) {
  const columns = Math.ceil(Math.sqrt(count * 1.5));
  const pitch = SIZE * 1.25;
  const width = (columns + 1) * pitch;
  const height = (Math.ceil(count / columns) + 4) * pitch;
  const bodies = Array.from({ length: count }, (_, index) => ({
    round: (index + Math.floor(index / columns)) % 2 === 0,
    x: ((index % columns) + 1) * pitch + 4 * Math.sin(index * 12.9898),
    y: (Math.floor(index / columns) + 1) * pitch,
  }));
  const walls = [
    { x: width / 2, y: height + 50, width: width + 200, height: 100 },
    { x: -50, y: height / 2, width: 100, height },
    { x: width + 50, y: height / 2, width: 100, height },
  ];
  return { width, height, bodies, walls };
}
