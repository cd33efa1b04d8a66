import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { HttpsProxyAgent } from "https-proxy-agent";
import { getProxyForUrl } from "proxy-from-env";
import { ConfigError } from "./errors.js";

/**
 * The HTTP proxy that the environment names for an address, if it names one.
 * A proxy is never asked for a plain address, which is on this computer and takes the key in clear.
 */
export function proxyFor(address: string): string | undefined {
  const secure = address.replace(/^wss:/i, "https:");
  const proxy = /^https:/i.test(secure) && getProxyForUrl(secure);
  if (!proxy) return undefined;
  if (/^https?:/i.test(proxy)) return proxy;
  // A SOCKS proxy in ALL_PROXY is for the programs that can use one. One in HTTPS_PROXY mustn't be gone round.
  if (process.env.https_proxy || process.env.HTTPS_PROXY) {
    throw new ConfigError("HTTPS_PROXY must be an http:// or https:// proxy.");
  }
  return undefined;
}

/** The way through the address's proxy, if it has one. It ends with the signal. */
export function tunnel(address: string, signal: AbortSignal): http.Agent | undefined {
  const proxy = proxyFor(address);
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
