import { randomUUID } from 'node:crypto';
import type { ServerEvent } from '../../../domain/wire/events.ts';
import { jsonIn } from '../../connectors/http.ts';
import type { EventBus } from '../../event-bus.ts';
import type { Link } from './link.ts';
import type { Session } from './session.ts';

const CHANNEL = 'packhouse_events';
/** PostgreSQL refuses a payload of 8,000 bytes. The rest is room for the envelope. */
const EVENT_BYTES_PER_MESSAGE = 7800;

interface Message {
  from: string;
  events?: [accountId: number, event: ServerEvent][];
  /** The sender has been away, and could not pass its events on meanwhile. */
  missed?: true;
}

/**
 * Carries events between this process and the others, by LISTEN and NOTIFY. They are sent after
 * their commit, since transactions that notify commit one at a time across the whole database.
 * Gives what waits until all have been sent.
 */
export async function relayEvents(link: Link, bus: EventBus): Promise<() => Promise<void>> {
  const from = randomUUID();
  /** As JSON, so that equal events merge while they wait. */
  const waiting = new Set<string>();
  let sending = Promise.resolve();

  function receive(payload: string): void {
    const message = jsonIn(payload) as Message | undefined;
    if (!message || message.from === from) return;
    if (message.missed) bus.interrupt();
    for (const [accountId, event] of message.events ?? []) bus.deliver(accountId, event);
  }

  async function sendWaiting(): Promise<void> {
    const entries = [...waiting];
    waiting.clear();
    for (const part of partsOf(entries))
      await notify(link.session, `{"from":"${from}","events":[${part.join(',')}]}`);
  }

  const first = link.session;
  await link.onEachSession(async (session) => {
    await session.listen(CHANNEL, receive);
    if (session === first) return;
    await notify(session, JSON.stringify({ from, missed: true } satisfies Message));
    bus.interrupt();
  });

  bus.onPublished((accountId, event) => {
    // What fails to be sent is made up for by the next session's first message.
    if (waiting.size === 0) sending = sending.then(sendWaiting).catch(() => undefined);
    waiting.add(JSON.stringify([accountId, event]));
  });
  return () => sending;
}

async function notify(session: Session, payload: string): Promise<void> {
  await session.query('select pg_notify($1, $2)', [CHANNEL, payload]);
}

function* partsOf(entries: readonly string[]): Generator<string[]> {
  let part: string[] = [];
  let bytes = 0;
  for (const entry of entries) {
    const size = Buffer.byteLength(entry) + 1;
    if (bytes + size > EVENT_BYTES_PER_MESSAGE) {
      yield part;
      [part, bytes] = [[], 0];
    }
    part.push(entry);
    bytes += size;
  }
  yield part;
}
