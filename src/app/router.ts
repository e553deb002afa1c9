import { createRoute, createRouter, lazyRouteComponent } from '@tanstack/react-router';
import type { Permission } from '../domain/accounts/permissions.ts';
import { accountRoutes } from './routes/account.ts';
import { entryRoutes } from './routes/entry.ts';
import { fileRoutes } from './routes/files.ts';
import { listingImportRoutes } from './routes/listing-imports.ts';
import { orderRoutes } from './routes/orders.ts';
import { packingRoutes } from './routes/packing.ts';
import { periodSearch } from './routes/period-search.ts';
import { productRoutes } from './routes/products.ts';
import { reportRoutes } from './routes/reports.ts';
import { app, inApp, root } from './routes/root.ts';
import { shippingRoutes } from './routes/shipping.ts';
import { ScreenError } from './shell/dead-ends.tsx';
import { clearFlashUnlessAt } from './state/flash.ts';

const dashboard = createRoute({
  getParentRoute: inApp,
  path: '/',
  staticData: { title: 'Dashboard' },
  validateSearch: periodSearch,
  component: lazyRouteComponent(
    () => import('./features/dashboard/dashboard-page.tsx'),
    'DashboardPage',
  ),
});

export const router = createRouter({
  routeTree: root.addChildren([
    ...entryRoutes,
    app.addChildren([
      dashboard,
      ...orderRoutes,
      ...packingRoutes,
      ...shippingRoutes,
      ...productRoutes,
      ...fileRoutes,
      ...listingImportRoutes,
      ...reportRoutes,
      ...accountRoutes,
    ]),
  ]),
  defaultErrorComponent: ScreenError,
  defaultPreload: 'intent',
  notFoundMode: 'root',
  scrollRestoration: true,
  scrollToTopSelectors: ['main'],
});

router.subscribe('onBeforeNavigate', ({ toLocation, pathChanged }) => {
  if (pathChanged) clearFlashUnlessAt(toLocation.pathname);
});

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router;
  }
  interface StaticDataRouteOption {
    title?: string;
    /** The screen opens for anyone with one of these. */
    needs?: Permission[];
    ownerOnly?: boolean;
    /** Shown without the header and navigation. */
    splash?: boolean;
    /** A form that is finished once left, so no button leads back to it. */
    oneOff?: boolean;
  }
}
