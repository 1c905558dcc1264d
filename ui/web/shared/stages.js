/** A hint comes in stages, which the coach has worded and marked. */

/** @import {Piece} from "./board.js" */
/** @import {Stage} from "./types.js" */

/** @param {Stage | undefined} stage @returns {Piece[]} */
export function marksOf(stage) {
  return (stage?.marks ?? []).map(({ kind, patch }) => ({ patch, kind: `hint-${kind}` }));
}
