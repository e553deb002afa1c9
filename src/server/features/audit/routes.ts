import { z } from 'zod';
import { auditArea, auditEntry } from '../../../domain/wire/audit.ts';
import { idText } from '../../../domain/wire/scalars.ts';
import { read } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, pageOf, toPage, type Routes } from '../../http/routes.ts';
import { auditEntries } from './queries.ts';

const AUDIT_PAGE_SIZE = 50;

export const auditRoutes: Routes = (http, services) => {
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
    (request) =>
      read(services, actorOf(request), async (ctx) => {
        const { area, cursor } = request.query;
        const entries = await auditEntries(ctx, { area, beforeId: cursor, size: AUDIT_PAGE_SIZE });
        return ok({ entries: toPage(entries, AUDIT_PAGE_SIZE) });
      }),
  );
};
