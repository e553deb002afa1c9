import { Flag } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import {
  FLAG_TYPE_NAMES,
  FlagType,
  matchFlags,
  type MatchedFlag,
  type SearchType,
} from '../../../domain/orders/flags.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { useApp } from '../../data/context.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Banner } from '../../ui/banner.tsx';
import styles from './orders.module.css';

const TONES = {
  [FlagType.Info]: 'info',
  [FlagType.Warning]: 'warning',
  [FlagType.Danger]: 'danger',
} as const;

export const SEARCH_LABELS: Record<SearchType, string> = {
  name: 'Name',
  address: 'Address',
  email: 'E-mail',
  phone: 'Phone',
};

const inWords = new Intl.ListFormat('en-GB');

/** The flags on an order's buyer, gravest first. They come from the mirror, so they work offline. */
export function useOrderFlags({ hashes }: Pick<Order, 'hashes'>): MatchedFlag[] {
  const { flags } = useApp();
  return useMemo(() => matchFlags({ hashes }, flags), [hashes, flags]);
}

/** A banner for each flag on the order's buyer, with its note. */
export function OrderFlags({ order }: { order: Order }): ReactNode {
  return useOrderFlags(order).map(({ id, type, name, note, matchedBy }) => (
    <Banner
      key={id}
      tone={TONES[type]}
      title={`${FLAG_TYPE_NAMES[type]}: ${name ?? 'flagged customer'}`}
    >
      {note && <div className={styles.note}>{note}</div>}
      Matched by {inWords.format(matchedBy.map((by) => SEARCH_LABELS[by].toLowerCase()))}.
    </Banner>
  ));
}

export function FlagBadge({ type }: { type: FlagType }): ReactNode {
  return (
    <Badge tone={TONES[type]} icon={Flag}>
      {FLAG_TYPE_NAMES[type]}
    </Badge>
  );
}
