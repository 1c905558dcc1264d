/** A class's marks as a spreadsheet, or as a PDF of its sheets. */

/** @import {Register, Sheet} from "./register.js" */
import { workOf } from "../core/puzzle-state.js";
import { ask } from "../core/requests.js";
import { joined, say } from "../core/words.js";
import { decoded, scaled } from "../shell/files.js";
import { lettered, usualPaper } from "../shell/printing.js";
import { fetched } from "../storage/pictures.js";
import { pageOf } from "./register.js";

const MOST_LETTERS = 14_000_000; // of all the pictures in a request, which may have 16 MB
const SMALLEST = 200; // pixels

/** @param {Register} register @param {string} format "csv" or "pdf" @param {AbortSignal} signal @returns {Promise<Blob>} */
export async function marksFile(register, format, signal) {
  const sheets = register.sheets();
  const wanted = [];
  for (const [index, sheet] of sheets.entries()) {
    const { at = [], pupil } = sheet.list ?? {};
    const shared = "now" in sheet && sheet.now.seen.shot && sheets.some((other) => other !== sheet && pageOf(other) === pageOf(sheet));
    const name = joined("commas", [register.nameOf(sheet, index + 1), shared && !pupil && say("name.board", { board: at[2] + 1 })]);
    const looks = format === "pdf" ? { ...(await photoOf(sheet, MOST_LETTERS / (2 * sheets.length))), lettering: lettered(name) } : {};
    wanted.push({ ...register.request(sheet), ...looks, name, among_others: shared });
  }
  return ask("marks", { sheets: wanted, format, paper: usualPaper() }, signal);
}

/** A crop that no longer has the board's size would put the marks in wrong places. @param {Sheet} sheet @param {number} letters for each picture @returns {Promise<object>} */
async function photoOf(sheet, letters) {
  /** @type {(name?: string) => Promise<string>} */
  const picture = async (name = "") => fitted((await fetched("crops", name)) ?? "", letters);
  if (!("now" in sheet)) return { preview: await picture(sheet.original) };
  const { shot, puzzle } = workOf(sheet.now);
  const fits = shot?.rows === puzzle.rows && shot.cols === puzzle.cols;
  return { preview: await picture(shot?.original), crop: fits ? await picture(shot.crop) : "", corners: shot?.corners };
}

/** @param {string} address of a JPEG @param {number} letters that it may have @returns {Promise<string>} */
async function fitted(address, letters) {
  if (address.length <= letters) return address;
  const image = await decoded(address);
  let smaller = address;
  for (let scale = 1; smaller.length > letters && scale * Math.max(image.width, image.height) > SMALLEST; scale *= 0.8) {
    smaller = scaled(image, image.width * scale, image.height * scale).toDataURL("image/jpeg", 0.7);
  }
  return smaller;
}
