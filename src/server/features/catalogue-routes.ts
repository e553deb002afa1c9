import type { Routes } from '../http/routes.ts';
import { listingRoutes } from './listings/routes.ts';
import { productImportRoutes } from './product-import/routes.ts';
import { productRoutes } from './products/routes.ts';
import { stockRoutes } from './stock/routes.ts';

export const CATALOGUE_ROUTES: Routes[] = [
  productRoutes,
  stockRoutes,
  listingRoutes,
  productImportRoutes,
];
