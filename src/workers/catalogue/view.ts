import type { ProductStatus } from '../../domain/product-status.ts';
import type { Product } from '../../domain/wire/product.ts';

export const SORT_FIELDS = ['sku', 'title', 'location', 'quantity', 'price', 'listings'] as const;
export type SortField = (typeof SORT_FIELDS)[number];

/** Which products to list, and in which order. */
export interface CatalogueView {
  search: string;
  /** Every status if absent. */
  status?: ProductStatus;
  sort: SortField;
  descending: boolean;
}

export interface CataloguePage {
  /** The search that this answers, which lags a moment behind what is typed. */
  search: string;
  total: number;
  start: number;
  rows: Product[];
  /** How many products of each status match the search. */
  counts: Record<ProductStatus, number>;
}

/** What the product list opens with. */
export const DEFAULT_VIEW: CatalogueView = { search: '', sort: 'sku', descending: false };

export function viewKey({ search, status, sort, descending }: CatalogueView): string {
  return JSON.stringify([search.trim(), status, sort, descending]);
}
