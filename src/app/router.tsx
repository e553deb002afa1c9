import {
  createRootRoute,
  createRoute,
  createRouter,
  lazyRouteComponent,
} from '@tanstack/react-router';
import { parseProductListSearch } from './features/products/list-search.ts';
import { AppLayout } from './shell/app-layout.tsx';
import { NotFoundPage, ScreenError } from './shell/dead-ends.tsx';
import { RootLayout } from './shell/root-layout.tsx';
import type { Permission } from '../domain/permissions.ts';

const root = createRootRoute({ component: RootLayout, notFoundComponent: NotFoundPage });
const app = createRoute({ getParentRoute: () => root, id: 'app', component: AppLayout });
const inApp = (): typeof app => app;

const login = createRoute({
  getParentRoute: () => root,
  path: '/login',
  staticData: { title: 'Login' },
  component: lazyRouteComponent(() => import('./features/auth/entry-page.tsx'), 'EntryPage'),
});

const screens = [
  createRoute({
    getParentRoute: inApp,
    path: '/',
    staticData: { title: 'Dashboard' },
    component: lazyRouteComponent(
      () => import('./features/dashboard/dashboard-page.tsx'),
      'DashboardPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/orders/ready',
    staticData: { title: 'Ready to Ship', needs: ['OrderView'] },
    validateSearch: ({ show }): { show?: 'ready' | 'packed' } =>
      show === 'ready' || show === 'packed' ? { show } : { show: undefined },
    component: lazyRouteComponent(() => import('./features/orders/ready-page.tsx'), 'ReadyPage'),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/orders/pending',
    staticData: { title: 'Pending Orders', needs: ['OrderView'] },
    component: lazyRouteComponent(
      () => import('./features/orders/pending-page.tsx'),
      'PendingPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/orders/$id',
    staticData: { title: 'Order', needs: ['OrderView'] },
    component: lazyRouteComponent(() => import('./features/orders/order-page.tsx'), 'OrderPage'),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/products/list/{-$status}',
    staticData: { title: 'Products', needs: ['ProductView'] },
    validateSearch: parseProductListSearch,
    component: lazyRouteComponent(
      () => import('./features/products/list-page.tsx'),
      'ProductListPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/products/csv-update',
    staticData: { title: 'CSV Product Update', needs: ['ProductEdit'] },
    component: lazyRouteComponent(
      () => import('./features/product-import/import-page.tsx'),
      'ImportPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/products/$product',
    staticData: { needs: ['ProductView'] },
    component: lazyRouteComponent(
      () => import('./features/products/product-page.tsx'),
      'ProductPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/account/channels',
    staticData: { needs: ['ChannelConfig', 'ChannelCreate'] },
    component: lazyRouteComponent(
      () => import('./features/channels/channels-page.tsx'),
      'ChannelsPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/account/channels/$channel',
    staticData: { needs: ['ChannelConfig', 'ChannelCreate'] },
    component: lazyRouteComponent(
      () => import('./features/channels/channel-page.tsx'),
      'ChannelPage',
    ),
  }),
] as const;

export const router = createRouter({
  routeTree: root.addChildren([login, app.addChildren(screens)]),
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
