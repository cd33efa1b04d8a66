/** What fits in an answer once it is encrypted. */
export const MAX_SECRET_BYTES = 16 * 1024;

const encode = (text: string) => new TextEncoder().encode(text);

export const fitsSecret = (value: string) => encode(value).length <= MAX_SECRET_BYTES;

/** A single line is pasted with the line break that followed it, which is no part of it. Several, such as a key file's, stay as they are. */
export const withoutStrayBreaks = (value: string) => /^\n*([^\n]*)\n*$/.exec(value)?.[1] ?? value;

/** Encrypts a value so that only the process that asked can read it, and only as the answer to this request. */
export async function seal(value: string, requestId: string, secret: { name: string; key: string }): Promise<string> {
  const { subtle } = crypto;
  const curve = { name: "ECDH", namedCurve: "P-256" };
  const point = Uint8Array.from(atob(secret.key), (char) => char.charCodeAt(0));
  const theirs = await subtle.importKey("raw", point, curve, false, []);
  const ours = await subtle.generateKey(curve, false, ["deriveBits"]);
  const shared = await subtle.deriveBits({ name: "ECDH", public: theirs }, ours.privateKey, 256);
  const key = await subtle.deriveKey(
    {
      name: "HKDF",
      hash: "SHA-256",
      salt: new Uint8Array(),
      info: encode(`beckon secret ${requestId} ${secret.name}`),
    },
    await subtle.importKey("raw", shared, "HKDF", false, ["deriveKey"]),
    { name: "AES-GCM", length: 256 },
    false,
    ["encrypt"],
  );
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const parts = [
    await subtle.exportKey("raw", ours.publicKey),
    iv,
    await subtle.encrypt({ name: "AES-GCM", iv }, key, encode(value)),
  ];
  return btoa(parts.map((part) => String.fromCharCode(...new Uint8Array(part))).join(""));
}
