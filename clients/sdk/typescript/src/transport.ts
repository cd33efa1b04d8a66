import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { HttpsProxyAgent } from "https-proxy-agent";
import { getProxyForUrl } from "proxy-from-env";

/**
 * The way through the proxy that the environment names for an address, if it names one. It ends with the signal.
 * A proxy is never asked for a plain address, which is on this computer and takes the key in clear.
 */
export function tunnel(address: string, signal: AbortSignal): http.Agent | undefined {
  const secure = address.replace(/^wss:/i, "https:");
  const proxy = /^https:/i.test(secure) && getProxyForUrl(secure);
  return proxy ? new HttpsProxyAgent(proxy, { signal }) : undefined;
}

/** Makes one request, and follows no redirect. Node's fetch would ignore the proxy variables. */
export function send(
  address: string,
  headers: Record<string, string>,
  body: string | undefined,
  signal: AbortSignal,
): Promise<{ status: number; body: string }> {
  return new Promise((resolve, reject) => {
    const options = { method: body ? "POST" : "GET", headers, signal, agent: tunnel(address, signal) };
    signal.addEventListener("abort", () => reject(signal.reason));
    (/^https:/i.test(address) ? https : http)
      .request(address, options, (response) => {
        text(response).then((body) => resolve({ status: response.statusCode ?? 0, body }), reject);
      })
      .on("error", reject)
      .end(body);
  });
}
