import { isSortField, type SortField } from '../../../workers/catalogue/view.ts';

export interface ProductListSearch {
  q?: string;
  sort?: SortField;
  desc?: true;
}

export function parseProductListSearch({
  q,
  sort,
  desc,
}: Record<string, unknown>): ProductListSearch {
  return {
    q: (typeof q === 'string' || typeof q === 'number') && q !== '' ? String(q) : undefined,
    sort: isSortField(sort) ? sort : undefined,
    desc: desc === true || undefined,
  };
}
