import { useNavigate, useSearch } from '@tanstack/react-router';
import { useCallback } from 'react';
import type { ProductStatus } from '../../../domain/products/status.ts';
import { tagsBelow } from '../../../domain/products/tag-tree.ts';
import type { CatalogueView } from '../../../workers/catalogue/view.ts';
import { useTags } from '../../data/use-tags.ts';
import { useTypedText } from '../../ui/use-typed-text.ts';
import { LIST_ROUTE, type ProductListSearch } from './list-search.ts';

export function useListSearch(): [
  ProductListSearch,
  change: (changes: ProductListSearch) => Promise<void>,
] {
  const navigate = useNavigate({ from: LIST_ROUTE });
  return [
    useSearch({ from: `/app${LIST_ROUTE}` }),
    (changes) =>
      navigate({ search: (last) => ({ ...last, ...changes }), replace: true, resetScroll: false }),
  ];
}

/** What is typed searches at once. The address follows a moment later, so that Back restores it. */
function useSearchText(): [string, (text: string) => void] {
  const { q = '' } = useSearch({ from: `/app${LIST_ROUTE}` });
  const navigate = useNavigate({ from: LIST_ROUTE });
  const save = useCallback(
    (text: string) =>
      navigate({
        search: (last) => ({ ...last, q: text || undefined }),
        replace: true,
        resetScroll: false,
      }),
    [navigate],
  );
  return useTypedText(q, save);
}

/** The view that the address asks for. A tag stands for those inside it too. */
export function useListView(
  status: ProductStatus | undefined,
): [view: CatalogueView, setSearch: (text: string) => void] {
  const [{ sort = 'sku', desc = false, filter, tag, channel, notOn, vendor, group }] =
    useListSearch();
  const [search, setSearch] = useSearchText();
  const allTags = useTags();
  const tags =
    tag === undefined ? undefined : [tag, ...tagsBelow(allTags, tag).map(({ id }) => id)];
  const filters = { condition: filter, tags, channel, notOnChannel: notOn, vendor, group };
  return [{ search, status, filters, sort, descending: desc }, setSearch];
}
