import type { Routes } from '../../http/routes.ts';
import { postageAccountRoutes } from './account-routes.ts';
import { addressRoutes } from './address-routes.ts';
import { batchRoutes } from './batch-routes.ts';
import { labelRoutes } from './label-routes.ts';
import { paymentRoutes } from './payment-routes.ts';
import { printRoutes } from './print-routes.ts';
import { postageSettingRoutes } from './setting-routes.ts';

export const shippingRoutes: Routes = (http, services) => {
  postageAccountRoutes(http, services);
  postageSettingRoutes(http, services);
  paymentRoutes(http, services);
  addressRoutes(http, services);
  labelRoutes(http, services);
  batchRoutes(http, services);
  printRoutes(http, services);
};
