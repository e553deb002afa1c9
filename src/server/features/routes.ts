import type { Routes } from '../http/routes.ts';
import { accessTokenRoutes } from './access-tokens/routes.ts';
import { accountRoutes } from './accounts/routes.ts';
import { auditRoutes } from './audit/routes.ts';
import { authRoutes } from './auth/routes.ts';
import { channelRoutes } from './channels/routes.ts';
import { credentialRoutes } from './credentials/routes.ts';
import { groupRoutes } from './groups/routes.ts';
import { healthRoutes } from './health/routes.ts';
import { importRoutes } from './imports/routes.ts';
import { listingImportRoutes } from './listing-import/routes.ts';
import { listingRoutes } from './listings/routes.ts';
import { mailRoutes } from './mail/routes.ts';
import { memberRoutes } from './members/routes.ts';
import { messengerRoutes } from './messenger/routes.ts';
import { notificationRoutes } from './notifications/routes.ts';
import { orderRoutes } from './orders/routes.ts';
import { packingRoutes } from './packing/routes.ts';
import { pricingRoutes } from './pricing/routes.ts';
import { productRoutes } from './products/routes.ts';
import { profileRoutes } from './profile/routes.ts';
import { purchasingRoutes } from './purchasing/routes.ts';
import { recipientRoutes } from './recipients/routes.ts';
import { remotePropertyRoutes } from './remote-properties/routes.ts';
import { reportRoutes } from './reports/routes.ts';
import { settingRoutes } from './settings/routes.ts';
import { shippingRoutes } from './shipping/routes.ts';
import { stockRoutes } from './stock/routes.ts';
import { syncRoutes } from './sync/routes.ts';
import { tagRoutes } from './tags/routes.ts';
import { taskRoutes } from './tasks/routes.ts';
import { timeLogRoutes } from './time-logs/routes.ts';
import { vendorRoutes } from './vendors/routes.ts';

export const FEATURES: Routes[] = [
  accessTokenRoutes,
  accountRoutes,
  auditRoutes,
  authRoutes,
  channelRoutes,
  credentialRoutes,
  groupRoutes,
  healthRoutes,
  importRoutes,
  listingImportRoutes,
  listingRoutes,
  mailRoutes,
  memberRoutes,
  messengerRoutes,
  notificationRoutes,
  orderRoutes,
  packingRoutes,
  pricingRoutes,
  productRoutes,
  profileRoutes,
  purchasingRoutes,
  recipientRoutes,
  remotePropertyRoutes,
  reportRoutes,
  settingRoutes,
  shippingRoutes,
  stockRoutes,
  syncRoutes,
  tagRoutes,
  taskRoutes,
  timeLogRoutes,
  vendorRoutes,
];
