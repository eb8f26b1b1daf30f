// Names an attached message, so that a phone or a desktop knows what opens it.
import type { Bytes } from "../jobs";

const BY_START: [RegExp, string][] = [
  [/^%PDF-/, "pdf"],
  [/^.PNG\r\n/, "png"],
  [/^\xFF\xD8\xFF/, "jpg"],
  [/^GIF8[79]a/, "gif"],
  [/^PK[^]*\[Content_Types\]\.xml[^]*word\//, "docx"],
  [/^PK[^]*\[Content_Types\]\.xml[^]*xl\//, "xlsx"],
  [/^PK[^]{28}mimetypeapplication\/vnd\.oasis\.opendocument\.text/, "odt"],
  [/^PK/, "zip"],
];

// A stranger chose the signature's name, so it may not make a program of the message.
const DOCUMENT =
  /([^/\\]+\.(pdf|png|jpe?g|gif|heic|txt|md|csv|docx|xlsx|pptx|od[tsp]|zip|mp[34]))\.oneof$/i;

export function nameFor(message: Bytes, signatureName: string, isText: boolean): string {
  const own = DOCUMENT.exec(signatureName)?.[1];
  if (own) return own;
  const start = String.fromCharCode(...message.subarray(0, 4096));
  const [, extension = isText ? "txt" : "bin"] = BY_START.find(([mark]) => mark.test(start)) ?? [];
  return `message.${extension}`;
}
