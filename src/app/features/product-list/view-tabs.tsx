import type { ReactNode } from 'react';
import { sumOf } from '../../../domain/collections.ts';
import { ProductStatus } from '../../../domain/products/status.ts';
import type { CatalogueRows } from '../../data/use-catalogue.ts';
import { ViewTab } from '../../ui/list-frame.tsx';
import { useProductColumns } from './columns.tsx';
import { LIST_ROUTE } from './list-search.ts';
import { useSavedViews } from './saved-views.tsx';

const TABS = [
  { word: undefined, label: 'All', status: undefined },
  { word: 'active', label: 'Active', status: ProductStatus.Active },
  { word: 'unlisted', label: 'Unlisted', status: ProductStatus.Unlisted },
  { word: 'archive', label: 'Archived', status: ProductStatus.Archived },
];

interface Props {
  status: ProductStatus | undefined;
  counts: CatalogueRows['counts'];
}

/** A status tab keeps the search and filters, except those that came with a saved view. */
export function ViewTabs({ status, counts }: Props): ReactNode {
  const { views, current, here } = useSavedViews();
  const { choose } = useProductColumns();
  const countFor = (wanted: ProductStatus | undefined): number | undefined =>
    counts && (wanted ? counts[wanted] : sumOf(Object.values(counts), (count) => count));

  return (
    <>
      {TABS.map((tab) => (
        <ViewTab
          key={tab.label}
          to={LIST_ROUTE}
          params={{ status: tab.word }}
          search={current ? {} : here.search}
          current={!current && tab.status === status}
          count={current ? undefined : countFor(tab.status)}
        >
          {tab.label}
        </ViewTab>
      ))}
      {views.map((view) => (
        <ViewTab
          key={view.name}
          to={LIST_ROUTE}
          params={{ status: view.status }}
          search={view.search}
          onClick={() => choose(view.columns)}
          current={view === current}
          count={view === current ? countFor(status) : undefined}
        >
          {view.name}
        </ViewTab>
      ))}
    </>
  );
}
