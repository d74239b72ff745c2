/** The program cannot wait for a promise. So what it asks for before it has come holds the page up. */
export function fetchNow(address: URL, charset: "utf-8" | "x-user-defined"): string {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.overrideMimeType(`text/plain; charset=${charset}`);
  request.send();
  return request.responseText;
}
