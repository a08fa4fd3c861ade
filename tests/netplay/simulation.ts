// People at simulated pages: each has a match, a display with its own rate, and hands that press at random.
import { crc32 } from "node:zlib";
import { instantiate } from "../../host/machine/instantiate.js";
import { Match } from "../../host/netplay/match.js";
import { SharedGame } from "../../host/netplay/shared-game.js";
import { InputLatch } from "../../host/shim/input-latch.js";
import { prepare } from "../../host/wasm/prepare.js";
import { createRandom } from "../support/random.js";
import { Network } from "./network.js";

const BUTTONS = [1, 2, 16, 32, 64, 128];
const FRAME = 1000 / 60;

// Booting a machine takes real time, which must take no simulated time, or a run would not repeat.
let booting;
const open = SharedGame.open;
SharedGame.open = (cartridge) => {
  booting = open(cartridge);
  return booting;
};

async function settleBoots() {
  await booting?.catch(() => {});
  await new Promise(setImmediate);
}

class Page {
  /** The buttons that its hands have pressed, in order. */
  presses = [];
  /** By frame, a hash of the memory that it confirmed. */
  confirmed = new Map();
  traces = [];
  saves = [];
  news = [];
  /** The tones that it started, each with the time. */
  tones = [];
  /** The longest time for which it wanted to play and its game stood still. */
  longestStall = 0;
  /** Its hands press only while this is true. */
  isPressing = true;
  /** `playing`, `menu`, `hidden`, or `frozen`, in which it stops ticking without a word. */
  state = "playing";
  latch = new InputLatch();
  #held = 0;
  #movedAt = 0;

  constructor(simulation, { drift = 0, pressChance = 0.1, buttons = BUTTONS, ...link } = {}) {
    const { network } = simulation;
    Object.assign(this, { network, drift, pressChance, buttons, link: network.link(link) });
    // A piece of a handover has the kind 7.
    this.link.afterEvent = (event) => (event.bytes?.[0] === 7 ? settleBoots() : undefined);
    const epoch = network.random() * 1e6;
    this.options = {
      now: () => epoch + network.now * (1 + drift),
      onNews: (news) => this.news.push(news),
      onConfirmed: ({ frame, memory, traces, disk, diskBefore }) => {
        if (this.confirmed.has(frame)) this.hasConfirmedTwice = true;
        this.confirmed.set(frame, simulation.isHashing ? crc32(memory) : 0);
        this.traces.push(...traces);
        if (disk !== diskBefore) this.saves.push(disk);
      },
    };
  }

  read = () => {
    const input = { gamepads: new Uint8Array(4), mouse: { x: 0, y: 0, buttons: 0 } };
    this.latch.read(input);
    return input;
  };

  hold(buttons) {
    this.presses.push(...BUTTONS.filter((button) => buttons & ~this.#held & button));
    this.#held = buttons;
    this.latch.setButtons("hands", buttons);
  }

  /** A page lets go of everything as it stops playing. */
  become(state) {
    if (state === "menu" || state === "hidden") {
      this.hold(0);
      this.match.rest(this.read);
    }
    this.state = state;
  }

  start(match) {
    this.match = match;
    const { network } = this;
    const refresh = () => {
      if (match.phase.name === "ended") return;
      network.at(network.now + FRAME / (1 + this.drift), refresh);
      this.#tick();
    };
    network.at(network.now + network.random() * FRAME, refresh);
    return this;
  }

  #tick() {
    const { match, network, state } = this;
    const isPlaying = state === "playing" && match.phase.name === "live";
    const before = match.game?.frame;
    if (
      state === "playing" &&
      match.game &&
      match.member < 4 &&
      this.isPressing &&
      network.random() < this.pressChance
    ) {
      const button = this.buttons[Math.floor(network.random() * this.buttons.length)];
      this.hold(this.#held ^ button);
      // Some taps are shorter than a frame.
      if (network.random() < 0.2) this.hold(this.#held ^ button);
    }
    if (state === "playing" || state === "menu") {
      const { count, values } = match.tick(state === "playing" ? this.read : undefined);
      for (let at = 0; at < 4 * count; at += 4)
        this.tones.push({ time: network.now, call: [...values.subarray(at, at + 4)] });
    }
    if (!isPlaying || match.game.frame !== before) this.#movedAt = network.now;
    this.longestStall = Math.max(this.longestStall, network.now - this.#movedAt);
  }
}

export class Simulation {
  pages = [];
  /** Whether pages keep a hash of each confirmed frame. */
  isHashing = true;

  constructor(bytes, seed = 1) {
    const random = createRandom(seed);
    this.random = () => random(2 ** 24) / 2 ** 24;
    this.network = new Network(this.random);
    this.cartridge = { name: "game", bytes, prepared: prepare(bytes) };
  }

  /** The host has played `inputs` alone before inviting. */
  async host(options, inputs = [], disk = undefined) {
    const machine = await instantiate(this.cartridge.prepared, { disk });
    for (const input of inputs) machine.step(input);
    const page = new Page(this, options);
    this.pages.push(page.start(await Match.host(() => page.link, this.cartridge, machine.snapshot(), page.options)));
    await this.run(4 * (page.link.delay + page.link.jitter) + 50);
    return page;
  }

  join(options, cartridge = (name, bytes) => ({ name, bytes, prepared: prepare(bytes) })) {
    const page = new Page(this, options);
    this.pages.push(page.start(new Match(page.link, cartridge, page.options)));
    return page;
  }

  run(duration) {
    return this.network.run(duration);
  }

  /** Everybody lets go and plays on until all has arrived, and then opens the menu, so that the match rests. */
  async finish() {
    const pages = this.pages.filter(({ match }) => match.phase.name !== "ended");
    for (const page of pages) {
      Object.assign(page, { isPressing: false, state: "playing" });
      page.hold(0);
    }
    await this.run(8000);
    for (const page of pages) page.become("menu");
    await this.run(2000);
    return pages;
  }
}

/** Plays a replay offline as `pad` sees it. Returns each frame's hash, and what it traced. */
export async function playOffline(prepared, { state, inputs }, pad = 0) {
  const traces = [];
  const machine = await instantiate(prepared, { onTrace: (line) => traces.push(line) });
  machine.restore(state);
  traces.length = 0;
  machine.memory[0x20] |= pad;
  const hashes = [];
  for (const input of inputs) {
    machine.step(input);
    hashes.push(crc32(machine.memory));
  }
  return { hashes, traces, machine };
}

/** The buttons that went down on a pad, in order. */
export function pressesIn({ inputs }, pad) {
  let before = 0;
  return [...inputs].flatMap(({ gamepads }) => {
    const down = gamepads[pad] & ~before;
    before = gamepads[pad];
    return BUTTONS.filter((button) => down & button);
  });
}
