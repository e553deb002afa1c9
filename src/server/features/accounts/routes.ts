import { z } from 'zod';
import { monthOfUsage } from '../../../domain/wire/account.ts';
import { account, newAccount } from '../../../domain/wire/auth.ts';
import { read, write } from '../../context.ts';
import { actorOf, sessionOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { renameAccount } from './commands.ts';
import { monthlyUsage } from './usage.ts';

export const accountRoutes: Routes = (http, services) => {
  http.put(
    '/api/account',
    {
      config: { access: 'owner' },
      schema: {
        summary: 'Rename the account',
        body: newAccount.pick({ name: true }),
        response: answers({ account }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        const { name } = request.body;
        await renameAccount(ctx, name);
        return ok({ account: { ...sessionOf(request).account, name } });
      }),
  );

  http.get(
    '/api/account/usage',
    {
      config: { access: 'owner' },
      schema: {
        summary: 'Orders and products in each of the last twelve months',
        response: answers({ months: z.array(monthOfUsage) }),
      },
    },
    async (request) => ok({ months: await read(services, actorOf(request), monthlyUsage) }),
  );
};
