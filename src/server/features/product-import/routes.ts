import { z } from 'zod';
import { readProductFile } from '../../../domain/files/product-file.ts';
import { showItem } from '../../../domain/files/product-row.ts';
import { MAX_FILE_BYTES } from '../../../domain/files/table.ts';
import { invalidField } from '../../../domain/refusal.ts';
import { idParams } from '../../../domain/wire/scalars.ts';
import { task } from '../../../domain/wire/task.ts';
import { storableText } from '../../../domain/text.ts';
import { write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { readMultipart } from '../../http/multipart.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { requireImportPermissions, startProductImport, storeUpload } from './job.ts';

const SAMPLE_ROWS = 5;
const readOptions = z.strictObject({ decimal: z.enum(['point', 'comma']).optional() });

export const productImportRoutes: Routes = (http, services) => {
  http.post(
    '/api/product-csv-update',
    {
      config: { access: 'ProductEdit' },
      schema: {
        summary: 'Upload a product file, as the multipart field "file". Changes no product',
        consumes: ['multipart/form-data'],
        querystring: readOptions,
        response: answers({
          file_id: z.int(),
          file_name: z.string(),
          row_count: z.int(),
          layout: z.string(),
          samples: z.array(z.record(z.string(), z.unknown())),
        }),
      },
    },
    async (request) => {
      const upload = request.isMultipart()
        ? (await readMultipart(request, MAX_FILE_BYTES)).file
        : undefined;
      if (!upload) throw invalidField('file', 'Send the file as multipart/form-data.');
      const { content } = upload;
      const file = readProductFile(content, request.query);
      requireImportPermissions(actorOf(request), file);

      const name = storableText(upload.name, 255);
      return ok({
        file_id: await write(services, actorOf(request), (ctx) => storeUpload(ctx, name, content)),
        file_name: name,
        row_count: file.read.items,
        layout: file.layout.id,
        samples: file.items.slice(0, SAMPLE_ROWS).map(showItem),
      });
    },
  );

  http.post(
    '/api/product-csv-update/:id',
    {
      config: { access: 'ProductEdit' },
      schema: {
        summary: 'Create and update products from an uploaded file',
        params: idParams,
        body: readOptions,
        response: answers({ task }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) =>
        ok({ task: await startProductImport(ctx, request.params.id, request.body.decimal) }),
      ),
  );
};
