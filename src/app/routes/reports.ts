import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { periodSearch } from './period-search.ts';
import { inApp } from './root.ts';

export const reportRoutes = [
  createRoute({
    getParentRoute: inApp,
    path: '/reports',
    staticData: { title: 'Reports', needs: ['ReportView'] },
    validateSearch: periodSearch,
    component: lazyRouteComponent(
      () => import('../features/reports/reports-page.tsx'),
      'ReportsPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/reports/product-tags',
    staticData: { title: 'Product Tag Report', needs: ['ReportView'] },
    validateSearch: periodSearch,
    component: lazyRouteComponent(
      () => import('../features/reports/tag-report-page.tsx'),
      'TagReportPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/reports/sales-velocity',
    staticData: { title: 'Sales Velocity Report', needs: ['ReportView'] },
    validateSearch: periodSearch,
    component: lazyRouteComponent(
      () => import('../features/reports/velocity-page.tsx'),
      'VelocityPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/reports/reorder',
    staticData: { title: 'Reorder Suggestions', needs: ['ReportView'] },
    validateSearch: periodSearch,
    component: lazyRouteComponent(
      () => import('../features/reports/reorder-page.tsx'),
      'ReorderPage',
    ),
  }),
] as const;
