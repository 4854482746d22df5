import { LitElement, type ReactiveControllerHost } from "lit";
import type { Observable } from "../../base/observable.ts";
import type { Session } from "../../model/session/session.ts";

/** Renders into its own children: the page's stylesheet, or that of a shadow root around it, applies. */
export class LightElement extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}

/** Renders `host` again whenever one of `sources` changes, for as long as it is on the page. */
export function follow(host: ReactiveControllerHost, sources: () => Observable[]): void {
  let stops: (() => void)[] = [];
  host.addController({
    hostConnected: () => {
      stops = sources().map((source) => source.subscribe(() => host.requestUpdate()));
    },
    hostDisconnected: () => stops.forEach((stop) => stop()),
  });
}

/** A view of one session, which must be set before the element is connected. */
export class SessionElement extends LightElement {
  declare session: Session;

  constructor() {
    super();
    follow(this, () => [this.session]);
  }
}

export function valueOf(event: Event): string {
  return (event.target as HTMLInputElement).value;
}
