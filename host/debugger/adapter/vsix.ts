// Makes the extension that VS Code needs before it will start a debug adapter. It has no code: its manifest names the
// command to run, and describes the launch settings. A .vsix is a ZIP, with the two index files that `vsce` writes.
import { strToU8, zipSync } from "fflate";
import { SETTINGS } from "./settings.js";

export interface Installation {
  version: string;
  /** The full paths of Node and of the command's script. VS Code often starts with no Node on its PATH. */
  node: string;
  script: string;
}

const NAME = "cartwheel";
const DESCRIPTION = "Debug Cartwheel and WASM-4 cartridges, forwards and backwards.";
const ENGINE = "^1.75.0";

/** VS Code lets a breakpoint be set only in a language that some debugger lists. */
const LANGUAGES = ["typescript", "assemblyscript", "c", "cpp", "rust", "zig"];

// biome-ignore lint/suspicious/noTemplateCurlyInString: VS Code fills it in.
const PLAY = { type: NAME, request: "launch", name: "Play", cart: "${workspaceFolder}/cart.wasm" };

/** With a fixed date, one installation always gives the same file. */
const DATE = new Date(2000, 0, 1);

const CONTENT_TYPES = `<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
`;

const packageManifest = (version: string): string => `<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${NAME}" Version="${version}" Publisher="${NAME}"/>
    <DisplayName>Cartwheel</DisplayName>
    <Description xml:space="preserve">${DESCRIPTION}</Description>
    <Categories>Debuggers</Categories>
    <Properties>
      <Property Id="Microsoft.VisualStudio.Code.Engine" Value="${ENGINE}"/>
      <Property Id="Microsoft.VisualStudio.Code.ExtensionKind" Value="workspace"/>
    </Properties>
  </Metadata>
  <Installation>
    <InstallationTarget Id="Microsoft.VisualStudio.Code"/>
  </Installation>
  <Dependencies/>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/>
  </Assets>
</PackageManifest>
`;

const extensionManifest = ({ version, node, script }: Installation): object => ({
  name: NAME,
  publisher: NAME,
  displayName: "Cartwheel",
  description: DESCRIPTION,
  version,
  license: "MIT",
  engines: { vscode: ENGINE },
  categories: ["Debuggers"],
  extensionKind: ["workspace"],
  contributes: {
    breakpoints: LANGUAGES.map((language) => ({ language })),
    debuggers: [
      {
        type: NAME,
        label: "Cartwheel",
        runtime: node,
        program: script,
        args: ["dap"],
        configurationAttributes: { launch: { required: ["cart"], properties: SETTINGS } },
        initialConfigurations: [PLAY],
        // In a snippet, `^"…"` is pasted as it stands, and the backslash keeps the variable from being filled in.
        configurationSnippets: [{ label: "Cartwheel: Play", body: { ...PLAY, cart: `^"\\${PLAY.cart}"` } }],
      },
    ],
  },
});

export const makeVsix = (installation: Installation): Uint8Array =>
  zipSync(
    {
      "extension.vsixmanifest": strToU8(packageManifest(installation.version)),
      "[Content_Types].xml": strToU8(CONTENT_TYPES),
      "extension/package.json": strToU8(`${JSON.stringify(extensionManifest(installation), null, 2)}\n`),
    },
    { mtime: DATE },
  );
