import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { TARGETS } from '../shell/targets.ts';
import { inApp } from './root.ts';

const { needs } = TARGETS.imports;

export interface UnlinkedSearch {
  channel?: number;
  q?: string;
  /** Only listings whose best match is of this type. */
  match?: 'sku' | 'barcode' | 'title' | 'none';
}

function unlinkedSearch({ channel, q, match }: Record<string, unknown>): UnlinkedSearch {
  return {
    channel: Number.isSafeInteger(channel) ? (channel as number) : undefined,
    q: typeof q === 'string' || typeof q === 'number' ? String(q) : undefined,
    match: (['sku', 'barcode', 'title', 'none'] as const).find((type) => type === match),
  };
}

export const listingImportRoutes = [
  createRoute({
    getParentRoute: inApp,
    path: '/imports',
    staticData: { title: 'Channel Import Overview', needs },
    component: lazyRouteComponent(
      () => import('../features/listing-import/overview-page.tsx'),
      'ImportOverviewPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/imports/unlinked',
    staticData: { title: 'Unlinked Listings', needs },
    validateSearch: unlinkedSearch,
    component: lazyRouteComponent(
      () => import('../features/listing-import/unlinked-page.tsx'),
      'UnlinkedPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/imports/bulk-unlinked/$channel',
    staticData: { title: 'Bulk Unlinked Listings', needs },
    component: lazyRouteComponent(
      () => import('../features/listing-import/bulk-page.tsx'),
      'BulkPage',
    ),
  }),
] as const;
