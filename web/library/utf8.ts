/** A file's bytes in UTF-8. It is in UTF-16 if its byte order mark says so. */
export async function utf8(file: Blob): Promise<Uint8Array> {
  const content = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[content.subarray(0, 2).join()];
  return encoding ? new TextEncoder().encode(new TextDecoder(encoding).decode(content)) : content;
}
