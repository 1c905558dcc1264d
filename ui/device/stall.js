/** How long nothing may arrive before the page says so, and before a download begins again. A browser would wait for minutes. */
export const STALL_MILLISECONDS = { said: 5000, ended: 20_000 };
