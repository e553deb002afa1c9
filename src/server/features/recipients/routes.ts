import { z } from 'zod';
import { flagSearch, newFlag, recipientFlag } from '../../../domain/wire/recipient.ts';
import { idParams, idText } from '../../../domain/wire/scalars.ts';
import { read, write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { deleteFlag, deleteSearch, flagBuyer } from './commands.ts';
import { loadFlag, loadFlags } from './queries.ts';

export const recipientRoutes: Routes = (http, services) => {
  http.get(
    '/api/recipients/flags',
    {
      config: { access: 'OrderView' },
      schema: { summary: 'Customer flags', response: answers({ flags: z.array(recipientFlag) }) },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) => ok({ flags: await loadFlags(ctx) })),
  );

  http.post(
    '/api/recipients/flags',
    {
      config: { access: 'OrderView' },
      schema: {
        summary: "Flag an order's buyer, or add them to a flag. Also needs PiiView",
        body: newFlag,
        response: answers({
          flag: recipientFlag,
          addHashes: z.array(flagSearch.pick({ type: true, hash: true })),
        }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) =>
        ok(await flagBuyer(ctx, request.body), 'Successfully created the customer match flag.'),
      ),
  );

  http.delete(
    '/api/recipients/:id',
    {
      config: { access: 'OrderView' },
      schema: {
        summary: 'Delete a customer flag. Also needs PiiView',
        params: idParams,
        response: answers({}),
      },
    },
    async (request) => {
      await write(services, actorOf(request), (ctx) => deleteFlag(ctx, request.params.id));
      return ok({}, 'Successfully deleted the order flag.');
    },
  );

  http.delete(
    '/api/recipients/:id/searches/:searchId',
    {
      config: { access: 'OrderView' },
      schema: {
        summary: 'Stop a flag from matching by one of its searches. Also needs PiiView',
        params: idParams.extend({ searchId: idText }),
        response: answers({ flag: recipientFlag }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        const { id, searchId } = request.params;
        await deleteSearch(ctx, id, searchId);
        return ok({ flag: await loadFlag(ctx, id) }, 'Successfully deleted the search query.');
      }),
  );
};
