import { z } from 'zod';
import { idParams } from '../../../domain/wire/scalars.ts';
import { task } from '../../../domain/wire/task.ts';
import { read } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, type Routes } from '../../http/routes.ts';
import { loadTask, recentTasks } from './queries.ts';

export const taskRoutes: Routes = (http, services) => {
  http.get(
    '/api/tasks',
    {
      config: { access: 'member', automatic: true },
      schema: {
        summary: 'The long work that you started in the last day',
        response: answers({ tasks: z.array(task) }),
      },
    },
    async (request) => ok({ tasks: await read(services, actorOf(request), recentTasks) }),
  );

  http.get(
    '/api/tasks/:id',
    {
      config: { access: 'member', automatic: true },
      schema: {
        summary: 'The progress of long work that you started',
        params: idParams,
        response: answers({ task }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) =>
        ok({ task: await loadTask(ctx, request.params.id) }),
      ),
  );
};
