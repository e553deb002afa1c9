import { z } from 'zod';
import { invalidField } from '../../../domain/refusal.ts';
import { idParams, idText } from '../../../domain/wire/scalars.ts';
import { read, write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { readMultipart } from '../../http/multipart.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { MAX_PICTURE_BYTES, pictureOf, setPicture } from './pictures.ts';
import { productRow } from './queries.ts';

const PATH = '/api/products/:id/picture';

export const pictureRoutes: Routes = (http, services) => {
  http.get(
    PATH,
    {
      config: { access: 'ProductView' },
      schema: {
        summary: "A product's picture. With its picture_id as v, the answer may be kept for ever",
        params: idParams,
        querystring: z.object({ v: idText.optional() }),
      },
    },
    async (request, reply) => {
      const { id, type, content } = await read(services, actorOf(request), (ctx) =>
        pictureOf(ctx, request.params.id),
      );
      if (request.query.v === id)
        reply.header('cache-control', 'private, max-age=31536000, immutable');
      return reply.type(type).send(content);
    },
  );

  http.post(
    PATH,
    {
      config: { access: 'ProductEdit' },
      schema: {
        summary: 'Give a product a picture, as multipart: PNG, JPEG or WebP of up to 2 MB',
        params: idParams,
        response: answers({}),
      },
    },
    async (request) => {
      const [actor, { id }] = [actorOf(request), request.params];
      await read(services, actor, (ctx) => productRow(ctx, id));
      const { file } = await readMultipart(request, MAX_PICTURE_BYTES);
      if (!file) throw invalidField('file', 'Send the picture as a file.');
      await write(services, actor, (ctx) => setPicture(ctx, id, file.content));
      return ok({});
    },
  );

  http.delete(
    PATH,
    {
      config: { access: 'ProductEdit' },
      schema: { summary: "Remove a product's picture", params: idParams, response: answers({}) },
    },
    async (request) => {
      await write(services, actorOf(request), (ctx) => setPicture(ctx, request.params.id, null));
      return ok({});
    },
  );
};
