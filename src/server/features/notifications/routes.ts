import { z } from 'zod';
import { notification } from '../../../domain/wire/account.ts';
import { idParams } from '../../../domain/wire/scalars.ts';
import { read } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { dismissNotification } from './commands.ts';
import { ownNotifications } from './queries.ts';

export const notificationRoutes: Routes = (http, services) => {
  http.get(
    '/api/notifications',
    {
      config: { access: 'member', automatic: true },
      schema: {
        summary: 'Your notifications, newest first',
        response: answers({ messages: z.array(notification) }),
      },
    },
    async (request) => ok({ messages: await read(services, actorOf(request), ownNotifications) }),
  );

  http.delete(
    '/api/notifications/:id',
    {
      config: { access: 'member' },
      schema: { summary: 'Dismiss a notification', params: idParams, response: answers({}) },
    },
    async (request) => {
      await dismissNotification(services, actorOf(request), request.params.id);
      return ok({});
    },
  );
};
