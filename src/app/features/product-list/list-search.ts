import {
  CONDITIONS,
  isSortField,
  type Condition,
  type SortField,
} from '../../../workers/catalogue/view.ts';

export const LIST_ROUTE = '/products/list/{-$status}';

export interface ListFilters {
  filter?: Condition;
  tag?: number;
  channel?: number;
  notOn?: number;
  vendor?: number;
  group?: number;
}

export interface ProductListSearch extends ListFilters {
  q?: string;
  sort?: SortField;
  desc?: true;
}

const idIn = (value: unknown): number | undefined =>
  typeof value === 'number' && Number.isSafeInteger(value) && value > 0 ? value : undefined;

export function parseProductListSearch(search: Record<string, unknown>): ProductListSearch {
  const { q, sort, desc, filter } = search;
  return {
    q: (typeof q === 'string' || typeof q === 'number') && q !== '' ? String(q) : undefined,
    sort: isSortField(sort) ? sort : undefined,
    desc: desc === true || undefined,
    filter: CONDITIONS.find((condition) => condition === filter),
    tag: idIn(search.tag),
    channel: idIn(search.channel),
    notOn: idIn(search.notOn),
    vendor: idIn(search.vendor),
    group: idIn(search.group),
  };
}

export function hasFilters({ filter, tag, channel, notOn, vendor, group }: ListFilters): boolean {
  return (filter ?? tag ?? channel ?? notOn ?? vendor ?? group) !== undefined;
}
