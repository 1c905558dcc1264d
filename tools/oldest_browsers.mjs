/**
 * Checks the JavaScript against the oldest browsers that Patchlens supports: npm run browsers
 *
 * It runs tsc with a DOM that has only what they all have, by MDN's data. A newer method is made optional, so it may be
 * called behind a test. Anything else that is newer is taken away. jsconfig.json's target does this for the language.
 */

import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const OLDEST = { safari: 16.4, safari_ios: 16.4, chrome: 112, chrome_android: 112, firefox: 121, firefox_android: 121 };
/** Used only behind a test that tsc cannot follow, or in an event that only such browsers send. */
const GUARDED = /^(Navigator\/share|Clipboard\/(read|write)|MediaDevices\/getDisplayMedia|Window\/(navigation|requestIdleCallback))$|^(ClipboardItem|Touch|Navigat(ion|eEvent))/;
const MISFILED = "Request/body"; // TypeScript has this link for a response's body too
/** A comment's link to MDN, and the one line or the class that it is about. */
const DECLARATION = /(docs\/Web\/API\/([\w/]+)\)\n *\*\/\n)( +[^\n{]*;\n|declare (?:var|function) [^\n{]*;\n)?/g;
const WORK = "node_modules/.cache/oldest-browsers";

const { api } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** @param {string} path as in MDN's addresses @returns {boolean} */
function everywhere(path) {
  const support = path.split("/").reduce((feature, name) => feature?.[name], api)?.__compat?.support;
  const version = (/** @type {unknown} */ text) => Number.parseFloat(String(text).replace("≤", ""));
  return !support || path === MISFILED || GUARDED.test(path) || Object.entries(OLDEST).every(([browser, oldest]) =>
    [support[browser]].flat().some(({ version_added, version_removed, flags, prefix, alternative_name }) =>
      version(version_added) <= oldest && !(version(version_removed) <= oldest) && !flags && !prefix && !alternative_name));
}

const [compiler] = readdirSync("node_modules/@typescript");
const lacking = [];
let dom = readFileSync(`node_modules/@typescript/${compiler}/lib/lib.dom.d.ts`, "utf8").replaceAll("\r", "");
dom = dom.replace(DECLARATION, (whole, comment, path, line = "") => {
  if (everywhere(path)) return whole;
  lacking.push(path);
  return comment + (/^ +\w+[<(]/.test(line) ? line.replace(/\w+/, "$&?") : "");
});
dom = dom.replace(/^declare var (\w+): \{\n.*?^\};\n/gms, (whole, name) => (everywhere(name) ? whole : ""));
if (!lacking.includes("URLSearchParams/size")) throw new Error("TypeScript's DOM no longer links to MDN as this expects.");

mkdirSync(WORK, { recursive: true });
writeFileSync(`${WORK}/dom.d.ts`, dom);
const { compilerOptions, include } = JSON.parse(readFileSync("jsconfig.json", "utf8"));
writeFileSync(`${WORK}/jsconfig.json`, JSON.stringify({
  compilerOptions: { ...compilerOptions, lib: [compilerOptions.target], skipLibCheck: true },
  files: ["dom.d.ts"],
  include: include.map((pattern) => `../../../${pattern}`),
}));
const { status } = spawnSync("tsc", ["--project", `${WORK}/jsconfig.json`], { stdio: "inherit", shell: process.platform === "win32" });
if (status !== 0) {
  console.error(`One of ${JSON.stringify(OLDEST)} lacks the above. Do without it, or test for it first.`);
  process.exit(1);
}
