import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { inApp } from './root.ts';

/** `?import=7` shows that import instead of asking for a file. */
function importSearch(search: Record<string, unknown>): { import?: number } {
  return { import: Number.isSafeInteger(search.import) ? (search.import as number) : undefined };
}

export const fileRoutes = [
  createRoute({
    getParentRoute: inApp,
    path: '/products/csv-update',
    staticData: { title: 'CSV Product Update', needs: ['ProductEdit'] },
    validateSearch: importSearch,
    component: lazyRouteComponent(
      () => import('../features/product-import/import-page.tsx'),
      'ImportPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/orders/metrics-import',
    staticData: { title: 'Metrics Import', needs: ['MetricsCreate'] },
    validateSearch: (search): { import?: number; channel?: string } => ({
      ...importSearch(search),
      channel: typeof search.channel === 'string' ? search.channel : undefined,
    }),
    component: lazyRouteComponent(
      () => import('../features/sales-import/metrics-import-page.tsx'),
      'MetricsImportPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/account/metrics-channels/$channel',
    staticData: { needs: ['MetricsCreate', 'MetricsDelete'] },
    component: lazyRouteComponent(
      () => import('../features/sales-import/channel-page.tsx'),
      'MetricsChannelPage',
    ),
  }),
] as const;
