import { z } from 'zod';
import { fileKind, savedMapping } from '../../../domain/wire/import.ts';
import { idParams } from '../../../domain/wire/scalars.ts';
import { read, write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { productImportRoutes } from '../product-import/routes.ts';
import { metricsChannelRoutes } from '../sales-import/channel-routes.ts';
import { salesImportRoutes } from '../sales-import/routes.ts';
import { forgetMapping, savedMappings } from './mappings.ts';
import { endReading } from './off-thread.ts';

const config = { access: { anyOf: ['ProductEdit', 'MetricsCreate'] } } as const;

export const importRoutes: Routes = (http, services) => {
  productImportRoutes(http, services);
  salesImportRoutes(http, services);
  metricsChannelRoutes(http, services);
  http.addHook('onClose', () => endReading(services));

  http.get(
    '/api/file-mappings',
    {
      config,
      schema: {
        summary: 'The column mappings that were saved for later files',
        querystring: z.object({ kind: fileKind }),
        response: answers({ mappings: z.array(savedMapping) }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok({ mappings: await savedMappings(ctx, request.query.kind) }),
      ),
  );

  http.delete(
    '/api/file-mappings/:id',
    {
      config,
      schema: { summary: 'Forget a saved column mapping', params: idParams, response: answers({}) },
    },
    async (request) => {
      await write(services, actorOf(request), (ctx) => forgetMapping(ctx, request.params.id));
      return ok({});
    },
  );
};
