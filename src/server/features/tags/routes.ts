import { z } from 'zod';
import { tag, tagFields } from '../../../domain/wire/account.ts';
import { id, idParams } from '../../../domain/wire/scalars.ts';
import { read, write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { createTag, deleteTag, updateTag } from './commands.ts';
import { listTags } from './queries.ts';

const config = { access: 'ReportConfig' } as const;

export const tagRoutes: Routes = (http, services) => {
  http.get(
    '/api/tags',
    {
      config: { access: { anyOf: ['ProductView', 'ReportConfig'] } },
      schema: { summary: 'All tags', response: answers({ tags: z.array(tag) }) },
    },
    async (request) => ok({ tags: await read(services, actorOf(request), listTags) }),
  );

  http.post(
    '/api/tags',
    { config, schema: { summary: 'Create a tag', body: tagFields, response: answers({ tag }) } },
    async (request) =>
      ok({ tag: await write(services, actorOf(request), (ctx) => createTag(ctx, request.body)) }),
  );

  http.put(
    '/api/tags/:id',
    {
      config,
      schema: {
        summary: 'Rename or move a tag',
        params: idParams,
        body: tagFields.partial(),
        response: answers({ tag }),
      },
    },
    async (request) =>
      ok({
        tag: await write(services, actorOf(request), (ctx) =>
          updateTag(ctx, request.params.id, request.body),
        ),
      }),
  );

  http.delete(
    '/api/tags/:id',
    {
      config,
      schema: {
        summary: 'Delete a tag, with the tags inside it or moving them up',
        params: idParams,
        querystring: z.object({
          mode: z.enum(['recursive', 'moveChildren']).default('moveChildren'),
        }),
        response: answers({ ids: z.array(id) }),
      },
    },
    async (request) =>
      ok({
        ids: await write(services, actorOf(request), (ctx) =>
          deleteTag(ctx, request.params.id, request.query.mode),
        ),
      }),
  );
};
