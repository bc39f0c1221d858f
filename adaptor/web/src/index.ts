import { loadCore } from "./core.js";
import { World, type WorldSettings } from "./world.js";

export type { Body, BodyEvents, BodyOptions, BodySettings } from "./body.js";
export type { CollisionEvent, ReleaseEvent } from "./events.js";
export type { Field, FieldSettings } from "./field.js";
export type { Joint, JointEvents, JointOptions, JointSettings } from "./joint.js";
export type { Point } from "./space.js";
export type { World, WorldEvents, WorldSettings } from "./world.js";

/**
 * Makes a world that fills the inside of `element`, or the window if that is `document.body`. The first call loads the
 * WebAssembly module.
 */
export async function createWorld(element: HTMLElement, settings: Partial<WorldSettings> = {}): Promise<World> {
  return new World(await loadCore(), element, settings);
}
