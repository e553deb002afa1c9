import { useEffect, useState } from 'react';
import { useSnapshot } from 'valtio';
import {
  DEFAULT_VIEW,
  viewKey,
  type CataloguePage,
  type CatalogueView,
} from '../../workers/catalogue/view.ts';
import { useApp, useMirror } from './context.tsx';

export type CatalogueRows = Omit<CataloguePage, 'counts'> & Partial<Pick<CataloguePage, 'counts'>>;

/** Rows `start` to `end` of a view, from the worker's index. The last answer stays until the next has come. */
export function useCatalogue(
  view: CatalogueView,
  start: number,
  end: number,
): CatalogueRows | undefined {
  const { workspace } = useApp();
  const revision = useSnapshot(workspace.revisions).catalogue;
  const [page, setPage] = useState<CataloguePage | null>(null);
  const { search, status, sort, descending } = view;

  useEffect(() => {
    let current = true;
    void workspace.catalogue
      .query({ search, status, sort, descending }, start, end)
      .then((answer) => {
        if (current) setPage(answer);
      });
    return () => {
      current = false;
    };
  }, [workspace, revision, search, status, sort, descending, start, end]);

  const standIn = page === null && viewKey(view) === viewKey(DEFAULT_VIEW);
  const firstScreen = useMirror(
    async (db) => (standIn ? db.firstScreens.get('products') : undefined),
    [standIn],
  );
  return page ?? (standIn && firstScreen ? { ...firstScreen, search: '', start: 0 } : undefined);
}
