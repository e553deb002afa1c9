import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import { Refusal } from '../../../domain/refusal.ts';
import {
  importRecord,
  salesPreview,
  salesSettings,
  uploadAnswer,
  type ImportRecord,
} from '../../../domain/wire/import.ts';
import { id, idParams } from '../../../domain/wire/scalars.ts';
import { read } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { readOffThread } from '../imports/off-thread.ts';
import { importRow, listImports, loadImport } from '../imports/records.ts';
import { needsReading, startImport, storeReading } from '../imports/start.ts';
import { loadUpload, receiveUpload } from '../imports/uploads.ts';
import { deleteSalesImport } from './apply.ts';
import { SEES_HISTORY } from './channel-routes.ts';

const PATH = '/api/metrics-imports';
const config = { access: 'MetricsCreate' } as const;
const WAITING = { everyMs: 100, times: 300 };

export const salesImportRoutes: Routes = (http, services) => {
  http.get(
    PATH,
    {
      config: { access: SEES_HISTORY, automatic: true },
      schema: {
        summary: 'The imports of sales history, newest first',
        response: answers({ imports: z.array(importRecord) }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok({ imports: await listImports(ctx, 'sales') }),
      ),
  );

  http.get(
    `${PATH}/:id`,
    {
      config: { access: SEES_HISTORY, automatic: true },
      schema: {
        summary: 'An import of sales history, with its progress and problems',
        params: idParams,
        response: answers({ import: importRecord }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok({ import: await loadImport(ctx, 'sales', request.params.id) }),
      ),
  );

  http.post(
    PATH,
    {
      config,
      schema: {
        summary: 'Upload a sales file, as the multipart field "file". Imports nothing yet',
        consumes: ['multipart/form-data'],
        response: answers(uploadAnswer.shape),
      },
    },
    async (request) => ok(await receiveUpload(services, request, 'sales')),
  );

  http.post(
    `${PATH}/:id/preview`,
    {
      config,
      schema: {
        summary: 'What importing an uploaded sales file would add',
        params: idParams,
        body: salesSettings,
        response: answers({ preview: salesPreview }),
      },
    },
    async (request) => {
      const actor = actorOf(request);
      const row = await read(services, actor, (ctx) => importRow(ctx, 'sales', request.params.id));
      return ok({
        preview: await readOffThread(
          services,
          actor,
          'previewSales',
          await loadUpload(services, row.id),
          request.body,
        ),
      });
    },
  );

  http.post(
    `${PATH}/:id`,
    {
      config,
      schema: {
        summary:
          'Import an uploaded sales file. Waits up to 30 seconds for the end, unless wait is false',
        params: idParams,
        querystring: z.object({ wait: z.stringbool().default(true) }),
        body: salesSettings,
        response: answers({ import: importRecord }),
      },
    },
    async (request) => {
      const [actor, settings] = [actorOf(request), request.body];
      const row = await read(services, actor, (ctx) => importRow(ctx, 'sales', request.params.id));
      if (needsReading(row, settings)) {
        const prepared = await readOffThread(
          services,
          actor,
          'prepareSales',
          await loadUpload(services, row.id),
          settings,
        );
        await storeReading(services, row, prepared, settings);
      }
      await startImport(services, actor, row, settings);

      const look = (): Promise<ImportRecord> =>
        read(services, actor, (ctx) => loadImport(ctx, 'sales', row.id));
      let record = await look();
      for (
        let left = request.query.wait ? WAITING.times : 0;
        left > 0 && record.task.status === 'running';
        left--
      ) {
        await setTimeout(WAITING.everyMs);
        if (request.socket.destroyed) break;
        record = await look();
      }
      const { status, message } = record.task;
      if (status === 'failed') throw new Refusal('invalid_input', message ?? '');
      return ok(
        { import: record },
        status === 'done' ? 'Successfully imported sales metrics.' : 'The import is under way.',
      );
    },
  );

  http.delete(
    `${PATH}/:id`,
    {
      config: { access: 'MetricsDelete' },
      schema: {
        summary: 'Delete an import, and the lines that no other import holds',
        params: idParams,
        response: answers({ import_id: id }),
      },
    },
    async (request) => {
      await deleteSalesImport(services, actorOf(request), request.params.id);
      return ok({ import_id: request.params.id }, 'Successfully deleted the import.');
    },
  );
};
