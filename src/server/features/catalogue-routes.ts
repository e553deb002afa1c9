import type { Routes } from '../http/routes.ts';
import { listingRoutes } from './listings/routes.ts';
import { pricingRoutes } from './pricing/routes.ts';
import { productImportRoutes } from './product-import/routes.ts';
import { productRoutes } from './products/routes.ts';
import { purchaseLineRoutes } from './purchasing/line-routes.ts';
import { purchaseOrderRoutes } from './purchasing/routes.ts';
import { stockRoutes } from './stock/routes.ts';
import { vendorRoutes } from './vendors/routes.ts';

export const CATALOGUE_ROUTES: Routes[] = [
  productRoutes,
  stockRoutes,
  listingRoutes,
  productImportRoutes,
  pricingRoutes,
  vendorRoutes,
  purchaseOrderRoutes,
  purchaseLineRoutes,
];
