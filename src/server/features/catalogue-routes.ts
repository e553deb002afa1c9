import type { Routes } from '../http/routes.ts';
import { groupRoutes } from './groups/routes.ts';
import { importRoutes } from './imports/routes.ts';
import { listingImportRoutes } from './listing-import/routes.ts';
import { productListingRoutes } from './listings/routes.ts';
import { pricingRoutes } from './pricing/routes.ts';
import { productPartRoutes } from './products/part-routes.ts';
import { pictureRoutes } from './products/picture-routes.ts';
import { productRoutes } from './products/routes.ts';
import { purchaseLineRoutes } from './purchasing/line-routes.ts';
import { purchaseOrderRoutes } from './purchasing/routes.ts';
import { stockRoutes } from './stock/routes.ts';
import { vendorRoutes } from './vendors/routes.ts';

export const CATALOGUE_ROUTES: Routes[] = [
  productRoutes,
  productPartRoutes,
  pictureRoutes,
  groupRoutes,
  stockRoutes,
  listingImportRoutes,
  productListingRoutes,
  importRoutes,
  pricingRoutes,
  vendorRoutes,
  purchaseOrderRoutes,
  purchaseLineRoutes,
];
