import type { ServerEvent } from '../../domain/wire/events.ts';

export const SILENCE_LIMIT_MS = 12_000;
const RECONNECT_MS = 3000;

/** What every tab hears: the server's events, and that the stream has dropped. */
export type StreamEvent = ServerEvent | { type: 'down' };

/**
 * One stream for the whole browser, relayed to its other tabs. Over HTTP/1.1 a browser opens six
 * connections to a server, so a stream in every tab would soon leave none for anything else.
 */
export function shareEventStream(
  name: string,
  onEvent: (event: StreamEvent) => void,
  signal: AbortSignal,
): void {
  const tabs = new BroadcastChannel(`${name}:events`);
  tabs.onmessage = ({ data }: MessageEvent<StreamEvent>) => onEvent(data);
  signal.addEventListener('abort', () => tabs.close());

  const hold = (until: AbortSignal): void =>
    holdStream(until, (event) => {
      onEvent(event);
      tabs.postMessage(event);
    });

  if ('locks' in navigator) holdWhileElected(name, hold, signal);
  else holdWhileVisible(hold, signal);
}

function holdWhileElected(
  name: string,
  hold: (until: AbortSignal) => void,
  signal: AbortSignal,
): void {
  navigator.locks
    .request(`${name}:stream`, { signal }, () => {
      if (signal.aborted) return;
      hold(signal);
      return new Promise((release) => signal.addEventListener('abort', release));
    })
    // Closing while still in the queue for the lock rejects, and that is all it means.
    .catch(() => undefined);
}

/** Plain HTTP has no Web Locks to elect a tab with. Only visible tabs listen, and there are few of those. */
function holdWhileVisible(hold: (until: AbortSignal) => void, signal: AbortSignal): void {
  let held: AbortController | undefined;
  function follow(): void {
    held?.abort();
    held = new AbortController();
    if (!signal.aborted && document.visibilityState === 'visible') hold(held.signal);
  }
  document.addEventListener('visibilitychange', follow, { signal });
  signal.addEventListener('abort', follow);
  follow();
}

function holdStream(until: AbortSignal, onEvent: (event: StreamEvent) => void): void {
  let source: EventSource | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let up = false;

  function after(delayMs: number, next: () => void): void {
    clearTimeout(timer);
    timer = setTimeout(next, delayMs);
  }

  function drop(): void {
    source?.close();
    if (up) onEvent({ type: 'down' });
    up = false;
    after(RECONNECT_MS, connect);
  }

  function connect(): void {
    source = new EventSource('/api/sse-messenger');
    source.onerror = drop;
    source.onmessage = ({ data }: MessageEvent<string>) => {
      up = true;
      after(SILENCE_LIMIT_MS, drop);
      const event = parseEvent(data);
      if (event) onEvent(event);
    };
    after(SILENCE_LIMIT_MS, drop);
  }

  connect();
  until.addEventListener('abort', () => {
    clearTimeout(timer);
    source?.close();
  });
}

function parseEvent(data: string): ServerEvent | undefined {
  try {
    const event = JSON.parse(data) as Partial<ServerEvent>;
    if (typeof event.type === 'string') return event as ServerEvent;
  } catch {
    // Reported below, like any other message that is not an event.
  }
  console.warn('Ignored an invalid server event:', data);
  return undefined;
}
