import { ProductStatus } from '../../domain/products/status.ts';
import type { Product } from '../../domain/wire/product.ts';

const SORT_FIELDS = [
  'sku',
  'title',
  'location',
  'brand',
  'group',
  'quantity',
  'on_hand',
  'reserved',
  'incoming',
  'threshold',
  'price',
  'cost',
  'margin',
  'listings',
  'updated_at',
] as const;
export type BuiltInSort = (typeof SORT_FIELDS)[number];

/** Stands before a custom field's name where it is a column or a sort order. */
export const CUSTOM = 'custom.';
export type SortField = BuiltInSort | `${typeof CUSTOM}${string}`;

export function isSortField(value: unknown): value is SortField {
  return (
    typeof value === 'string' &&
    (value.startsWith(CUSTOM) || SORT_FIELDS.some((field) => field === value))
  );
}

export const CONDITIONS = ['push-zero', 'threshold', 'errors', 'packs'] as const;
export type Condition = (typeof CONDITIONS)[number];

/** A product must pass every one that is given. */
export interface Filters {
  condition?: Condition;
  /** It has any of these. */
  tags?: number[];
  channel?: number;
  notOnChannel?: number;
  vendor?: number;
  group?: number;
  /** It is a pack with this component. */
  component?: number;
  /** Its location is this one, or lies inside it. */
  area?: string;
}

/** Which products to list, and in which order. */
export interface CatalogueView {
  search: string;
  /** Every status if absent. */
  status?: ProductStatus;
  filters?: Filters;
  sort: SortField;
  descending: boolean;
  /** While the same token is given, changed products keep their place in the list. */
  steady?: string;
}

export interface CataloguePage {
  /** The view that this answers, which lags a moment behind what is typed. */
  view: CatalogueView;
  total: number;
  start: number;
  rows: Product[];
  /** How many products of each status match the search and the filters. */
  counts: Record<ProductStatus, number>;
}

/** What the product list opens with. */
export const DEFAULT_VIEW: CatalogueView = { search: '', sort: 'sku', descending: false };

/** The views whose first rows are stored, to be shown while the index loads. */
export const OPENING_VIEWS: readonly CatalogueView[] = [
  DEFAULT_VIEW,
  { ...DEFAULT_VIEW, status: ProductStatus.Active },
];

export function viewKey({ search, status, filters = {}, sort, descending }: CatalogueView): string {
  return JSON.stringify([search.trim(), status, filters, sort, descending]);
}
