// Everything that a game imports, as "cartwheel/sdk". What a game does not use is left out of its cartridge.
export * from "../abi";
export { Animation, Sheet } from "./animation";
export { Sprite } from "./art";
export * from "./box";
export * from "./buttons";
export { beginHud, cameraX, cameraY, endHud, followCamera, setCamera, shakeCamera, updateCamera } from "./camera";
export * from "./colors";
export * from "./draw/animation";
export * from "./draw/effects";
export * from "./draw/maps";
export * from "./draw/menus";
export * from "./draw/pixels";
export * from "./draw/shapes";
export * from "./draw/sprites";
export * from "./draw/text";
export * from "./effects";
export * from "./fixed";
export * from "./flow";
<<<<<<< HEAD
export { Font } from "./font";
=======
export * from "./maps";
>>>>>>> 890fdcd (Import maps from Tiled and LDtk, and draw and move through them)
export * from "./math";
export * from "./mouse";
export * from "./music";
export * from "./pixels";
export * from "./pool";
export * from "./random";
export * from "./save";
export * from "./sound";
export * from "./strings";
export { textWidth, wrappedHeight } from "./text-layout";
export * from "./tune/index";
