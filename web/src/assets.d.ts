// What vite.config.ts and vite.element.ts provide.

declare const PYODIDE_BYTES: number;
declare const FETCHED_SUITES: string[];
/** Whether the element is built as part of the site, with the playground and Pyodide beside it. */
declare const IS_ON_SITE: boolean;

declare module "*?inline" {
  const text: string;
  export default text;
}

declare module "*?worker&inline" {
  const InlineWorker: new () => Worker;
  export default InlineWorker;
}

declare module "*?url" {
  const address: string;
  export default address;
}

declare module "*?raw" {
  const text: string;
  export default text;
}

declare module "*?script" {
  const text: string;
  export default text;
}

declare module "*.css";
