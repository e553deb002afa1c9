import type { Logger } from 'pino';
import type { Clock } from '../../domain/time.ts';
import type { Database } from '../db/database.ts';
import { tableQueue } from '../db/job-table.ts';
import { relayEvents } from '../db/postgres/event-relay.ts';
import { Link } from '../db/postgres/link.ts';
import { postgresPeers } from '../db/postgres/peers.ts';
import { EventBus } from '../event-bus.ts';
import type { JobQueue } from '../jobs/queue.ts';
import { memoryPacer, sharedPacer, type Pacer } from '../outbound/pacer.ts';
import { noPeers, type Peers } from './peers.ts';

/** What a server shares with the others on PostgreSQL, and has to itself on SQLite. */
export interface Sharing {
  peers: Peers;
  events: EventBus;
  pacer: Pacer;
  /** It may create tables, so call it under the start-up lock. */
  openQueue: () => Promise<JobQueue>;
  close: () => Promise<void>;
}

export async function openSharing(
  { db, location }: Database,
  clock: Clock,
  log: Logger,
): Promise<Sharing> {
  const events = new EventBus();
  if (location.kind === 'sqlite') {
    return {
      peers: noPeers(),
      events,
      pacer: memoryPacer(),
      openQueue: () => Promise.resolve(tableQueue(db, clock)),
      close: () => Promise.resolve(),
    };
  }

  const { bossQueue } = await import('../db/job-boss.ts');
  const link = await Link.open(location.url, log);
  const allSent = await relayEvents(link, events).catch(async (error: unknown) => {
    await link.close();
    throw error;
  });
  return {
    peers: postgresPeers(link),
    events,
    pacer: sharedPacer(db),
    openQueue: () => bossQueue(db, link, location.url, log),
    async close() {
      await allSent();
      await link.close();
    },
  };
}
