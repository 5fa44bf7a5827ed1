/** A server is the same one over http and https, and under either name for loopback. */
export const serverOf = (url: string): string =>
  url.replace(/^https?:\/\//, '').replace(/^(localhost|\[::1\])(?=[:/]|$)/, '127.0.0.1');

/** For an address as a person writes it. */
export function isSameServer(typed: string, url: string): boolean {
  const tidy = (address: string) => serverOf(address.trim().toLowerCase()).replace(/\/+$/, '');
  return tidy(typed) === tidy(url);
}
