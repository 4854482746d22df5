/** It has fields, a decorator, and a function that is named as its module is. */
export const FORTY_LINES = `def timed(task):
    def timer(*args):
        print("start")
        return task(*args)
    return timer

class Parcel:
    def __init__(self, weight, sender):
        self.weight = weight
        self.sender = sender
    def label(self):
        return self.sender() + self.route()

class Letter(Parcel):
    def route(self):
        return "by air"

class Crate(Parcel):
    def route(self):
        return "by sea"

class Depot:
    def __init__(self):
        self.shelf = []
    def take(self, parcel):
        self.shelf.append(parcel)
    @timed
    def empty(self, send):
        for parcel in self.shelf:
            send(parcel.label())

def shop(): return "shop"
def farm(): return "farm"
def post(label): print(label)
def main():
    depot = Depot()
    depot.take(Letter(1, shop))
    depot.take(Crate(90, farm))
    depot.empty(post)
main()
`;

/**
 * Runs in the page, on a slide or on Steps: what a reader sees there. Give it to a locator's `evaluate`.
 * `smallest` is the rendered size of text, in pixels. `clipped` is the text that is drawn but not wholly in view,
 * `covered` the field labels that a box lies over, and `notes` what the panels say that they leave out.
 */
export async function survey(root) {
  // A panel learns its size after one frame, and has drawn for it by the next.
  for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
  const isWithin = (inner, outer) =>
    inner.left >= outer.left - 1 &&
    inner.right <= outer.right + 1 &&
    inner.top >= outer.top - 1 &&
    inner.bottom <= outer.bottom + 1;
  const seen = { smallest: Infinity, clipped: [] };
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement: element } = walker.currentNode;
    if (!data.trim() || element.closest(".unseen, title, option, .away span")) continue;
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    const size = parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
    seen.smallest = Math.min(seen.smallest, Math.round(size * 100) / 100);
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const { left, right, top, bottom } = range.getBoundingClientRect();
    // A font's box is taller than its letters.
    const letters = { left, right, top: top + size / 6, bottom: bottom - size / 6 };
    const frames = [{ left: 0, top: 0, right: innerWidth, bottom: innerHeight }];
    for (let outer = element; outer !== root.parentElement; outer = outer.parentElement)
      if (getComputedStyle(outer).overflow !== "visible") frames.push(outer.getBoundingClientRect());
    if (!frames.every((frame) => isWithin(letters, frame))) seen.clipped.push(data);
  }

  const all = (selector) => [...root.querySelectorAll(selector)];
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const boxesBy = (field) => [...field.closest("svg").querySelectorAll(".node rect")];
  const fields = all(".field-name text");
  const covered = fields.filter((field) =>
    boxesBy(field).some((box) => overlap(box.getBoundingClientRect(), field.getBoundingClientRect())),
  );
  return {
    ...seen,
    fields: fields.length,
    covered: covered.map(({ textContent }) => textContent),
    notes: all(".away").map(
      (note) => `${note.parentElement.querySelector("h2").textContent}: ${note.textContent.trim()}`,
    ),
    lit: all(".slide-code [aria-current]:not([data-away]) code").map(({ textContent }) => textContent),
  };
}
