import { z } from 'zod';
import { MAX_PENDING_IDS, MAX_PUSH_MUTATIONS } from '../sync/limits.ts';
import { tag } from './account.ts';
import { calculation } from './calculation.ts';
import { channel } from './channel.ts';
import { visibleConfig } from './config.ts';
import { order } from './order.ts';
import { product } from './product.ts';
import { purchaseOrder, vendor } from './purchasing.ts';
import { recipientFlag } from './recipient.ts';
import { id, instant } from './scalars.ts';

const uuid = z.guid().toLowerCase();
const caller = { accountId: uuid, userId: uuid };

const mutation = z.object({
  id: uuid,
  // Name and arguments are checked one mutation at a time, so that a bad one is rejected alone.
  name: z.string().max(200),
  args: z.unknown().optional(),
  /** When the person did it, by the device's clock corrected to the server's. */
  at: instant.optional(),
  epoch: z.string().max(100).optional(),
});
export type Mutation = z.output<typeof mutation>;

export const pushRequest = z.object({
  ...caller,
  mutations: z
    .array(mutation)
    .max(MAX_PUSH_MUTATIONS, `Send at most ${MAX_PUSH_MUTATIONS} mutations at once.`),
});

const receipt = z.object({
  id: z.string(),
  outcome: z.enum(['applied', 'rejected']),
  code: z.string().optional(),
  message: z.string().optional(),
  /** The account version that holds the effect. */
  version: z.int(),
});
export type Receipt = z.output<typeof receipt>;

export const pushAnswer = z.object({ results: z.array(receipt) });
export type PushAnswer = z.output<typeof pushAnswer>;

export const pullRequest = z.object({
  ...caller,
  cursor: z.string().max(1000).nullish(),
  pending: z.array(uuid).max(MAX_PENDING_IDS, `Name at most ${MAX_PENDING_IDS} ids.`).default([]),
  /** The format of product blocks that the caller reads. The server may then send some. */
  blockFormat: z.int().optional(),
});
export type PullRequest = z.output<typeof pullRequest>;

const syncedTable = z.enum([
  'channels',
  'products',
  'orders',
  'vendors',
  'purchaseOrders',
  'calculations',
  'flags',
  'tags',
]);
export type SyncedTable = z.output<typeof syncedTable>;

/** Every product of one run of ids, as the text of a `ProductBlock`. */
export interface PulledBlock {
  key: number;
  json: string;
}

export const pullPage = z.object({
  /** The cursor was no longer good: this page starts a full download, which replaces the mirror. */
  reset: z.boolean(),
  more: z.boolean(),
  cursor: z.string(),
  epoch: z.string(),
  version: z.int(),
  serverTime: z.string(),
  config: visibleConfig,
  channels: z.array(channel),
  /** One for each of `productBlocks`. */
  blockKeys: z.array(z.int()).optional(),
  /** They come before any single product that is newer. */
  productBlocks: z.array(z.looseObject({})).optional(),
  products: z.array(product),
  orders: z.array(order),
  vendors: z.array(vendor),
  purchaseOrders: z.array(purchaseOrder),
  calculations: z.array(calculation),
  flags: z.array(recipientFlag),
  tags: z.array(tag),
  deletions: z.array(z.object({ table: syncedTable, id })),
  /** Only on the last page, where every effect that they speak of has been delivered. */
  receipts: z.array(receipt),
});

/** Server and device both keep a page's blocks as text. */
export type PullPage = Omit<z.output<typeof pullPage>, 'blockKeys' | 'productBlocks'> & {
  productBlocks?: PulledBlock[];
};
