// A small LDtk project with two levels, in the shape that LDtk 1.5 saves.
import { speckles } from "./map-files.js";

const field = (__identifier, __type, __value) => ({ __identifier, __type, __value });
/** The tileset has four tiles of 8 by 8 in a row, a pixel apart and a pixel from its edge. */
const ldtkTile = (t, x, y, f = 0) => ({ px: [x, y], src: [1 + 9 * t, 1], f, t, a: 1 });

function layerInstance(__identifier, __type, layerDefUid, content) {
  const empty = { intGridCsv: [], autoLayerTiles: [], gridTiles: [], entityInstances: [] };
  const place = { __cWid: 3, __cHei: 2, __gridSize: 8, __pxTotalOffsetX: 0, __pxTotalOffsetY: 0 };
  return {
    __identifier,
    __type,
    layerDefUid,
    __opacity: 1,
    visible: true,
    __tilesetDefUid: 9,
    ...place,
    ...empty,
    ...content,
  };
}

const entity = (__identifier, iid, px, fieldInstances, more = {}) => ({
  ...{ __identifier, iid, px, __pivot: [0.5, 1], width: 6, height: 4, __tile: null, fieldInstances },
  ...more,
});

function level(identifier, worldX, entityInstances) {
  return {
    ...{ identifier, iid: `${identifier} id`, worldX, worldY: 0, worldDepth: 0, pxWid: 24, pxHei: 16 },
    fieldInstances: [field("Title", "String", `The ${identifier}`), field("fog", "Color", "#102030")],
    layerInstances: [
      layerInstance("Things", "Entities", 1, { entityInstances, __tilesetDefUid: null }),
      layerInstance("Decor", "Tiles", 2, {
        gridTiles: [ldtkTile(2, 0, 0, 1), ldtkTile(3, 0, 0, 2)],
        __pxTotalOffsetX: 1,
      }),
      layerInstance("Moss", "AutoLayer", 3, { autoLayerTiles: [ldtkTile(1, 11, 2, 3)] }),
      layerInstance("Walls", "IntGrid", 4, {
        intGridCsv: [0, 0, 0, 1, 2, 1],
        autoLayerTiles: [ldtkTile(0, 0, 8), ldtkTile(0, 16, 8, 1)],
      }),
    ],
  };
}

export function ldtkProject() {
  const door = (iid, entityIid) =>
    entity(
      "Door",
      iid,
      [12, 8],
      [
        field("leads_to", "EntityRef", { entityIid }),
        field("needs", "Array<LocalEnum.Item>", ["Key", "Torch"]),
        field("path", "Array<Point>", [{ cx: 2, cy: 1 }]),
        field("mat", "Point", null),
      ],
    );
  const intGridValues = [
    { value: 2, identifier: "water", groupUid: 0 },
    { value: 1, identifier: "stone", groupUid: 1 },
  ];
  return {
    jsonVersion: "1.5.3",
    defaultGridSize: 8,
    worldLayout: "Free",
    worlds: [],
    defs: {
      layers: [
        ...["Things", "Decor", "Moss"].map((identifier, index) => ({ identifier, uid: index + 1 })),
        { identifier: "Walls", uid: 4, intGridValues, intGridValuesGroups: [{ uid: 1, identifier: "solid" }] },
      ],
      entities: [
        { identifier: "Door", fieldDefs: [] },
        { identifier: "Ghost", fieldDefs: [{ identifier: "speed", __type: "Float" }] },
      ],
      tilesets: [
        {
          ...{ identifier: "Tiles", uid: 9, relPath: "tiles.png", tileGridSize: 8, spacing: 1, padding: 1, __cWid: 4 },
          enumTags: [{ enumValueId: "Thorns", tileIds: [3] }],
          customData: [{ tileId: 3, data: "ouch" }],
        },
      ],
    },
    levels: [level("Hall", 0, [door("a", "b")]), level("Cellar", 24, [door("b", "a")])],
  };
}

export const LDTK_TILES = speckles(37, 10);
