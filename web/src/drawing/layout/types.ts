export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** Two indices into the nodes: the caller, then the callee. */
export type Link = readonly [from: number, to: number];

export interface LayoutInput {
  widths: number[];
  links: Link[];
}

export interface Route {
  /** SVG path data for the line. */
  line: string;
  /** SVG path data for the arrowhead. */
  head: string;
  /** The middle of the line's last curve. */
  waist: Point;
}

/** One box for each node and one route for each link, in the order of the input. */
export interface Layout {
  width: number;
  height: number;
  boxes: Box[];
  routes: Route[];
}

export const NODE_HEIGHT = 26;
export const NODE_GAP = 6;
/** About a pane's width over its height. A wider drawing has height to spare. */
export const PANE_ASPECT = 2;
