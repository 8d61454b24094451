// Scrolling to what a click brings.

// How many frames an element may take to appear: it may wait for the server's answer.
const PATIENCE = 120;

// Once the page has drawn this element, scroll no further than it takes to show it, or its top if it is too tall.
export function reveal(id, frames = PATIENCE) {
  requestAnimationFrame(() => {
    const element = document.getElementById(id);
    if (element) element.scrollIntoView({ block: element.offsetHeight > innerHeight ? "start" : "nearest" });
    else if (frames) reveal(id, frames - 1);
  });
}
