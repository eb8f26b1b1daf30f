/** What file managers leave in folders. The command skips the same names. */
export function isLitter(path: string): boolean {
  return /(^|\/)(\.DS_Store|Thumbs\.db|\._[^/]*)$/.test(path);
}
