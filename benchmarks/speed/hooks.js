/** Drives a page from within, by the hooks in docs/api.md, so that no driver's delay counts. Times are in milliseconds. */
window.hooks = {
  view: window,

  find(selector) {
    const host = this.view.document.querySelector("[data-ready]");
    return host && (host.matches(selector) ? host : host.shadowRoot.querySelector(selector));
  },

  async until(test) {
    while (!test()) await new Promise((resume) => setTimeout(resume, 4));
    return performance.now();
  },

  give(files) {
    const transfer = new this.view.DataTransfer();
    for (const file of files) transfer.items.add(file);
    Object.assign(this.find("input[type=file]"), { files: transfer.files }).dispatchEvent(new Event("change", { bubbles: true }));
  },

  async answered(base64) {
    const file = new this.view.File([Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0))], "screenshot");
    const ready = await this.until(() => this.find("input[type=file]"));
    this.give([file]);
    return [ready, await this.until(() => this.find("[data-played]")?.checkVisibility())];
  },

  async marked(name) {
    await this.until(() => performance.getEntriesByName(name).length);
    return performance.getEntriesByName(name)[0].startTime;
  },
};
