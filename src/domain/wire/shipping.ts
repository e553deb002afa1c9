import { z } from 'zod';
import { channelType } from './channel.ts';
import { address } from './order.ts';
import { amount, id, money, requiredText, text } from './scalars.ts';

const MAX_TOP_UP_MILLS = 10_000_000;

export const topUpAmount = money(2).refine(
  (mills) => mills > 0 && mills <= MAX_TOP_UP_MILLS,
  'Give an amount from 0.01 to 10000.',
);

export const postageProvider = channelType.pick({
  type: true,
  name: true,
  description: true,
  guide: true,
  settings: true,
});
export type PostageProviderInfo = z.output<typeof postageProvider>;

export const autoBuyRule = z
  .strictObject({ threshold: money(2), amount: topUpAmount, dailyCeiling: money(2) })
  .refine((rule) => rule.dailyCeiling >= rule.amount, {
    path: ['dailyCeiling'],
    error: 'The ceiling must allow at least one top-up.',
  });
export type AutoBuyRule = z.output<typeof autoBuyRule>;

export const postageAccount = z.object({
  provider: z.string(),
  providerName: z.string(),
  /** Whether it is connected by signing in at the provider. */
  signsIn: z.boolean(),
  awaitsSignIn: z.boolean(),
  /** It is a provider's test account, whose labels cannot be mailed. */
  isSample: z.boolean(),
  autoBuy: z.boolean(),
  autoBuyRule: z.object({ threshold: amount, amount, dailyCeiling: amount }).nullable(),
});
export type PostageAccount = z.output<typeof postageAccount>;

export const payment = z.object({
  id,
  kind: z.enum(['label', 'funds', 'refund']),
  /**
   * `sending`: the provider has been asked, and what it did is not known yet. `unknown`: a person has
   * to say. `pending`: a refund that the provider has agreed to consider.
   */
  status: z.enum(['sending', 'unknown', 'pending', 'done', 'failed']),
  amount,
  description: z.string(),
  message: z.string().nullable(),
  order: z.object({ id, number: z.string() }).nullable(),
  author: z.string(),
  created_at: z.string(),
});
export type Payment = z.output<typeof payment>;

const inches = z.number('Give a length in inches.').positive('Give a length in inches.').max(200);
const ounces = z.number('Give the weight.').positive('Give the weight.').max(16_000);

const box = {
  /** The code of one of the carrier's own boxes and envelopes. */
  packaging: text(100).optional(),
  inches: z.tuple([inches, inches, inches]).optional(),
};

export const packagePreset = z.strictObject({
  name: requiredText(60),
  ...box,
  emptyOunces: z.number('Give the weight.').min(0).max(1600),
});
export type PackagePreset = z.output<typeof packagePreset>;

const named = z.object({ code: z.string(), name: z.string() });
export const rateTypes = z.object({ services: z.array(named), packagings: z.array(named) });
export type RateTypes = z.output<typeof rateTypes>;

const customsItem = z.strictObject({
  /** The order line that it is. It gives the value, if that is left out. */
  lineId: id.optional(),
  description: requiredText(100),
  quantity: z.int('Give a whole number.').min(1).max(1_000_000),
  value: money(2).optional(),
  ounces,
  tariffCode: text(20).optional(),
  origin: z.string().regex(/^[A-Z]{2}$/, 'Give a two-letter country code such as US.'),
});

const customs = z.strictObject({
  contents: z.enum(['merchandise', 'gift', 'sample', 'documents', 'returned_goods']),
  nonDelivery: z.enum(['return_to_sender', 'treat_as_abandoned']),
  /** Value and weight are those of one unit. */
  items: z.array(customsItem).min(1, 'Declare at least one item.').max(100),
});
export type Customs = z.output<typeof customs>;

/** What is left out comes from the order and its products. */
export const rateRequest = z.strictObject({
  ...box,
  /** The whole parcel. Without it, the products' weight plus `emptyOunces`. */
  ounces: ounces.optional(),
  emptyOunces: packagePreset.shape.emptyOunces.default(0),
  insuredValue: money(2).optional(),
  signature: z.enum(['none', 'signature', 'adult_signature']).default('none'),
  customs: customs.optional(),
  /** Rate it without checking the address. */
  acceptAddress: z.boolean().default(false),
});
export type RateRequest = z.output<typeof rateRequest>;

export const parcelDraft = z.object({
  ounces: z.number(),
  /** The items that have no weight, and so are not in `ounces`. */
  unweighed: z.array(z.string()),
  /** Null where no customs form is needed. Values need ValueView. */
  customsItems: z
    .array(
      z.object({
        lineId: id,
        description: z.string(),
        quantity: z.int(),
        value: amount.optional(),
        ounces: z.number(),
        tariffCode: z.string().optional(),
        origin: z.string(),
      }),
    )
    .nullable(),
});
export type ParcelDraft = z.output<typeof parcelDraft>;

export const addressCheck = z.object({
  verdict: z.enum(['valid', 'doubtful', 'invalid']),
  message: z.string(),
  /** The provider's spellings, where they differ from the original. */
  candidates: z.array(address),
});
export type AddressCheck = z.output<typeof addressCheck>;

const rate = z.object({
  /** Buys one label at this price, however often it is sent. */
  rateId: z.guid(),
  carrier: z.string(),
  service: z.string(),
  cost: amount,
  shipDate: z.string(),
  deliveryDate: z.string().nullable(),
});
export type Rate = z.output<typeof rate>;

export const rating = z.object({
  /** The cheapest first. */
  rates: z.array(rate),
  /** The cheapest that meets the buyer's method or, if none does, the fastest. */
  recommended: z.guid(),
  meetsMethod: z.boolean(),
  ounces: z.number(),
  addressWarning: z.string().nullable(),
});
export type Rating = z.output<typeof rating>;

export const shippingLabel = z.object({
  id,
  transactionId: id,
  orderId: id,
  carrier: z.string(),
  service: z.string(),
  trackingNumber: z.string(),
  cost: amount,
  isSample: z.boolean(),
  hasCustoms: z.boolean(),
  /** The customs form is a file of its own, and not part of the label. */
  hasForms: z.boolean(),
  hasFile: z.boolean(),
  /** The order's address or items have changed since. */
  isOutdated: z.boolean(),
  /** Null unless it has been cancelled. */
  refund: payment.shape.status.nullable(),
  created_at: z.string(),
});
export type ShippingLabel = z.output<typeof shippingLabel>;

export const printOptions = z.object({
  paper: z.enum(['4x6', 'letter']).default('4x6'),
  part: z.enum(['labels', 'forms']).default('labels'),
});
export type PrintOptions = z.output<typeof printOptions>;
