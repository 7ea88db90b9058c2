/** The WebAssembly module, compressed with gzip and in Base64. `pack.ts` writes it. */
declare const code: string;
export default code;
