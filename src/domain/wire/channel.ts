import { z } from 'zod';
import { slipOptions } from './packing.ts';
import { count, id, requiredText } from './scalars.ts';

/** One input of a connector's settings form. */
const settingField = z.object({
  name: z.string(),
  label: z.string(),
  help: z.string(),
  /** A secret is stored encrypted and never sent back. */
  kind: z.enum(['text', 'url', 'secret']),
});

export const channelType = z.object({
  type: z.string(),
  name: z.string(),
  description: z.string(),
  settings: z.array(settingField),
});
export type ChannelType = z.output<typeof channelType>;

const channelOptions = z.strictObject({
  internalName: requiredText(100),
  enablePush: z.boolean(),
  /** Units kept back from this channel. */
  buffer: count,
  maxQuantity: count.nullable(),
  ...slipOptions.shape,
});

const settingValues = z.record(z.string(), z.string());

export const channelChanges = channelOptions.extend({ settings: settingValues }).partial();
export type ChannelChanges = z.output<typeof channelChanges>;

export const newChannel = channelChanges
  .required({ internalName: true, settings: true })
  .extend({ type: z.string().max(50) });
export type NewChannel = z.output<typeof newChannel>;

/** What every member may know about a channel. */
export const channel = z.object({
  id,
  version: z.int(),
  type: z.string(),
  typeName: z.string(),
  hidden: z.boolean(),
  ...channelOptions.shape,
  /** Why the last exchange with the channel failed, in the seller's terms. */
  error: z.string().nullable(),
  created_at: z.string(),
  updated_at: z.string(),
});
export type Channel = z.output<typeof channel>;

export const channelDetail = channel.extend({
  /** The settings that are not secret. */
  settings: settingValues,
  webhook_active: z.boolean(),
  orders_fetched_at: z.string().nullable(),
  listings: z.object({ linked: z.int(), unlinked: z.int(), queued: z.int(), failed: z.int() }),
});
export type ChannelDetail = z.output<typeof channelDetail>;

export const remoteListing = z.object({
  id,
  channel: id,
  locator: z.string(),
  sku: z.string().nullable(),
  title: z.string(),
  price: z.string().nullable().optional(),
  quantity: z.int().nullable(),
  created_at: z.string(),
});
export type RemoteListing = z.output<typeof remoteListing>;
