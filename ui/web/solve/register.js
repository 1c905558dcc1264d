/** A list as a class's sheets: the row that `patchlens check` would give each one as it stands now, and the two downloads. */

/** @import {Patch, Wall} from "../shared/types.js" */
/** @import {Doc} from "./document.js" */
/** @import {Gap} from "./gaps.js" */
/** @import {Session} from "./session.js" */
import { lettered, usualPaper } from "../shared/printing.js";
import { ask } from "../shared/server.js";
import { fetched } from "./picture-store.js";
import { stateKey } from "./puzzle-state.js";

/**
 * @typedef {Doc | Gap} Sheet
 * @typedef {{verdict: string, score: string, note: string, number: number | null, urgency: number, mistakes: Patch[], stray_walls: Wall[]}} Row the least urgency needs a look most
 */

const AT_A_TIME = 10; // sheets, which share one request's time
const MOST_LETTERS = 14_000_000; // of all the pictures in a request, which may have 16 MB
const SMALLEST = 200; // pixels

/** @param {Sheet} sheet @returns {string} all that its row rests on */
const keyOf = (sheet) => ("now" in sheet ? `${stateKey(sheet.now)} ${Boolean(sheet.now.shot)}` : sheet.message);

export class Register {
  /** Why some rows are missing, if the server gave none. */
  failure = "";
  /** @type {Map<string, Row>} */
  #rows = new Map();
  #asking = false;

  /** @param {Session} session @param {AbortSignal} life of the page */
  constructor(session, life) {
    this.session = session;
    this.life = life;
  }

  /** @param {Sheet} sheet @returns {Row | undefined} */
  row(sheet) {
    return this.#rows.get(keyOf(sheet));
  }

  /** Asks for the next few rows that are missing. @param {Sheet[]} sheets @returns {Promise<void>} */
  async follow(sheets) {
    const missing = sheets.filter((sheet) => !this.row(sheet)).slice(0, AT_A_TIME);
    if (this.#asking || this.failure || !missing.length) return;
    this.#asking = true;
    try {
      const { rows } = await ask("marks", { sheets: missing.map((sheet) => this.#request(sheet)) }, this.life);
      for (const [index, sheet] of missing.entries()) this.#rows.set(keyOf(sheet), rows[index]);
    } catch (error) {
      this.failure = /** @type {Error} */ (error).message;
    }
    this.#asking = false;
    if (!this.life.aborted) this.session.changed();
  }

  /** @param {Sheet[]} sheets in the order in which they came @param {"csv" | "pdf"} format @param {AbortSignal} signal @returns {Promise<Blob>} */
  async file(sheets, format, signal) {
    const wanted = [];
    for (const sheet of sheets) {
      const { at = [], name: own = "" } = sheet.list ?? {};
      const shared = "now" in sheet && sheet.now.shot && sheets.some((other) => other !== sheet && String(other.list?.at.slice(0, 2)) === String(at.slice(0, 2)));
      const name = [own, shared && `board ${at[2] + 1}`].filter(Boolean).join(", ");
      const looks = format === "pdf" ? { ...(await photoOf(sheet, MOST_LETTERS / (2 * sheets.length))), lettering: lettered(name) } : {};
      wanted.push({ ...this.#request(sheet), ...looks, name, among_others: shared });
    }
    return ask("marks", { sheets: wanted, format, paper: usualPaper() }, signal);
  }

  /** @param {Sheet} sheet @returns {object} */
  #request(sheet) {
    return "now" in sheet ? { ...this.session.verdicts.request(sheet.now), pictured: Boolean(sheet.now.shot) } : { message: sheet.message };
  }
}

/** A crop that no longer has the board's size would put the marks in wrong places. @param {Sheet} sheet @param {number} letters for each picture @returns {Promise<object>} */
async function photoOf(sheet, letters) {
  /** @type {(name?: string) => Promise<string>} */
  const picture = async (name = "") => fitted((await fetched("crops", name)) ?? "", letters);
  if (!("now" in sheet)) return { preview: await picture(sheet.original) };
  const { shot, puzzle } = sheet.now;
  const fits = shot?.rows === puzzle.rows && shot.cols === puzzle.cols;
  return { preview: await picture(shot?.original), crop: fits ? await picture(shot.crop) : "", corners: shot?.corners };
}

/** @param {string} address of a JPEG @param {number} letters that it may have @returns {Promise<string>} */
async function fitted(address, letters) {
  if (address.length <= letters) return address;
  const [image, canvas] = [await createImageBitmap(await (await fetch(address)).blob()), document.createElement("canvas")];
  let smaller = address;
  for (let scale = 1; smaller.length > letters && scale * Math.max(image.width, image.height) > SMALLEST; scale *= 0.8) {
    Object.assign(canvas, { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) });
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    smaller = canvas.toDataURL("image/jpeg", 0.7);
  }
  image.close();
  return smaller;
}
