import { after, before } from "node:test";

import { startDaemon } from "../support/daemon.mjs";
import { launch } from "./browser.mjs";

/** Gives the enclosing suite a server and a browser. */
export function withServerAndBrowser() {
  const shared = {};
  before(async () => {
    shared.daemon = await startDaemon();
    shared.browser = await launch();
  });
  after(() => Promise.all([shared.browser?.close(), shared.daemon?.stop()]));
  return shared;
}
