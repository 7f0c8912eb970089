// What a lab is called: in a link, and in the browser's storage.

function allLabs(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>("backprop-lab")];
}

/** How a link names a lab on its page: by its id, or else by its place. */
export function linkName(element: HTMLElement): string {
  return element.id || String(allLabs().indexOf(element) + 1);
}

export function labNamed(name: string | null): HTMLElement | undefined {
  return allLabs().find((lab) => linkName(lab) === name);
}

function givenName(element: HTMLElement): string {
  return element.getAttribute("remember") || element.id || String(element.getAttribute("lesson"));
}

/** The page with its query, less the language, and then the lab. Labs that share a name are told apart by their order. */
export function storageName(element: HTMLElement): string {
  const query = new URLSearchParams(location.search);
  query.delete("lang");
  query.sort();
  const name = givenName(element);
  const namesakes = allLabs().filter((other) => givenName(other) === name);
  return JSON.stringify([location.pathname, query.toString(), name, Math.max(0, namesakes.indexOf(element))]);
}

/** What format 1 remembered of this lab. A sandboxed frame may not look. */
export function format1State(element: HTMLElement): string | null {
  try {
    return localStorage.getItem(`backprop-lab ${location.pathname} ${givenName(element)}`);
  } catch {
    return null;
  }
}
