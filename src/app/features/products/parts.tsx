import { Link } from '@tanstack/react-router';
import { ChevronLeft, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { PRODUCT_STATUS_NAMES, ProductStatus } from '../../../domain/products/status.ts';
import { isLow } from '../../../domain/stock/levels.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { useApp } from '../../data/context.tsx';
import { formatCount } from '../../format.ts';
import { Badge } from '../../ui/badge.tsx';
import { LinkButton } from '../../ui/button.tsx';

export function ProductStatusBadge({ status }: { status: ProductStatus }): ReactNode {
  return (
    <Badge tone={status === ProductStatus.Active ? 'success' : 'neutral'}>
      {PRODUCT_STATUS_NAMES[status]}
    </Badge>
  );
}

/** What can be sold, with a word where that is a worry. */
export function Quantity({ product }: { product: Product }): ReactNode {
  const { quantity } = product;
  return (
    <span style={{ fontVariantNumeric: 'tabular-nums' }}>
      {quantity <= 0 && <Badge tone="danger">{quantity < 0 ? 'Oversold' : 'Out'}</Badge>}
      {quantity > 0 && isLow(product) && <Badge tone="warning">Low</Badge>} {formatCount(quantity)}
    </span>
  );
}

interface LinkProps {
  product: Pick<Product, 'id' | 'title'>;
  className?: string;
  /** The title, unless given. */
  children?: string;
}

export function ProductLink({ product, className, children }: LinkProps): ReactNode {
  return (
    <Link className={className} to="/products/$product" params={{ product: String(product.id) }}>
      {children ?? product.title}
    </Link>
  );
}

export function BackToProducts(): ReactNode {
  return (
    <Link to="/products/list/{-$status}" params={{ status: undefined }}>
      <ChevronLeft />
      Products
    </Link>
  );
}

export function NewProductButton(): ReactNode {
  return (
    useApp().can('ProductCreate') && (
      <LinkButton
        variant="primary"
        icon={Plus}
        to="/products/create/{-$product}"
        params={{ product: undefined }}
      >
        New product
      </LinkButton>
    )
  );
}
