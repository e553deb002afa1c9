import { collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import { SECOND_MS, type Instant } from '../../../domain/time.ts';
import type { Services } from '../../services.ts';
import { channelFigures, type ChannelFigures } from './channel-figures.ts';

interface ChannelGauge {
  name: string;
  help: string;
  value: (channel: ChannelFigures, secondsSince: (instant: Instant | null) => number) => number;
}

const CHANNEL_GAUGES: readonly ChannelGauge[] = [
  {
    name: 'packhouse_push_waiting',
    help: 'Listings whose quantity or price has not been sent yet',
    value: ({ waiting }) => waiting,
  },
  {
    name: 'packhouse_push_delay_seconds',
    help: 'How long the oldest of those has waited',
    value: ({ waiting_since }, secondsSince) => secondsSince(waiting_since),
  },
  {
    name: 'packhouse_push_failures',
    help: 'Pushes that have failed since the last one that worked',
    value: ({ push_failures }) => push_failures,
  },
  {
    name: 'packhouse_poll_failing',
    help: '1 while fetching orders fails, or the channel needs a new sign-in',
    value: ({ poll_error, awaits_sign_in }) => (poll_error === null ? awaits_sign_in : 1),
  },
  {
    name: 'packhouse_listing_errors',
    help: 'Listings whose last push the channel refused',
    value: ({ refused }) => refused,
  },
];

/** Memory, processor time and event-loop delay. It starts timers, so keep the one that it returns. */
export function processMetrics(): Registry {
  const register = new Registry();
  collectDefaultMetrics({ register });
  return register;
}

/** Our own figures are read from the database, so they outlast a restart and every server gives the same. */
export async function gatherMetrics(services: Services, ofProcess: Registry): Promise<Registry> {
  const own = new Registry();
  const gauge = (name: string, help: string, labelNames: string[] = []): Gauge =>
    new Gauge({ name, help, labelNames, registers: [own] });
  const secondsSince = (instant: Instant | null): number =>
    instant === null
      ? 0
      : Math.max(0, services.clock().getTime() - Date.parse(instant)) / SECOND_MS;

  const depth = await services.jobs.depth();
  const jobs = gauge('packhouse_jobs', 'Jobs in the queue', ['state']);
  jobs.set({ state: 'waiting' }, depth.waiting);
  jobs.set({ state: 'running' }, depth.running);
  gauge('packhouse_job_delay_seconds', 'How long the oldest due job has waited').set(
    depth.oldestDueMs / SECOND_MS,
  );

  const channels = await channelFigures(services.database.db);
  for (const { name, help, value } of CHANNEL_GAUGES) {
    const each = gauge(name, help, ['account', 'channel', 'type']);
    for (const channel of channels) {
      const labels = { account: channel.account_id, channel: channel.id, type: channel.type };
      each.set(labels, value(channel, secondsSince));
    }
  }
  return Registry.merge([own, ofProcess]);
}
