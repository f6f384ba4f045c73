// A text in the form that a link holds: compressed with zlib, and written in the Base64 of URLs.

/** @param {string} text */
export async function pack(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Returns null if the link is damaged. A short link can hold a huge text, so the text is cut soon
 * after `maxBytes`.
 * @param {string} link
 * @param {number} maxBytes
 */
export async function unpack(link, maxBytes) {
  try {
    const binary = atob(link.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
    const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    const parts = [];
    let length = 0;
    while (length <= maxBytes) {
      const { done, value } = await reader.read();
      if (done) break;
      parts.push(value);
      length += value.length;
    }
    await reader.cancel();
    return await new Blob(parts).text();
  } catch {
    return null;
  }
}
