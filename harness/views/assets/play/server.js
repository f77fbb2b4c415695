/** What the server could not do, in words for the user. */
export class Refusal extends Error {}

/**
 * Makes one of the calls in harness/views/play/playground.hpp.
 * @param {"map" | "search" | "cause" | "suite" | "replay"} name
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function callServer(name, request, signal) {
  const gone = () => {
    throw new Refusal("starbench play has stopped. Start it again, and open the address that it prints.");
  };
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(name, { method: "POST", headers, body: JSON.stringify(request), signal }).catch(gone);
  if (response.headers.get("Content-Type") !== "application/octet-stream")
    throw new Refusal((await response.text()) || response.statusText);
  // Some arrays, then JSON that points into them, then the JSON's length.
  const bytes = await response.arrayBuffer().catch(gone);
  const end = bytes.byteLength - 4;
  const text = new TextDecoder().decode(bytes.slice(end - new DataView(bytes).getUint32(end, true), end));
  const reply = JSON.parse(text, (_, value) => (Array.isArray(value?.bytes) ? bytes.slice(...value.bytes) : value));
  if (reply.error) throw new Refusal(reply.error);
  return reply;
}
