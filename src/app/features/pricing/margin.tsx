import type { ReactNode } from 'react';
import { marginOf } from '../../../domain/pricing/margin.ts';
import { useApp } from '../../data/context.tsx';
import { formatAmount } from '../../format.ts';
import { Badge } from '../../ui/badge.tsx';
import { Muted, TwoLines } from '../../ui/layout.tsx';

type Props = Record<'price' | 'cost', string | null | undefined>;

export function MarginPercent({ price, cost }: Props): ReactNode {
  const margin = marginOf(price, cost);
  if (!margin) return <Muted>—</Muted>;
  return margin.percent < 0 ? (
    <Badge tone="danger">Below cost</Badge>
  ) : (
    `${margin.percent.toFixed(1)}%`
  );
}

export function Margin({ price, cost }: Props): ReactNode {
  const { currency } = useApp().config;
  const margin = marginOf(price, cost);
  return (
    <TwoLines second={margin && formatAmount(margin.amount, currency)}>
      <MarginPercent price={price} cost={cost} />
    </TwoLines>
  );
}
