import { deepEqual } from '@tanstack/react-router';
import { useEffect, useState } from 'react';
import { useSnapshot } from 'valtio';
import type { Summary, SummaryName } from '../../workers/catalogue/summaries.ts';
import {
  OPENING_VIEWS,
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
  const asked = JSON.stringify(view);

  useEffect(() => {
    let current = true;
    void workspace.catalogue
      .query(JSON.parse(asked) as CatalogueView, start, end)
      .then((answer) => {
        // Most changes to a large catalogue are to rows that are not on screen.
        if (current) setPage((last) => (deepEqual(last, answer) ? last : answer));
      });
    return () => {
      current = false;
    };
  }, [workspace, revision, asked, start, end]);

  const opening = page ? undefined : OPENING_VIEWS.find((each) => viewKey(each) === viewKey(view));
  const standIn = useMirror(
    async (db) => {
      const stored = opening && (await db.firstScreens.get(viewKey(opening)));
      return stored && { ...stored, view: opening, start: 0 };
    },
    [opening],
  );
  return page ?? (standIn?.view === opening ? standIn : undefined);
}

/** Figures over the whole catalogue, kept up to date. */
export function useCatalogueSummary<Name extends SummaryName>(
  name: Name,
): Summary<Name> | undefined {
  const { workspace } = useApp();
  const revision = useSnapshot(workspace.revisions).catalogue;
  const [summary, setSummary] = useState<Summary<Name>>();

  useEffect(() => {
    // The worker answers in order, so a later answer is never overwritten by an earlier one.
    void workspace.catalogue.summary(name).then((answer) => setSummary(answer as Summary<Name>));
  }, [workspace, revision, name]);
  return summary;
}
