import { z } from 'zod';
import { notFound } from '../../../domain/refusal.ts';
import { notification } from '../../../domain/wire/account.ts';
import { idParams } from '../../../domain/wire/scalars.ts';
import { sessionOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';

const MAX_SHOWN = 50;

export const notificationRoutes: Routes = (http, { database: { db }, events }) => {
  http.get(
    '/api/notifications',
    {
      config: { access: 'member', automatic: true },
      schema: {
        summary: 'Your notifications, newest first',
        response: answers({ messages: z.array(notification) }),
      },
    },
    async (request) => {
      const { actor, userId } = sessionOf(request);
      const own = db
        .selectFrom('notifications')
        .selectAll()
        .where('user_id', '=', userId)
        .where('account_id', '=', actor.accountId);
      const rows = await own.orderBy('id', 'desc').limit(MAX_SHOWN).execute();
      return ok({
        messages: rows.map(({ id, created_at, type, title, html }) => ({
          id,
          created_at,
          payload: { data: { type, title, message: html } },
        })),
      });
    },
  );

  http.delete(
    '/api/notifications/:id',
    {
      config: { access: 'member' },
      schema: { summary: 'Dismiss a notification', params: idParams, response: answers({}) },
    },
    async (request) => {
      const { actor, userId } = sessionOf(request);
      const own = db
        .deleteFrom('notifications')
        .where((eb) =>
          eb.and({ id: request.params.id, user_id: userId, account_id: actor.accountId }),
        );
      if (!(await own.returning('id').executeTakeFirst())) throw notFound('notification');
      events.publish(actor.accountId, { type: 'interface-message' });
      return ok({});
    },
  );
};
