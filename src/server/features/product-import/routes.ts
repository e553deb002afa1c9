import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import {
  importRecord,
  productPreview,
  productSettings,
  uploadAnswer,
  type ProductSettings,
} from '../../../domain/wire/import.ts';
import { idParams } from '../../../domain/wire/scalars.ts';
import { task } from '../../../domain/wire/task.ts';
import { read, write } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { prepareReading, readOffThread } from '../imports/off-thread.ts';
import { importRow, listImports, loadImport, type ImportRow } from '../imports/records.ts';
import { needsReading, startImport, storeReading } from '../imports/start.ts';
import { loadUpload, receiveUpload } from '../imports/uploads.ts';
import { startUndo } from './undo.ts';

const PATH = '/api/product-csv-update';
const config = { access: 'ProductEdit' } as const;

export const productImportRoutes: Routes = (http, services) => {
  const rowOf = (request: FastifyRequest, id: number): Promise<ImportRow> =>
    read(services, actorOf(request), (ctx) => importRow(ctx, 'products', id));

  http.post(
    PATH,
    {
      config,
      schema: {
        summary: 'Upload a product file, as the multipart field "file". Changes no product',
        consumes: ['multipart/form-data'],
        response: answers(uploadAnswer.shape),
      },
    },
    async (request) => ok(await receiveUpload(services, request, 'products')),
  );

  http.post(
    `${PATH}/:id/preview`,
    {
      config,
      schema: {
        summary: 'What importing an uploaded file would create and change',
        params: idParams,
        body: productSettings,
        response: answers({ preview: productPreview }),
      },
    },
    async (request) => {
      const settings = request.body;
      const row = await rowOf(request, request.params.id);
      const { preview, prepared } = await readOffThread(
        services,
        actorOf(request),
        'previewProducts',
        await loadUpload(services, row.id),
        settings,
      );
      await storeReading(services, row, prepared, settings);
      return ok({ preview });
    },
  );

  http.post(
    `${PATH}/:id`,
    {
      config,
      schema: {
        summary:
          'Start to create and update products from an uploaded file. A repeated call gives the same task',
        params: idParams,
        body: productSettings,
        response: answers({ task }),
      },
    },
    async (request) => {
      const [actor, settings] = [actorOf(request), request.body];
      const row = await rowOf(request, request.params.id);
      if (needsReading(row, settings)) {
        const prepared = await readOffThread(
          services,
          actor,
          'prepareProducts',
          await loadUpload(services, row.id),
          settings,
        );
        await storeReading(services, row, prepared, settings);
      }
      await startImport(services, actor, row, settings);
      return ok({
        task: (await read(services, actor, (ctx) => loadImport(ctx, 'products', row.id))).task,
      });
    },
  );

  http.get(
    PATH,
    {
      config: { ...config, automatic: true },
      schema: {
        summary: "Your latest product imports, or for an owner everyone's",
        response: answers({ imports: z.array(importRecord) }),
      },
    },
    (request) => {
      prepareReading(services);
      return read(services, actorOf(request), async (ctx) =>
        ok({ imports: await listImports(ctx, 'products') }),
      );
    },
  );

  http.get(
    `${PATH}/:id`,
    {
      config: { ...config, automatic: true },
      schema: {
        summary: 'A product import, with its progress and problems',
        params: idParams,
        response: answers({ import: importRecord }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok({ import: await loadImport(ctx, 'products', request.params.id) }),
      ),
  );

  http.get(
    `${PATH}/:id/refused`,
    {
      config,
      schema: {
        summary: "An import's refused rows as CSV, each with its problem",
        params: idParams,
        response: answers({ csv: z.string() }),
      },
    },
    async (request) => {
      const { id, settings } = await rowOf(request, request.params.id);
      const input = { importId: id, columns: fromJson<ProductSettings>(settings ?? '{}').columns };
      return ok({
        csv: await readOffThread(
          services,
          actorOf(request),
          'refusedProducts',
          await loadUpload(services, id),
          input,
        ),
      });
    },
  );

  http.post(
    `${PATH}/:id/undo`,
    {
      config,
      schema: {
        summary: 'Start to take back what an import did',
        params: idParams,
        response: answers({ import: importRecord }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        await startUndo(ctx, request.params.id);
        return ok({ import: await loadImport(ctx, 'products', request.params.id) });
      }),
  );
};
