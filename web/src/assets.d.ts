// What vite.config.ts provides.

declare const PYODIDE_BYTES: number;
declare const HAS_PYCG_SUITE: boolean;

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
