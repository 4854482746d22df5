export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Point, Size {}

/** A box to place. Its tags are labels that hang under it, where nothing can cover them. */
export interface Shape extends Size {
  tags?: Size[];
}

/** `from` and `to` are indices into the shapes. */
export interface Link {
  from: number;
  to: number;
  /** The source's tag that it leaves from. */
  tag?: number;
  /** Links with the same source, tag and kind look alike, so they run together until they must part. */
  kind?: string;
}

export interface LayoutInput {
  shapes: Shape[];
  links: Link[];
}

export interface Route {
  /** SVG path data for the line. */
  line: string;
  /** SVG path data for the arrowhead. */
  head: string;
  /** The middle of the line's last curve, which no other link shares. */
  waist: Point;
}

/** One box for each shape and each of its tags, and one route for each link, in the order of the input. */
export interface Layout extends Size {
  boxes: Box[];
  tags: Box[][];
  routes: Route[];
  /** Whether calls had to be put in their caller's column, to fit the room. */
  isFolded: boolean;
}

export const TAG_GAP = 2;

/** A shape with its tags. */
export function outerSize({ width, height, tags = [] }: Shape): Size {
  return {
    width: Math.max(width, ...tags.map((tag) => tag.width)),
    height: tags.reduce((sum, tag) => sum + TAG_GAP + tag.height, height),
  };
}

export function trunkOf({ from, tag, kind }: Link): string {
  return `${from} ${tag} ${kind}`;
}
