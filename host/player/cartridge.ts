// Gets a cartridge into a browser, from a URL or a file, and makes it ready to run.
import { CartError } from "../wasm/cart-error.js";
import { MAX_CART_SIZE } from "../wasm/limits.js";
import { prepare } from "../wasm/prepare.js";
import type { Prepared } from "../wasm/prepared.js";

export interface LoadedCartridge {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  prepared: Prepared;
  /** Where it came from, unless it was a file. */
  url?: URL;
}

export interface DownloadOptions {
  signal?: AbortSignal;
  /** `total` is missing when the server does not say how many bytes are to come. */
  onProgress?(received: number, total?: number): void;
}

const LIMIT = `the limit of ${MAX_CART_SIZE / 2 ** 20} MiB`;

const refusal = (source: string, reason: string) => new Error(`Cannot open “${source}”: ${reason}`);

function load(file: string, content: ArrayBuffer): LoadedCartridge {
  const name = file.replace(/\.wasm$/i, "") || "cartridge";
  const bytes = new Uint8Array(content);
  const prepared = prepare(bytes);
  for (const warning of prepared.warnings) console.warn(`${name}: ${warning}`);
  return { name, bytes, prepared };
}

export async function cartridgeFromFile(file: File): Promise<LoadedCartridge> {
  if (file.size > MAX_CART_SIZE) throw refusal(file.name, `the file is too large: ${file.size} bytes is over ${LIMIT}`);
  const content = await file.arrayBuffer().catch(() => {
    throw refusal(file.name, "it cannot be read. Is it a folder, or was it moved?");
  });
  try {
    return load(file.name, content);
  } catch (error) {
    throw refusal(file.name, (error as Error).message);
  }
}

/** Of several files it takes the first cartridge, since a build leaves other files beside one. */
export async function cartridgeFromDrop({ items }: DataTransfer): Promise<LoadedCartridge> {
  const dropped = [...items].filter(({ kind }) => kind === "file");
  const item = dropped.find((each) => /\.wasm$/i.test(each.getAsFile()?.name ?? "")) ?? dropped[0];
  const file = item.getAsFile() as File;
  if (item.webkitGetAsEntry()?.isDirectory)
    throw refusal(file.name, "it is a folder. Drop the .wasm file that is in it.");
  return cartridgeFromFile(file);
}

/** Stops as soon as the body is past the limit, so its whole size is never known. */
async function readBody({ body, headers }: Response, onProgress: DownloadOptions["onProgress"]): Promise<ArrayBuffer> {
  // The length of a compressed body says nothing about the bytes that come out of it.
  const length = headers.has("Content-Encoding") ? 0 : Number(headers.get("Content-Length"));
  const reader = body?.getReader();
  const pieces: BlobPart[] = [];
  let received = 0;
  while (reader) {
    const { value } = await reader.read();
    if (!value) break;
    pieces.push(value);
    received += value.length;
    if (received > MAX_CART_SIZE) {
      reader.cancel();
      throw new CartError("invalid", `the file is too large: it is over ${LIMIT}`);
    }
    onProgress?.(received, received <= length ? length : undefined);
  }
  return new Blob(pieces).arrayBuffer();
}

export async function cartridgeFromUrl(address: string, options: DownloadOptions = {}): Promise<LoadedCartridge> {
  if (!URL.canParse(address, document.baseURI)) throw refusal(address, "that is not a URL");
  const url = new URL(address, document.baseURI);
  // Unlike decodeURIComponent, this lets a stray percent sign pass.
  const query = new URLSearchParams(`file=${url.pathname.replace(/.*\//, "").replace(/[+&]/g, encodeURIComponent)}`);
  let status = "it cannot be reached, or its server does not let other sites load it (CORS)";
  try {
    const response = await fetch(url, { signal: options.signal });
    status = response.ok ? "the download broke off" : `the server answered ${response.status}`;
    if (response.ok) return { ...load(query.get("file") ?? "", await readBody(response, options.onProgress)), url };
  } catch (error) {
    if (error instanceof CartError) status = error.message;
  }
  throw refusal(address, status);
}
