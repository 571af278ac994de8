// A worker of a pool. Its first message opens a server, and each of the others is a request.

import { NoisetileError } from "./instance.js";
import { openServer } from "./local-server.js";

/** @type {ReturnType<typeof openServer>} */
let opened;

onmessage = async ({ data }) => {
  if (data.module) {
    opened = openServer(data);
    return;
  }
  try {
    const reply = (await opened)(data);
    postMessage(reply, { transfer: [reply.body] });
  } catch (error) {
    const { message, parameter, status } = Object(error);
    postMessage(error instanceof NoisetileError ? { refusal: [message, parameter, status] } : { crash: message });
  }
};
