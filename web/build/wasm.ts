// The little of WebAssembly's binary format that the build reads.
const HEADER_BYTES = 8;
const [CUSTOM_SECTION, CODE_SECTION] = [0, 10];

/** A number in LEB128, and where it ends. */
function number(bytes: Buffer, at: number): [number, number] {
  const byte = bytes.readUInt8(at);
  if (byte < 0x80) return [byte, at + 1];
  const [higher, end] = number(bytes, at + 1);
  return [higher * 0x80 + byte - 0x80, end];
}

function* sections(bytes: Buffer): Generator<{ id?: number; start: number; contents: number; end: number }> {
  for (let start = HEADER_BYTES; start < bytes.length; ) {
    const [size, contents] = number(bytes, start + 1);
    yield { id: bytes[start], start, contents, end: (start = contents + size) };
  }
}

export function withoutNames(bytes: Buffer): Buffer {
  const kept = [...sections(bytes)].filter(({ id }) => id !== CUSTOM_SECTION);
  return Buffer.concat([bytes.subarray(0, HEADER_BYTES), ...kept.map(({ start, end }) => bytes.subarray(start, end))]);
}

/** Of those that are not imported, in order. */
export function functionSizes(bytes: Buffer): number[] {
  const { contents = 0, end = 0 } = [...sections(bytes)].find(({ id }) => id === CODE_SECTION) ?? {};
  const sizes = [];
  for (let [, at] = number(bytes, contents); at < end; ) {
    const [size, body] = number(bytes, at);
    sizes.push(size);
    at = body + size;
  }
  return sizes;
}
