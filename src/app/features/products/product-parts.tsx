import type { ReactNode } from 'react';
import { PRODUCT_STATUS_NAMES, ProductStatus } from '../../../domain/product-status.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { formatCount } from '../../format.ts';
import { Badge } from '../../ui/badge.tsx';

export function ProductStatusBadge({ status }: { status: ProductStatus }): ReactNode {
  return (
    <Badge tone={status === ProductStatus.Active ? 'success' : 'neutral'}>
      {PRODUCT_STATUS_NAMES[status]}
    </Badge>
  );
}

/** What can be sold, with a word where that is a worry. */
export function Quantity({ product: { quantity, threshold } }: { product: Product }): ReactNode {
  return (
    <span style={{ fontVariantNumeric: 'tabular-nums' }}>
      {quantity <= 0 && <Badge tone="danger">{quantity < 0 ? 'Oversold' : 'Out'}</Badge>}
      {quantity > 0 && quantity <= threshold && <Badge tone="warning">Low</Badge>}{' '}
      {formatCount(quantity)}
    </span>
  );
}
