/** A WebAssembly module in the ASCII encoding of scripts/embed.js. */
export interface EncodedModule {
  digits: string;
  /** The bytes that take one digit. */
  commonBytes: number[];
  /** The characters in `code` that abbreviate a sequence of digits. */
  phrases: [char: string, phrase: string][];
  /** The range of opcodes whose next byte is in `locals` and not in `code`. */
  firstLocalOp: number;
  lastLocalOp: number;
  locals: string;
  code: string;
}

/** Reads what scripts/embed.js writes. It runs once and cold, so the loop does as little as it can. */
export function decode(module: EncodedModule): Uint8Array<ArrayBuffer> {
  const { digits, commonBytes, phrases, firstLocalOp, lastLocalOp, locals } = module;
  const commonCount = commonBytes.length;
  const byRank = [...new Set([...commonBytes, ...Array(256).keys()])];
  // A digit's byte, or for a prefix the offset of its own page in this table.
  const table = new Uint16Array(1024);
  for (let page = 0; page < 4; page++) {
    for (let i = 0; i < digits.length; i++) {
      const byte = i < commonCount ? byRank[page * commonCount + i] : (i - commonCount + 1) * 256;
      table[page * 256 + digits.charCodeAt(i)] = byte;
    }
  }
  const code = phrases.reduce((text, [char, phrase]) => text.split(char).join(phrase), module.code);
  const end = code.length;
  const bytes = new Uint8Array(end + locals.length);
  let length = 0;
  for (let position = 0, local = 0; position < end;) {
    let byte = table[code.charCodeAt(position++)];
    if (byte > 255) byte = table[byte + code.charCodeAt(position++)];
    bytes[length++] = byte;
    if (byte <= lastLocalOp && byte >= firstLocalOp) {
      byte = table[locals.charCodeAt(local++)];
      bytes[length++] = byte > 255 ? table[byte + locals.charCodeAt(local++)] : byte;
    }
  }
  return bytes.subarray(0, length);
}

export function compile(bytes: Uint8Array<ArrayBuffer>): WebAssembly.Module {
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    throw new Error(
      'waystar could not compile its WebAssembly. It needs SIMD support, and a Content Security ' +
        `Policy must allow 'wasm-unsafe-eval' in script-src. (${cause})`,
      { cause },
    );
  }
}
