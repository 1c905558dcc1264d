/**
 * The shapes of the data, as the server's JSON has them. Rows and columns count from 0.
 *
 * @typedef {"any" | "square" | "wide" | "tall"} Shape
 * @typedef {"area" | "difference"} Rule
 * @typedef {{number: number | null, shape: Shape}} Content
 * @typedef {Content & {row: number, col: number}} Clue
 * @typedef {{rule: Rule, rows: number, cols: number, clues: Clue[]}} Puzzle
 * @typedef {number[]} Cell row, column
 * @typedef {number[]} Patch top, left, height, width
 * @typedef {[row: number, col: number, side: "right" | "below"]} Wall
 * @typedef {Record<string, string>} Badges the colours that were seen, such as {"0,3": "#c81e5a"}
 * @typedef {{puzzle: Puzzle, badges: Badges}} Badged a puzzle with those colours
 * @typedef {{row: number | null, col: number | null, message: string, data?: {id: string, arguments: object},
 *   alternatives: (Content | null)[]}} Doubt `data` is its message in no language; a doubt that an earlier release stored has none
 * @typedef {{kind: string, patch: Patch, clue?: Cell, label?: string, grows?: boolean}} Mark
 * @typedef {{kind: string, title: string, text: string, where: string, marks: Mark[],
 *   remove: Patch[], place: Patch | null, erase?: Wall[], cases?: Stage[], cases_are?: "moves" | "cases" | "proof"}} Stage
 * @typedef {{technique: string, name: string, text: string, cells: Cell[], patch: Patch | null, because: Cell[],
 *   stages: Stage[]}} Step
 */
export {};
