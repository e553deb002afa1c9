import { z } from 'zod';
import { slipOptions } from './packing.ts';
import { count, id, requiredText } from './scalars.ts';

/** One input of a connector's settings form. */
const settingField = z.object({
  name: z.string(),
  label: z.string(),
  help: z.string(),
  /**
   * A secret is never sent back, nor to a changed `url`. A switch is "1" or "", a date is 2026-03-01,
   * and replacements are the text {"replace": ["_"], "with": ["-"]}.
   */
  kind: z.enum(['text', 'url', 'secret', 'switch', 'choice', 'date', 'replacements']),
  /** For a choice. The first is the default. */
  options: z.array(z.object({ value: z.string(), label: z.string() })).optional(),
  optional: z.literal(true).optional(),
  /** It has no part in signing in, so changing it keeps the channel's tokens. */
  preference: z.literal(true).optional(),
});

export const channelType = z.object({
  type: z.string(),
  name: z.string(),
  description: z.string(),
  /** What the platform cannot do, a sentence or two each, beyond `hasProperties` and `noOrders`. */
  limitations: z.array(z.string()),
  /** The steps for getting its credentials. `{redirectUrl}` stands for this server's. */
  guide: z.array(z.string()),
  settings: z.array(settingField),
  /** After its settings, the seller signs in at the platform. */
  signsIn: z.literal(true).optional(),
  /** Its listings' properties can be read and edited. */
  hasProperties: z.literal(true).optional(),
  /** Why no orders come from it. */
  noOrders: z.string().optional(),
});
export type ChannelType = z.output<typeof channelType>;

const channelOptions = z.strictObject({
  internalName: requiredText(100),
  enablePush: z.boolean(),
  /** Nothing is fetched or sent. */
  paused: z.boolean(),
  /** The daily check sends our figures again where the channel's differ, instead of reporting them. */
  repairsDrift: z.boolean(),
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
  hasProperties: z.boolean(),
  /** The store's own name for itself. */
  externalName: z.string().nullable(),
  /** The manual channel, or a deleted one that orders still name. */
  hidden: z.boolean(),
  awaitsSignIn: z.boolean(),
  /** A large change is waiting to be confirmed. */
  held: z.boolean(),
  ...channelOptions.shape,
  /** The logo that its slips have if `packingLogo` is 2. */
  ownLogo: id.optional(),
  /** Why the last exchange with the channel failed, in the seller's terms. */
  error: z.string().nullable(),
  created_at: z.string(),
  updated_at: z.string(),
});
export type Channel = z.output<typeof channel>;

export const channelDetail = channel.extend({
  /** The settings that are not secret. */
  settings: settingValues,
  noOrders: channelType.shape.noOrders,
  limitations: channelType.shape.limitations,
  webhook_active: z.boolean(),
  orders_fetched_at: z.string().nullable(),
  /** What to give eBay for its notices. It is a secret, so it needs ChannelConfig. */
  account_deletion_url: z.string().optional(),
  pushed_at: z.string().nullable(),
  checked_at: z.string().nullable(),
  credentials_expire_at: z.string().nullable(),
  shipments_queued: z.int(),
  listings: z.object({
    linked: z.int(),
    unlinked: z.int(),
    queued: z.int(),
    failed: z.int(),
    drifted: z.int(),
  }),
});
export type ChannelDetail = z.output<typeof channelDetail>;

export const logEntry = z.object({
  id,
  level: z.enum(['info', 'problem']),
  text: z.string(),
  at: z.string(),
});
export type LogEntry = z.output<typeof logEntry>;

export const pushPreview = z.object({
  total: z.int(),
  zeroed: z.int(),
  lowered: z.int(),
  raised: z.int(),
  repriced: z.int(),
  examples: z.array(
    z.object({
      id,
      sku: z.string().nullable(),
      title: z.string(),
      quantity: z.object({ from: z.int().nullable(), to: z.int().nullable() }),
      price: z.object({ from: z.string().nullable(), to: z.string().nullable() }).optional(),
    }),
  ),
});
export type PushPreview = z.output<typeof pushPreview>;
