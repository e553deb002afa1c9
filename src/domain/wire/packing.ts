import { z } from 'zod';
import { text } from './scalars.ts';

/** How one channel's packing slips differ from the account's. An empty text changes nothing. */
export const slipOptions = z.strictObject({
  orderTitle: text(100).describe('The heading of the slip'),
  packingLogo: z.literal(
    [0, 1, 2],
    "Give 0 for no logo, 1 for the account's, or 2 for the channel's own.",
  ),
  storeAddress: text(500).describe("Printed instead of the account's name and store address"),
  packingCustomInfo: text(2000).describe('Printed under the items'),
  packingFooter: text(2000).describe("Printed instead of the account's footer"),
});
export type SlipOptions = z.output<typeof slipOptions>;

/** The id of the logo that was uploaded for the channel is kept with them. */
export type ChannelSlips = SlipOptions & { ownLogo?: number };

/** Somebody at another station who has the same order open. */
export const otherPacker = z.object({
  name: z.string(),
  /** It is the caller's own login, as on tablets that share one. */
  sameUser: z.boolean(),
});
export type OtherPacker = z.output<typeof otherPacker>;
