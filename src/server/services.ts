import type { DestinationStream, Logger } from 'pino';
import { MINUTE_MS, type Clock } from '../domain/time.ts';
import { upgrade } from './backups/automatic.ts';
import { locateDatabase, openDatabase, type Database } from './db/database.ts';
import type { EventBus } from './event-bus.ts';
import { HeavyReads } from './heavy-reads/heavy-reads.ts';
import type { JobQueue } from './jobs/queue.ts';
import { openLog } from './log.ts';
import { Outbound, type StandIn } from './outbound/outbound.ts';
import type { Pacer } from './outbound/pacer.ts';
import { systemResolver, type Resolver } from './outbound/public-addresses.ts';
import { START_UP, type Peers } from './peers/peers.ts';
import { openSharing } from './peers/sharing.ts';
import { openVault, type Vault } from './secrets.ts';
import { APP_VERSION } from './version.ts';

export interface Timing {
  /** How often the server looks for work that has become due. */
  tickMs: number;
  pollEveryMs: number;
  /** How long Shipped can be undone before the channel, and so the buyer, is told. */
  shipmentGraceMs: number;
  channelTimeoutMs: number;
  /** How long a server that is stopping waits for the requests under way. */
  drainMs: number;
}

const DEFAULT_TIMING: Timing = {
  tickMs: 5000,
  pollEveryMs: MINUTE_MS,
  shipmentGraceMs: 15_000,
  channelTimeoutMs: 30_000,
  drainMs: 8000,
};

/** What whoever runs the server has decided for all its accounts. */
export interface OperatorSettings {
  /** An SMTP address such as `smtps://user:password@host`, and the sender. */
  mail?: { url: string; from: string };
  /** Anyone may create an account. */
  openSignUp?: boolean;
  /** A proxy in front reports each visitor's address in X-Forwarded-For. */
  trustProxy?: boolean;
  /** A channel, or an account's mail server, may be at a loopback or LAN address. */
  allowPrivateStores?: boolean;
  /** How many daily backups are kept. Without it none is made. */
  keepBackups?: number;
  /** What Prometheus must send to read the metrics. Without it there are none. */
  metricsToken?: string;
}

/** Everything that commands and jobs need from the outside, made once and passed in. */
export interface Services {
  dataDir: string;
  database: Database;
  heavyReads: HeavyReads;
  jobs: JobQueue;
  events: EventBus;
  peers: Peers;
  vault: Vault;
  clock: Clock;
  outbound: Outbound;
  pacer: Pacer;
  log: Logger;
  timing: Timing;
  operator: OperatorSettings;
  appVersion: string;
  /** Where channels can reach this server. `local` is known once it listens. */
  addresses: { public?: string; local?: string };
  close: () => Promise<void>;
}

export interface ServiceOptions {
  dataDir: string;
  databaseUrl?: string;
  secretKey?: string;
  publicUrl?: string;
  logLevel?: string;
  logTo?: DestinationStream;
  clock?: Clock;
  resolver?: Resolver;
  /** Simulators that are in place before the first job runs. */
  standIns?: { accountId: number; simulator: StandIn }[];
  timing?: Partial<Timing>;
  operator?: OperatorSettings;
  appVersion?: string;
}

export async function openServices(options: ServiceOptions): Promise<Services> {
  const log = openLog(options.logLevel, options.logTo);
  const clock = options.clock ?? ((): Date => new Date());
  const database = openDatabase(locateDatabase(options.dataDir, options.databaseUrl));
  const sharing = await openSharing(database, clock, log);
  try {
    const { peers, events, pacer } = sharing;
    const vault = openVault(options.dataDir, options.secretKey);
    const jobs = await peers.exclusively(START_UP, async () => {
      await upgrade(database, peers, options.dataDir, clock().toISOString());
      return sharing.openQueue();
    });
    const outbound = new Outbound(
      options.resolver ?? systemResolver,
      options.operator?.allowPrivateStores ?? false,
    );
    for (const { accountId, simulator } of options.standIns ?? [])
      outbound.simulate(accountId, simulator);
    const heavyReads = new HeavyReads(database, clock);
    return {
      dataDir: options.dataDir,
      database,
      heavyReads,
      jobs,
      events,
      peers,
      vault,
      clock,
      outbound,
      pacer,
      log,
      timing: { ...DEFAULT_TIMING, ...options.timing },
      operator: options.operator ?? {},
      appVersion: options.appVersion ?? APP_VERSION,
      addresses: { public: options.publicUrl },
      async close() {
        await heavyReads.close();
        await outbound.close();
        await jobs.close();
        await sharing.close();
        await database.close();
      },
    };
  } catch (error) {
    await sharing.close();
    await database.close();
    throw error;
  }
}
