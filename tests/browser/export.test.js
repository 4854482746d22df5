import assert from "node:assert/strict";
import { test } from "node:test";
import { usePlayground } from "./playground.js";

const open = usePlayground();

test("graphs export as DOT, Mermaid and JSON, with the pane's edges", async (t) => {
  const playground = await open(t);
  const edges = await playground.edges("nocfg");
  await playground.press("Export");
  const text = async (format) => String(await playground.download(`NoCFG as ${format}`));

  const json = JSON.parse(await text("JSON"));
  assert.deepEqual(json.edges.map(({ caller, callee }) => `${caller}->${callee}`).sort(), edges);
  assert.deepEqual(JSON.parse(await text("PyCG JSON"))["main.alarm"], ["main.sms"]);
  assert.equal((await text("DOT")).match(/ -> /g).length, edges.length);
  assert.equal((await text("Mermaid")).match(/-->/g).length, edges.length);
});

test("images stand alone, and names in them stay text", async (t) => {
  const playground = await open(t);
  const { page } = playground;
  await playground.write("(lambda: 0)()");
  await playground.press("Export");

  const svg = String(await playground.download("PyCG as SVG"));
  const drawn = await page.evaluate((markup) => {
    const root = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
    const edges = [...root.querySelectorAll("[data-edge]")].map((edge) => edge.getAttribute("data-edge"));
    return {
      edges: edges.sort(),
      dashes: root.querySelector(".false .line").getAttribute("stroke-dasharray"),
      text: root.textContent,
    };
  }, svg);
  assert.deepEqual(drawn.edges, await playground.edges("pycg"));
  assert.match(drawn.dashes, /\d/);
  assert.match(drawn.text, /Precision \d+%.*old truth[^]*<lambda1>/);
  assert.doesNotMatch(svg, /var\(|light-dark/);

  const redPixels = await page.evaluate(
    async (base64) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
      canvas.drawImage(image, 0, 0);
      const { data } = canvas.getImageData(0, 0, image.width, image.height);
      return data.filter((red, at) => at % 4 === 0 && red > 180 && data[at + 1] < 80).length;
    },
    (await playground.download("PyCG as PNG")).toString("base64"),
  );
  assert.ok(redPixels > 1000, `the false edges cover ${redPixels} pixels`);
});

test("the zip of code and truth opens again", async (t) => {
  const playground = await open(t);
  const [code, scores] = [await playground.code(), await playground.scores("pycg")];
  await playground.press("Export");
  const buffer = await playground.download("Code and truth as Zip");
  await playground.press("Close");
  await playground.openExample("args/callback");
  await playground.choose({ name: "case.zip", mimeType: "application/zip", buffer });
  assert.deepEqual([await playground.code(), await playground.scores("pycg")], [code, scores]);
});

test("an image from Reach is the chain, and one from the large graph has its strips", async (t) => {
  const playground = await open(t, { fragment: "#case=showcase/notifications&reach=main.Pager.__call__&from=main" });
  const image = async (subject) => {
    await playground.press("Export");
    const svg = String(await playground.download(`${subject} as SVG`));
    await playground.press("Close");
    return svg;
  };
  const steps = (svg) => [...svg.matchAll(/data-step="(.*?)"/g)].map(([, step]) => step.replace("&gt;", ">"));
  const chain = await image("Fusion");
  assert.deepEqual(steps(chain), ["main->main.alarm", "main.alarm->main.Pager.__call__"]);
  assert.match(chain, />send\(\)[^]*main\.py:19/);
  assert.doesNotMatch(chain, /welcome/);
  assert.match(await image("All panes"), /PyCG[^]*No chain to/);

  await playground.press("Graphs");
  await playground.press("One graph");
  assert.match(await image("All panes"), /data-strip="main.alarm-&gt;main.sms"/);
});
