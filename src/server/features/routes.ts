import type { Routes } from '../http/routes.ts';
import { accessTokenRoutes } from './access-tokens/routes.ts';
import { accountRoutes } from './accounts/routes.ts';
import { authRoutes } from './auth/routes.ts';
import { CATALOGUE_ROUTES } from './catalogue-routes.ts';
import { accountDeletionRoutes } from './channels/account-deletion-routes.ts';
import { channelOperationRoutes } from './channels/operation-routes.ts';
import { channelRoutes } from './channels/routes.ts';
import { webhookRoutes } from './channels/webhook-routes.ts';
import { credentialRoutes } from './credentials/routes.ts';
import { healthRoutes } from './health/routes.ts';
import { mailRoutes } from './mail/routes.ts';
import { memberRoutes } from './members/routes.ts';
import { messengerRoutes } from './messenger/routes.ts';
import { notificationRoutes } from './notifications/routes.ts';
import { orderRoutes } from './orders/routes.ts';
import { packingRoutes } from './packing/routes.ts';
import { profileRoutes } from './profile/routes.ts';
import { recipientRoutes } from './recipients/routes.ts';
import { propertyReportRoutes } from './remote-properties/report-routes.ts';
import { propertyUpdateRoutes } from './remote-properties/update-routes.ts';
import { reportRoutes } from './reports/routes.ts';
import { settingRoutes } from './settings/routes.ts';
import { POSTAGE_ROUTES } from './shipping/account-routes.ts';
import { LABEL_ROUTES } from './shipping/label-routes.ts';
import { printRoutes } from './shipping/print-routes.ts';
import { syncRoutes } from './sync/routes.ts';
import { tagRoutes } from './tags/routes.ts';
import { taskRoutes } from './tasks/routes.ts';
import { timeLoggerDeviceRoutes } from './time-logs/device-routes.ts';
import { timeLogRoutes } from './time-logs/routes.ts';

export const FEATURES: Routes[] = [
  healthRoutes,
  authRoutes,
  accessTokenRoutes,
  accountRoutes,
  credentialRoutes,
  mailRoutes,
  memberRoutes,
  notificationRoutes,
  profileRoutes,
  settingRoutes,
  tagRoutes,
  ...CATALOGUE_ROUTES,
  orderRoutes,
  recipientRoutes,
  packingRoutes,
  ...POSTAGE_ROUTES,
  ...LABEL_ROUTES,
  printRoutes,
  channelRoutes,
  channelOperationRoutes,
  propertyReportRoutes,
  propertyUpdateRoutes,
  webhookRoutes,
  accountDeletionRoutes,
  reportRoutes,
  taskRoutes,
  timeLogRoutes,
  timeLoggerDeviceRoutes,
  syncRoutes,
  messengerRoutes,
];
