/** Every way in: the file picker, a drop, a paste, the samples, the example and an empty board. */

/** @import {Shell} from "../shared/shell.js" */
/** @import {Session, Shot} from "./session.js" */
/** @import {Whole} from "./corners.js" */
import { html } from "../shared/dom.js";
import { decode } from "../shared/link.js";
import { BASE, ask } from "../shared/server.js";
import { markCorners } from "./corners.js";
import { blank } from "./session.js";

const EXAMPLE = "1a4x4-4Sb4Tb2Te6Wc";

export class Intake {
  reading = false;
  #request = new AbortController();
  #mostBytes = Infinity;
  /** @type {Shot | null} */
  #shown = null;
  /** The file behind each screenshot, for reading it again. @type {WeakMap<Shot, {file: Blob, whole: Whole}>} */
  #originals = new WeakMap();

  /** @param {Shell} shell @param {Session} session @param {() => void} onLoaded */
  constructor(shell, session, onLoaded) {
    this.shell = shell;
    this.session = session;
    this.onLoaded = onLoaded;
    const picker = shell.find("file");
    for (const id of ["open", "drop"]) shell.click(id, () => picker.click());
    picker.addEventListener("change", () => {
      if (picker.files[0]) this.read(picker.files[0]);
      picker.value = "";
    });
    shell.click("example", () => this.#load({ puzzle: decode(EXAMPLE), doubts: [], shot: null }));
    shell.click("empty", () => this.#load(blank(session.work.puzzle.rows, session.work.puzzle.cols)));
    shell.click("adjust", () => this.adjust());
    this.#listenForTransfers();
    session.watch(() => this.#render());
    ask("setup").then(({ samples, most_bytes, image_suffixes }) => {
      picker.accept += `,${image_suffixes}`;
      this.#mostBytes = most_bytes;
      shell.find("samples").replaceChildren(...samples.map((/** @type {string} */ name) => this.#sampleButton(name)));
    }, (error) => shell.notify(error.message));
  }

  /** @param {Blob} file @param {string} [query] the grid, where the user has marked it @returns {Promise<void>} */
  async read(file, query = "") {
    if (file.size > this.#mostBytes) {
      this.shell.notify(`The file is larger than ${this.#mostBytes / 2 ** 20} MB; crop it to the board or save it smaller.`);
      return;
    }
    this.#request.abort();
    const { signal } = (this.#request = new AbortController());
    this.shell.notify("");
    this.#setReading(true);
    try {
      const { puzzle, doubts, shot, whole, refusal } = await ask(`read${query}`, file, signal);
      if (refusal) {
        this.shell.notify(refusal, ["Mark the board", () => this.#mark(file, whole)]);
      } else {
        if (shot) this.#originals.set(shot, { file, whole });
        this.#load({ puzzle, doubts, shot });
      }
    } catch (caught) {
      const error = /** @type {Error} */ (caught);
      if (signal.aborted) return;
      this.shell.notify(error.message, error.cause ? ["Try again", () => this.read(file, query)] : undefined);
    }
    this.#setReading(false);
  }

  /** Lets the user mark the grid on the present screenshot; after a reload, on its crop. @returns {Promise<void>} */
  async adjust() {
    const { shot } = this.session.work;
    if (!shot) return;
    const whole = { preview: shot.crop, corners: [[0, 0], [1, 0], [1, 1], [0, 1]] };
    const original = this.#originals.get(shot) ?? { file: await (await fetch(shot.crop)).blob(), whole };
    this.#mark(original.file, original.whole);
  }

  /** @param {Blob} file @param {Whole} whole @returns {void} */
  #mark(file, whole) {
    this.shell.notify("");
    markCorners(this.shell, whole, this.session.work.puzzle, (size, corners) => {
      this.read(file, `?${new URLSearchParams({ size, corners: JSON.stringify(corners) })}`);
    });
  }

  /** @param {import("./session.js").Work} work @returns {void} */
  #load(work) {
    this.#request.abort();
    this.reading = false;
    this.shell.notify("");
    this.session.load(work);
    this.onLoaded();
  }

  /** @param {boolean} reading @returns {void} */
  #setReading(reading) {
    this.reading = reading;
    this.session.changed();
  }

  /** @returns {void} */
  #listenForTransfers() {
    const { shell } = this;
    /** @type {(event: Event, transfer: DataTransfer | null) => void} */
    const receive = (event, transfer) => {
      event.preventDefault();
      const text = transfer?.getData("text/plain") ?? "";
      // A spreadsheet offers a picture of its cells beside their text, and the text is exact.
      const file = text.includes("\t") ? null : transfer?.files[0];
      if (file || text.trim()) this.read(file ?? new Blob([text]));
      else shell.notify("There is no image or text in that; copy a screenshot first.");
    };
    shell.listen("paste", (event) => shell.root.activeElement?.matches("input") || receive(event, event.clipboardData));
    shell.listen("drop", (event) => receive(event, event.dataTransfer));
    for (const type of ["dragover", "dragleave", "drop"]) {
      shell.listen(type, (event) => {
        event.preventDefault();
        shell.find("page").classList.toggle("dragging", type === "dragover");
      });
    }
    // Some phone keyboards insert their clipboard as typing.
    shell.find("paste").addEventListener("beforeinput", (/** @type {InputEvent} */ event) => {
      event.preventDefault();
      if (event.dataTransfer) receive(event, event.dataTransfer);
      else if (event.data && event.data.length > 1) this.read(new Blob([event.data]));
    });
  }

  /** @param {string} name such as "patches-dark.png" @returns {HTMLElement} */
  #sampleButton(name) {
    const src = String(new URL(`samples/${name}`, BASE));
    const label = name[0].toUpperCase() + name.slice(1, -4).replace("-", ", ");
    const click = () => fetch(src).then((response) => response.blob()).then(
      (file) => this.read(file),
      () => this.shell.notify("The sample could not be loaded. Check that Patchlens is running."),
    );
    return html("button", { click }, html("img", { src, alt: "", loading: "lazy", draggable: "false" }), label);
  }

  /** @returns {void} */
  #render() {
    const { shell, session: { work: { shot } } } = this;
    shell.find("page").classList.toggle("reading", this.reading);
    shell.find("drop").hidden = Boolean(shot);
    shell.find("crop").hidden = shell.find("adjust").hidden = !shot;
    if (shot && shot !== this.#shown) shell.find("crop").src = shot.crop;
    this.#shown = shot;
  }
}
