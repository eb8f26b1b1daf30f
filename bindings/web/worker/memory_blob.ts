// The reader of mails joins its pieces in a Blob, which WebKit lets no worker of a saved page read.
// assemble.py gives the worker this one in its place.

type Piece = string | ArrayBuffer | Uint8Array;

function bytesOf(piece: Piece): Uint8Array {
  if (typeof piece === "string") return new TextEncoder().encode(piece);
  return piece instanceof Uint8Array ? piece : new Uint8Array(piece);
}

export class Blob {
  private readonly whole: Uint8Array<ArrayBuffer>;

  constructor(pieces: Piece[]) {
    const parts = pieces.map(bytesOf);
    this.whole = new Uint8Array(parts.reduce((size, { length }) => size + length, 0));
    let at = 0;
    for (const part of parts) {
      this.whole.set(part, at);
      at += part.length;
    }
  }

  arrayBuffer(): Promise<ArrayBuffer> {
    return Promise.resolve(this.whole.buffer);
  }
}
