import type { ReactNode } from 'react';
import { marginOf } from '../../../domain/pricing/margin.ts';
import { useApp } from '../../data/context.tsx';
import { formatAmount } from '../../format.ts';
import { Badge } from '../../ui/badge.tsx';
import { Muted, TwoLines } from '../../ui/layout.tsx';

export function Margin({
  price,
  cost,
}: Record<'price' | 'cost', string | null | undefined>): ReactNode {
  const { currency } = useApp().config;
  const margin = marginOf(price, cost);
  if (!margin) return <Muted>—</Muted>;
  return (
    <TwoLines second={formatAmount(margin.amount, currency)}>
      {margin.percent < 0 ? (
        <Badge tone="danger">Below cost</Badge>
      ) : (
        `${margin.percent.toFixed(1)}%`
      )}
    </TwoLines>
  );
}
