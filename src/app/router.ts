import { createRoute, createRouter, lazyRouteComponent } from '@tanstack/react-router';
import type { Permission } from '../domain/permissions.ts';
import { accountRoutes } from './routes/account.ts';
import { orderRoutes } from './routes/orders.ts';
import { productRoutes } from './routes/products.ts';
import { app, inApp, root } from './routes/root.ts';
import { ScreenError } from './shell/dead-ends.tsx';

const login = createRoute({
  getParentRoute: () => root,
  path: '/login',
  staticData: { title: 'Login' },
  component: lazyRouteComponent(() => import('./features/auth/entry-page.tsx'), 'EntryPage'),
});

const dashboard = createRoute({
  getParentRoute: inApp,
  path: '/',
  staticData: { title: 'Dashboard' },
  component: lazyRouteComponent(
    () => import('./features/dashboard/dashboard-page.tsx'),
    'DashboardPage',
  ),
});

export const router = createRouter({
  routeTree: root.addChildren([
    login,
    app.addChildren([dashboard, ...orderRoutes, ...productRoutes, ...accountRoutes]),
  ]),
  defaultErrorComponent: ScreenError,
  defaultPreload: 'intent',
  notFoundMode: 'root',
  scrollRestoration: true,
  scrollToTopSelectors: ['main'],
});

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router;
  }
  interface StaticDataRouteOption {
    title?: string;
    /** The screen opens for anyone with one of these. */
    needs?: Permission[];
  }
}
