import { z } from 'zod';
import { monthOfUsage } from '../../../domain/wire/account.ts';
import { auditArea, auditEntry } from '../../../domain/wire/audit.ts';
import { account, newAccount } from '../../../domain/wire/auth.ts';
import { idText } from '../../../domain/wire/scalars.ts';
import { read, write } from '../../context.ts';
import { actorOf, sessionOf } from '../../http/access.ts';
import { answers, ok, pageOf, toPage, type Routes } from '../../http/routes.ts';
import { audit, fromTo } from '../audit/record.ts';
import { monthlyUsage } from './usage.ts';

const AUDIT_PAGE_SIZE = 50;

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
        const before = sessionOf(request).account;
        const { name } = request.body;
        await ctx.db
          .updateTable('accounts')
          .set({ name })
          .where('id', '=', ctx.accountId)
          .execute();
        await audit(ctx, {
          area: 'settings',
          subject: 'Company',
          summary: fromTo('Name', before.name, name),
        });
        return ok({ account: { ...before, name } });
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

  http.get(
    '/api/account/audit',
    {
      config: { access: 'owner' },
      schema: {
        summary: 'Who changed permissions, settings, channels and prices, newest first',
        querystring: z.object({ area: auditArea.optional(), cursor: idText.optional() }),
        response: answers({ entries: pageOf(auditEntry) }),
      },
    },
    async (request) => {
      const { area, cursor = Number.MAX_SAFE_INTEGER } = request.query;
      const entries = await services.database.db
        .selectFrom('audit_entries')
        .selectAll()
        .where('account_id', '=', actorOf(request).accountId)
        .where('area', 'in', area ? [area] : auditArea.options)
        .where('id', '<', cursor)
        .orderBy('id', 'desc')
        .limit(AUDIT_PAGE_SIZE)
        .execute();
      return ok({ entries: toPage(entries, AUDIT_PAGE_SIZE) });
    },
  );
};
