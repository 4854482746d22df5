// embed.html: one `<call-scope>` for the fragment, in a frame that tells its parent how tall to make it.

/** The parts of the fragment that are the element's, and not the playground's. */
const OWN_PART = /&(theme|readonly|exercise|pointers)(?:=([\w:=,.@[\]-]*))?(?=&|$)/g;

const element = document.createElement("call-scope");

function followFragment(): void {
  const parts = `&${location.hash.slice(1)}`;
  for (const name of element.getAttributeNames()) element.removeAttribute(name);
  // In a frame of another origin it would load only with its top edge on screen. The iframe can be lazy instead.
  element.toggleAttribute("data-eager");
  for (const [, name = "", value = ""] of parts.matchAll(OWN_PART)) element.setAttribute(name, value);
  element.setAttribute("link", `#${parts.replace(OWN_PART, "").slice(1)}`);
  // A frame cannot see its parent's colours, and most course pages are light.
  const theme = element.getAttribute("theme");
  document.documentElement.style.colorScheme = theme === "auto" ? "light dark" : theme === "dark" ? "dark" : "light";
}

/** Any page may frame this one, and nothing that it is told is secret. */
function tellParent(message: object): void {
  if (parent !== window) parent.postMessage(message, "*");
}

followFragment();
addEventListener("hashchange", followFragment);
document.querySelector("main")?.append(element);

new ResizeObserver(() => {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  // Until the element has loaded, the frame keeps the height that it was given.
  if (height === 0) return;
  tellParent({ type: "callscope-height", height });
  tellParent({ subject: "lti.frameResize", height });
}).observe(document.body);

element.addEventListener("callscope-score", ({ detail }) => tellParent({ type: "callscope-score", score: detail }));
