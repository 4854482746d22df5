import { html, nothing, render, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { Engine, type Port } from "../../model/engine/engine.ts";
import { Session } from "../../model/session/session.ts";
import type { Work } from "../../model/work/work.ts";
import styles from "../../styles/embed.css?inline";
import { messageOf } from "../../base/text.ts";
import { readBlocks } from "../../model/embedding/blocks.ts";
import { hasLightText } from "./manners.ts";
import { needsSuite, readRequest, type Manner } from "../../model/embedding/request.ts";
import { loadRuntime, type Runtime } from "./runtime.ts";
import "./stage.ts";

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

/** The widgets that a failed download stopped. They all wait for the same files, so they try again together. */
const stalled = new Set<Widget>();

/** A session, with what it was opened on. */
interface Opened {
  session: Session;
  work: Work;
  close(): void;
}

/** The life of one `<call-scope>` from when it is scrolled to: it follows the element's attributes and code. */
export class Widget {
  readonly #host: HTMLElement;
  readonly #script: string;
  readonly #container = document.createElement("div");
  readonly #changes = new MutationObserver(() => this.refresh());
  #opened: Opened | undefined;
  /** Counts refreshes, so that a slow one cannot undo a later one. */
  #turn = 0;

  /** `script` is the address of embed.js. */
  constructor(host: HTMLElement, root: ShadowRoot, script: string) {
    this.#host = host;
    this.#script = script;
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    this.#container.className = "container";
    this.#show(html`<slot></slot>`);
    root.replaceChildren(this.#container);
    const attributeFilter = ["data-file", "data-truth"];
    this.#changes.observe(host, { subtree: true, childList: true, characterData: true, attributeFilter });
    this.refresh();
  }

  refresh(): void {
    stalled.delete(this);
    void this.#refresh(++this.#turn);
  }

  close(): void {
    stalled.delete(this);
    this.#turn++;
    this.#changes.disconnect();
    this.#show(nothing);
    this.#closeSession();
  }

  async #refresh(turn: number): Promise<void> {
    const attributes = Object.fromEntries([...this.#host.attributes].map(({ name, value }) => [name, value]));
    let runtime: Runtime;
    try {
      [runtime] = await Promise.all([loadRuntime(), attributes.exercise !== undefined && loadExercise()]);
      if (needsSuite(attributes)) await runtime.examples.load();
    } catch (error) {
      if (turn === this.#turn) this.#stall(error);
      return;
    }
    if (turn !== this.#turn) return;
    try {
      const { work, manner } = readRequest(
        attributes,
        readBlocks(this.#host),
        runtime.algorithms,
        runtime.examples.suite,
      );
      this.#present(this.#open(runtime, work), manner);
    } catch (error) {
      this.#fail(html`<b>Callscope:</b> ${messageOf(error)}`);
    }
  }

  /** A highlighter that rewrites the blocks, or a new theme, must not cost the reader's edits. */
  #open({ worker, algorithms, examples }: Runtime, work: Work): Opened {
    if (this.#opened && JSON.stringify(this.#opened.work) === JSON.stringify(work)) return this.#opened;
    this.#closeSession();
    const ports: Port[] = [];
    let isClosed = false;
    const engine = (): Engine =>
      new Engine(() => {
        const port = worker.port();
        if (isClosed) port.terminate();
        else ports.push(port);
        return port;
      });
    const session = new Session({ analysis: engine(), errands: engine() }, { algorithms, suite: examples.suite }, work);
    const close = (): void => {
      isClosed = true;
      session.analyser.cancel();
      session.explorer.clear();
      session.runner.clear();
      session.evaluation.clear();
      session.solving.clear();
      for (const port of ports) port.terminate();
    };
    return (this.#opened = { session, work, close });
  }

  #closeSession(): void {
    this.#opened?.close();
    this.#opened = undefined;
  }

  #present({ session, work }: Opened, manner: Manner): void {
    const site = IS_ON_SITE ? new URL(".", this.#script).href : undefined;
    const playground = manner.playground === "none" ? undefined : (manner.playground ?? site);
    const stage = html`<callscope-stage
      .session=${session}
      .original=${work}
      .manner=${{ ...manner, playground }}
    ></callscope-stage>`;
    this.#show(keyed(session, stage));
  }

  #stall(error: unknown): void {
    stalled.add(this);
    const retry = (): void => [...stalled].forEach((widget) => widget.refresh());
    this.#fail(
      html`Callscope could not start: ${messageOf(error)}
        <button type="button" class="text" @click=${retry}>Try again</button>`,
    );
  }

  #fail(message: TemplateResult): void {
    this.#show(
      html`<p class="failure ${hasLightText(this.#host) ? "dark" : ""}" role="alert">${message}</p>
        <slot></slot>`,
    );
    this.#closeSession();
  }

  #show(content: unknown): void {
    render(content, this.#container);
  }
}

function loadExercise(): Promise<unknown> {
  return import("../../views/exercise/exercise.ts");
}
