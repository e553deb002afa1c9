import type { Order } from '../wire/order.ts';
import type { RecipientFlag } from '../wire/recipient.ts';

export const FlagType = { Info: 2, Warning: 3, Danger: 4 } as const;
export type FlagType = (typeof FlagType)[keyof typeof FlagType];

export const FLAG_TYPE_NAMES: Record<FlagType, string> = {
  [FlagType.Info]: 'Info',
  [FlagType.Warning]: 'Warning',
  [FlagType.Danger]: 'Danger',
};

/** What a flag can recognise a buyer by. */
export const SEARCH_TYPES = ['name', 'address', 'email', 'phone'] as const;
export type SearchType = (typeof SEARCH_TYPES)[number];

/** `recipient` is name and address together, and groups the orders that could share a box. */
export const HASH_TYPES = ['recipient', ...SEARCH_TYPES] as const;
export type HashType = (typeof HASH_TYPES)[number];

export interface MatchedFlag extends RecipientFlag {
  matchedBy: SearchType[];
}

/** The flags that recognise an order's buyer, gravest first. */
export function matchFlags(
  order: Pick<Order, 'hashes'>,
  flags: readonly RecipientFlag[],
): MatchedFlag[] {
  const own = new Set(order.hashes.map(({ hash }) => hash));
  return flags
    .filter((flag) => flag.searches.some(({ hash }) => own.has(hash)))
    .map((flag) => ({
      ...flag,
      matchedBy: flag.searches.filter(({ hash }) => own.has(hash)).map(({ type }) => type),
    }))
    .sort((a, b) => b.type - a.type || a.id - b.id);
}

export function recipientHash({ hashes }: Pick<Order, 'hashes'>): string | undefined {
  return hashes.find(({ type }) => type === 'recipient')?.hash;
}
