import { SORT_FIELDS, type SortField } from '../../../workers/catalogue/view.ts';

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
    sort: SORT_FIELDS.find((field) => field === sort),
    desc: desc === true || undefined,
  };
}
