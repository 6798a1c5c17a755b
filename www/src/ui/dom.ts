export function element<E extends HTMLElement>(selector: string): E {
  const found = document.querySelector<E>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

export function appendDiv(parent: HTMLElement, className = ''): HTMLDivElement {
  return parent.appendChild(Object.assign(document.createElement('div'), { className }));
}
