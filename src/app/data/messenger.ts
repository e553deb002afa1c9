import { proxy } from 'valtio';
import { shareEventStream, SILENCE_LIMIT_MS, type StreamEvent } from './event-stream.ts';

const FIRST_CHECK_MS = 1000;
const CHECK_EVERY_MS = 10_000;

/** This tab's part in the event stream, and whether that is up. It reconnects unless closed on purpose. */
export class Messenger {
  readonly status = proxy({ up: false, open: false, connectionId: '' });
  readonly #name: string;
  readonly #onEvent: (event: StreamEvent) => void;
  #listening: AbortController | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #lastEventAtMs = 0;

  constructor(name: string, onEvent: (event: StreamEvent) => void) {
    this.#name = name;
    this.#onEvent = onEvent;
  }

  readonly open = (): void => {
    if (this.status.open) return;
    this.status.open = true;
    this.#listening = new AbortController();
    shareEventStream(this.#name, this.#receive, this.#listening.signal);
    this.#timer = setTimeout(this.#check, FIRST_CHECK_MS);
  };

  readonly close = (): void => {
    this.#listening?.abort();
    clearTimeout(this.#timer);
    this.#lastEventAtMs = 0;
    Object.assign(this.status, { up: false, open: false, connectionId: '' });
  };

  readonly #receive = (event: StreamEvent): void => {
    this.status.up = event.type !== 'down';
    this.#lastEventAtMs = this.status.up ? Date.now() : 0;
    if (event.type === 'ping') this.status.connectionId = event.connectionId;
    this.#onEvent(event);
  };

  readonly #check = (): void => {
    this.status.up = Date.now() - this.#lastEventAtMs < SILENCE_LIMIT_MS;
    this.#timer = setTimeout(this.#check, CHECK_EVERY_MS);
  };
}
