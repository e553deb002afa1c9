import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { summarise } from '../../../domain/time-logs/summary.ts';
import { day, idParams, idsOf, idText } from '../../../domain/wire/scalars.ts';
import {
  grouping,
  newTimeLog,
  period,
  timeLog,
  timeLogChanges,
} from '../../../domain/wire/time-log.ts';
import { read, write } from '../../context.ts';
import { actorOf } from '../../http/access.ts';
import { answers, ok, PAGE_SIZE, pageOf, toPage, type Routes } from '../../http/routes.ts';
import { loadConfig } from '../accounts/config.ts';
import { createTimeLog, deleteTimeLog, markBilled, updateTimeLog } from './commands.ts';
import { timeLoggerDeviceRoutes } from './device-routes.ts';
import { entryRow, ownEntries, showTimeLog } from './queries.ts';

const PATH = '/api-token/time-logs';
const config = { access: 'member', openTo: 'time-logger' } as const;

export const timeLogRoutes: Routes = (http, services) => {
  timeLoggerDeviceRoutes(http, services);

  http.get(
    PATH,
    {
      config,
      schema: {
        summary: 'Your time logs, in the order in which they were created',
        querystring: z.strictObject({ cursor: idText.optional() }),
        response: answers(pageOf(timeLog).shape),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) => {
        const rows = await ownEntries(ctx)
          .where('id', '>', request.query.cursor ?? 0)
          .orderBy('id')
          .limit(PAGE_SIZE)
          .execute();
        return ok(toPage(rows.map(showTimeLog)));
      }),
  );

  http.post(
    PATH,
    {
      config,
      schema: {
        summary: 'Log time. Without an end, this starts a timer',
        body: newTimeLog,
        response: answers({ timeLog }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        const { client_id = randomUUID() } = request.body;
        await createTimeLog(ctx, { ...request.body, client_id });
        return ok({ timeLog: showTimeLog(await entryRow(ctx, { client_id })) });
      }),
  );

  http.put(
    `${PATH}/:id`,
    {
      config,
      schema: {
        summary: 'Change the given fields of a time log that has not been billed',
        params: idParams,
        body: timeLogChanges,
        response: answers({ timeLog }),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        const { client_id } = await entryRow(ctx, request.params);
        await updateTimeLog(ctx, { client_id, changes: request.body });
        return ok({ timeLog: showTimeLog(await entryRow(ctx, request.params)) });
      }),
  );

  http.delete(
    `${PATH}/:id`,
    {
      config,
      schema: {
        summary: 'Delete a time log that has not been billed',
        params: idParams,
        response: answers({}),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        await deleteTimeLog(ctx, await entryRow(ctx, request.params));
        return ok({});
      }),
  );

  http.post(
    `${PATH}/mark-as-billed`,
    {
      config,
      schema: {
        summary: 'Mark time logs as billed, all or none, which locks them',
        body: z.strictObject({ ids: idsOf('time log') }),
        response: answers({}),
      },
    },
    (request) =>
      write(services, actorOf(request), async (ctx) => {
        for (const id of request.body.ids) await markBilled(ctx, await entryRow(ctx, { id }));
        return ok({});
      }),
  );

  http.get(
    `${PATH}/summary`,
    {
      config,
      schema: {
        summary: "Your finished time by period, project and task, in the account's days",
        querystring: z.strictObject({ start: day, end: day, period }).partial(),
        response: answers({ groupings: z.array(grouping) }),
      },
    },
    (request) =>
      read(services, actorOf(request), async (ctx) => {
        const { timezone } = await loadConfig(ctx);
        const logs = (await ownEntries(ctx).orderBy('id').execute()).map(showTimeLog);
        const groupings = summarise(logs, { ...request.query, timeZone: timezone }).map(
          ({ entries, ...figures }) => ({ ...figures, ids: entries.map(({ id }) => id) }),
        );
        return ok({ groupings });
      }),
  );
};
