import { createRoute, lazyRouteComponent } from '@tanstack/react-router';
import { TARGETS } from '../shell/targets.ts';
import { inApp } from './root.ts';

export const accountRoutes = [
  createRoute({
    getParentRoute: inApp,
    path: '/account',
    component: lazyRouteComponent(
      () => import('../features/account/home-page.tsx'),
      'AccountHomePage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/account/user',
    component: lazyRouteComponent(
      () => import('../features/profile/profile-page.tsx'),
      'ProfilePage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/mfa-create',
    staticData: { title: 'Create 2FA', splash: true },
    component: lazyRouteComponent(
      () => import('../features/auth/two-factor-page.tsx'),
      'TwoFactorPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/passkey-create',
    staticData: { title: 'Create Passkey Login', splash: true },
    component: lazyRouteComponent(() => import('../features/auth/passkey-page.tsx'), 'PasskeyPage'),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/account/company',
    component: lazyRouteComponent(
      () => import('../features/account/company-page.tsx'),
      'CompanyPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/account/users',
    staticData: TARGETS['account.users'],
    component: lazyRouteComponent(() => import('../features/users/users-page.tsx'), 'UsersPage'),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/account/billing',
    staticData: TARGETS['account.billing'],
    component: lazyRouteComponent(
      () => import('../features/account/billing-page.tsx'),
      'BillingPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/account/emails',
    staticData: TARGETS['account.emails'],
    component: lazyRouteComponent(() => import('../features/account/email-page.tsx'), 'EmailPage'),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/account/audit',
    staticData: TARGETS['account.audit'],
    component: lazyRouteComponent(() => import('../features/account/audit-page.tsx'), 'AuditPage'),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/account/channels',
    staticData: TARGETS['account.channels'],
    component: lazyRouteComponent(
      () => import('../features/channels/channels-page.tsx'),
      'ChannelsPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/account/channels/signed-in',
    staticData: { needs: ['ChannelConfig'], oneOff: true },
    component: lazyRouteComponent(
      () => import('../features/channels/signed-in-page.tsx'),
      'SignedInPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/account/channels/$channel',
    staticData: TARGETS['account.channels'],
    component: lazyRouteComponent(
      () => import('../features/channels/channel-page.tsx'),
      'ChannelPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/settings',
    component: lazyRouteComponent(
      () => import('../features/settings/home-page.tsx'),
      'SettingsHomePage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/settings/products',
    staticData: {
      needs: [...TARGETS['settings.products'].needs, ...TARGETS['settings.tags'].needs],
    },
    component: lazyRouteComponent(
      () => import('../features/settings/product-settings-page.tsx'),
      'ProductSettingsPage',
    ),
  }),
  createRoute({
    getParentRoute: inApp,
    path: '/settings/orders',
    staticData: TARGETS['settings.orders'],
    component: lazyRouteComponent(
      () => import('../features/settings/order-settings-page.tsx'),
      'OrderSettingsPage',
    ),
  }),
] as const;
