/** Small preferences, remembered where the browser allows it. */

/** @param {string} name @returns {string} empty if it was never set */
export function recall(name) {
  try {
    return localStorage.getItem(`patchlens.setting.${name}`) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} name @param {string} value @returns {void} */
export function remember(name, value) {
  try {
    localStorage.setItem(`patchlens.setting.${name}`, value);
  } catch {
    // The choice still holds for this visit.
  }
}
