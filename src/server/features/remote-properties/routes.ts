import type { Routes } from '../../http/routes.ts';
import { propertyReportRoutes } from './report-routes.ts';
import { propertyUpdateRoutes } from './update-routes.ts';

export const remotePropertyRoutes: Routes = (http, services) => {
  propertyReportRoutes(http, services);
  propertyUpdateRoutes(http, services);
};
